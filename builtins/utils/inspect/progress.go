package inspect

import (
	"fmt"
	"math"
	"strings"

	"mlr/builtins/internal/conn"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
)

var progress = []rt.Builtin{
	{
		Name: "txtProgressBar", Formals: `min = 0, max = 1, initial = 0, char = "=", width = NA, title, label, style = 1, file = ""`,
		Help: "Starts a progress bar made of text.", Example: "bar <- txtProgressBar(0, 2); setTxtProgressBar(bar, 2); close(bar)",
		Fn: newBar,
	},
	{
		Name: "setTxtProgressBar", Formals: "pb, value, title = NULL, label = NULL", Flags: rt.Invisible,
		Help: "Moves a progress bar.", Example: "bar <- txtProgressBar(0, 2); setTxtProgressBar(bar, 2); close(bar)",
		Fn: func(c *rt.Call) value.Value {
			b := barOf(c)
			old := b.at
			b.moveTo(c, c.Float("value"))
			return value.Float(old)
		},
	},
	{
		Name: "getTxtProgressBar", Formals: "pb",
		Help: "Returns how far a progress bar has come.", Example: "getTxtProgressBar(txtProgressBar())",
		Fn: func(c *rt.Call) value.Value { return value.Float(barOf(c).at) },
	},
	{
		Name: "close.txtProgressBar", Formals: "con, ...", Flags: rt.Method | rt.Invisible,
		Help: "Ends a progress bar.",
		Fn: func(c *rt.Call) value.Value {
			if b := barOf(c); !b.closed {
				b.closed = true
				conn.Write(c.Interp, b.file, true, "\n")
			}
			return value.Null
		},
	},
}

type bar struct {
	low, high, at  float64
	char           string
	width, style   int
	drawn, percent int
	closed         bool
	file           value.Value
}

func barOf(c *rt.Call) *bar {
	if handle := c.At(0); handle.Inherits("txtProgressBar") && handle.IsList() {
		if b := value.Unwrap[bar](handle.Field("state")); b != nil {
			return b
		}
	}
	panic(value.Errorf(`'pb' is not from class “txtProgressBar”`))
}

func newBar(c *rt.Call) value.Value {
	b := &bar{low: c.Float("min"), high: c.Float("max"), char: c.Str("char"), style: c.Int("style"), percent: -1, file: c.Arg("file").Share()}
	if !(b.high > b.low) {
		panic(value.Errorf("must have 'max' > 'min'"))
	}
	if b.width = c.Width(); b.style == 3 {
		b.width -= 10
	}
	if b.width /= max(format.Width(b.char), 1); !math.IsNaN(c.Float("width")) {
		b.width = min(c.Count("width"), 10000)
	}
	b.moveTo(c, c.Float("initial"))
	return value.Named("state", value.Wrap(b)).List().WithClass("txtProgressBar")
}

func (b *bar) moveTo(c *rt.Call, at float64) {
	if !(at >= b.low && at <= b.high) {
		return
	}
	b.at = at
	filled := int(math.RoundToEven(float64(b.width) * (at - b.low) / (b.high - b.low)))
	percent := int(math.RoundToEven(100 * (at - b.low) / (b.high - b.low)))
	blanks := func(n int) string { return format.Spaces(n * format.Width(b.char)) }
	var text string
	switch {
	case filled == b.drawn && b.style == 1, filled == b.drawn && percent == b.percent && b.style == 3:
		return
	case b.style == 3:
		text = fmt.Sprintf("\r  |%s      \r  |%s%s| %3d%%", blanks(b.width), strings.Repeat(b.char, filled), blanks(b.width-filled), percent)
	case filled < b.drawn:
		text = "\r" + blanks(b.drawn) + "\r" + strings.Repeat(b.char, filled)
	case b.style == 2:
		text = "\r" + strings.Repeat(b.char, filled)
	default:
		text = strings.Repeat(b.char, filled-b.drawn)
	}
	b.drawn, b.percent = filled, percent
	conn.Write(c.Interp, b.file, true, text)
	c.Flush()
}
