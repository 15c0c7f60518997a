package canvas

import (
	"math"
	"slices"
	"strings"

	"mlr/builtins/graphics/colours"
	"mlr/builtins/internal/scene"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Pen draws for one builtin. It looks a name up first among its own changes, then among the call's
// arguments, and last in par. Methods that change it return a copy.
type Pen struct {
	C           *rt.Call
	changes     *change
	dots        *value.Items // a pointer keeps a Pen in registers, and the code that passes it small
	usesFormals bool
}

type change struct {
	name    string
	value   value.Value
	earlier *change
}

// passedOn lists what may reach a plot through ... without being a graphical parameter.
const passedOn = " type main sub xlab ylab xlim ylim log asp axes frame.plot frame panel.first panel.last add xgap.axis ygap.axis "

// NewPen returns a pen with the call's arguments, and warns of those that mean nothing.
func NewPen(c *rt.Call) Pen {
	p := OpenPen(c, c.Dot)
	for _, name := range p.dots.Names {
		if !strings.Contains(" "+SettingNames+passedOn, " "+name+" ") {
			c.Warn("\"%s\" is not a graphical parameter", name)
		}
	}
	return p
}

// OpenPen returns a pen for a function whose ... may hold any name. It gets their values from dot.
func OpenPen(c *rt.Call, dot func(i int) value.Value) Pen {
	p := Pen{C: c, dots: new(value.Items), usesFormals: true}
	for _, name := range []string{"x", "y", "z"} { // the data draw their random numbers before the styles do
		p.Arg(name)
	}
	for i, name := range c.DotExprs().Names {
		if name == "" || strings.HasPrefix(name, "panel.") {
			continue
		}
		if v := dot(i); !v.IsMissing() {
			p.dots.Add(fullName(name), v.Share())
		}
	}
	NoteFamily(c, p.Arg("family"))
	return p
}

// NoteFamily tells the user if a font family is one that will be passed over.
func NoteFamily(c *rt.Call, family value.Value) {
	if family.Kind() == value.Character && family.Len() > 0 && !slices.Contains([]string{"", "sans", "Helvetica", "Arial"}, family.Strings()[0]) {
		c.Note("all text is drawn in one sans-serif font")
	}
}

// PassOver tells the user of each of some cosmetic arguments that was given and has no effect.
func (p Pen) PassOver(names ...string) {
	for _, name := range names {
		if p.C.HasFormal(name) && p.C.Has(name) {
			p.C.Note("the setting '%s' is passed over", name)
		}
	}
}

// fullName completes the abbreviations that are usual for arguments of plot.
func fullName(name string) string {
	for _, full := range []string{"type", "frame.plot"} {
		if len(name) > 1 && strings.HasPrefix(full, name) {
			return full
		}
	}
	return name
}

// Plain returns a pen that knows only par.
func (p Pen) Plain() Pen { return PlainPen(p.C) }

// PlainPen returns a Pen that takes no arguments from the call.
func PlainPen(c *rt.Call) Pen { return Pen{C: c, dots: new(value.Items)} }

// Extras returns a pen with only the arguments in ... .
func (p Pen) Extras() Pen { return Pen{C: p.C, dots: p.dots} }

// Dots returns the named arguments in ..., to pass on.
func (p Pen) Dots() value.Items { return value.Items{}.Join(*p.dots) }

// Canvas returns the canvas that the pen draws on.
func (p Pen) Canvas() *Canvas { return Of(p.C.Interp) }

// Arg returns an argument, or NULL.
func (p Pen) Arg(name string) value.Value {
	for ch := p.changes; ch != nil; ch = ch.earlier {
		if ch.name == name {
			return ch.value
		}
	}
	if p.usesFormals && p.C.HasFormal(name) && p.C.Has(name) {
		return p.C.Arg(name)
	}
	v, _ := p.dots.Get(name)
	return v
}

// Has reports whether there is an argument other than NULL.
func (p Pen) Has(name string) bool { return !p.Arg(name).IsNull() }

// Par returns an argument, or else the graphical parameter of that name, or NULL.
func (p Pen) Par(name string) value.Value {
	if v := p.Arg(name); v.Len() > 0 {
		return v
	}
	return p.Canvas().Get(name)
}

// With sets an argument.
//
//go:noinline
func (p Pen) With(name string, v value.Value) Pen {
	p.changes = &change{name, v.Share(), p.changes}
	return p
}

// WithNum sets an argument to numbers.
func (p Pen) WithNum(name string, x ...float64) Pen { return p.With(name, value.Nums(x...)) }

// WithStr sets an argument to text.
func (p Pen) WithStr(name string, s ...string) Pen { return p.With(name, value.Strs(s...)) }

// WithAll sets an argument for each named item.
func (p Pen) WithAll(items value.Items) Pen {
	for i, name := range items.Names {
		p = p.With(name, items.Values[i])
	}
	return p
}

// Or gives an argument a default.
func (p Pen) Or(name string, v value.Value) Pen {
	if p.Has(name) {
		return p
	}
	return p.With(name, v)
}

// OrNum gives an argument a numeric default.
func (p Pen) OrNum(name string, x ...float64) Pen { return p.Or(name, value.Nums(x...)) }

// OrStr gives an argument a default text.
func (p Pen) OrStr(name string, s ...string) Pen { return p.Or(name, value.Strs(s...)) }

// Using sets an argument to the value of another.
func (p Pen) Using(name, other string) Pen { return p.With(name, p.Arg(other)) }

// Without drops arguments.
func (p Pen) Without(names ...string) Pen {
	for _, name := range names {
		p = p.With(name, value.Null)
	}
	return p
}

// Nth keeps element i, recycled, of each of the named arguments.
func (p Pen) Nth(i int, names ...string) Pen {
	for _, name := range names {
		if v := p.Arg(name); v.IsVector() && v.Len() > 0 {
			p = p.With(name, v.At(i%v.Len()))
		}
	}
	return p
}

// Frame drops the arguments that are meant for the data, and not for axes and titles.
func (p Pen) Frame() Pen {
	return p.Without("col", "bg", "pch", "cex", "lty", "lwd", "labels", "line", "at", "pos", "outer", "border", "density")
}

// Floats returns an argument as numbers, or nil.
func (p Pen) Floats(name string) []float64 { return vec.Floats(p.C, p.Arg(name)) }

// Float returns the first number of an argument, or fallback if that is absent or NA.
func (p Pen) Float(name string, fallback float64) float64 {
	if x := p.Floats(name); len(x) > 0 && !math.IsNaN(x[0]) {
		return x[0]
	}
	return fallback
}

// Number is Float with par's setting to fall back on.
func (p Pen) Number(name string) float64 { return p.Float(name, p.Canvas().Number(name)) }

// Bool is Float for a logical.
func (p Pen) Bool(name string, fallback bool) bool {
	if v := p.Arg(name); v.Kind() == value.Character && v.Len() > 0 {
		return vec.ParseLogical(v.Strings()[0]) == 1
	}
	return p.Float(name, float64(value.BoolToInt(fallback))) != 0
}

// Str returns the first string of an argument, or fallback.
func (p Pen) Str(name, fallback string) string {
	if v := p.Arg(name); v.Kind() == value.Character && v.Len() > 0 {
		return v.Strings()[0]
	}
	return fallback
}

// Letter returns the first letter of an argument or setting such as bty.
func (p Pen) Letter(name string) byte {
	return (p.Str(name, p.Canvas().Get(name).Strings()[0]) + " ")[0]
}

// Colours returns an argument or setting as colours.
func (p Pen) Colours(name string) Cycle[scene.Colour] { return colours.Of(p.C, p.Par(name)) }

// Fills returns an argument as colours, none by default.
func (p Pen) Fills(name string) Cycle[scene.Colour] { return colours.Of(p.C, p.Arg(name)) }

// Sizes returns the font size for each element of cex.
func (p Pen) Sizes() Cycle[float64] {
	base := p.Canvas().FontSize()
	if cex := p.Floats("cex"); len(cex) > 0 {
		return value.Map(cex, func(cex float64) float64 { return cex * base })
	}
	return []float64{base}
}

// PointsPerLwd is the width of a line whose lwd is 1.
const PointsPerLwd = 0.75

// Strokes returns the line style of each element, in the colours of the named argument.
func (p Pen) Strokes(colourName string) func(i int) scene.Stroke {
	inks, types, widths := p.Colours(colourName), Cycle[string](LineTypes(p.Par("lty"))), Cycle[float64](vec.Floats(p.C, p.Par("lwd")))
	end := vec.Strings(p.C, p.Par("lend"))[0]
	return func(i int) scene.Stroke {
		return NewStroke(inks.At(i), widths.At(i), types.At(i), end != "round" && end != "0")
	}
}

// Stroke returns the style of the first line.
func (p Pen) Stroke() scene.Stroke { return p.Strokes("col")(0) }

// Page returns the page, clipped as xpd asks.
func (p Pen) Page() *scene.Page {
	cv := p.Canvas()
	if cv.page == nil {
		panic(value.Errorf("plot.new has not been called yet").WithHint("this adds to a plot: draw one first, with plot() or hist(), say"))
	}
	switch xpd := vec.As(p.C, p.Par("xpd"), value.Logical).IntAt(0); {
	case xpd == value.NAInt:
		cv.page.ClipTo(cv.page.Bounds())
	case xpd != 0:
		cv.page.ClipTo(cv.Figure)
	case cv.clip != nil:
		cv.page.ClipTo(*cv.clip)
	default:
		cv.page.ClipTo(cv.Plot)
	}
	return cv.page
}

// Unclipped returns a pen that may draw anywhere on the page.
func (p Pen) Unclipped() Pen { return p.With("xpd", value.NA) }

// Run evaluates an argument that is there to draw something, such as panel.first.
func (p Pen) Run(name string) {
	if !p.usesFormals {
		return
	} else if p.C.HasFormal(name) {
		p.C.Opt(name)
	} else if at := slices.Index(p.C.DotExprs().Names, name); at >= 0 {
		p.C.Dot(at)
	}
}

// Draws returns the Fn of a builtin that draws with its arguments and returns NULL.
func Draws(draw func(p Pen)) func(*rt.Call) value.Value {
	return func(c *rt.Call) value.Value {
		draw(NewPen(c))
		return value.Null
	}
}
