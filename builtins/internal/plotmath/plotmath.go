// Package plotmath typesets labels: plain text, and R expressions as R's help for plotmath describes.
package plotmath

import (
	"mlr/builtins/internal/scene"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
)

// IsMath reports whether v is code to be typeset.
func IsMath(v value.Value) bool {
	return v.Kind() == value.Expression || v.Kind() == value.Language || v.Kind() == value.Symbol
}

// Elements splits an argument into labels, each a string or a piece of code.
func Elements(c *rt.Call, v value.Value) []value.Value {
	switch {
	case v.Kind() == value.Expression || v.Kind() == value.List && !v.IsObject():
		return v.Elems()
	case IsMath(v):
		return []value.Value{v}
	}
	return value.Map(c.AsStrings(v), value.Str)
}

// Set lays out one of the Elements. The lines of plain text are aligned as in scene.Font.Set. A
// missing string is empty.
func Set(label value.Value, font scene.Font, align float64) scene.Label {
	switch {
	case label.IsVector() && label.Len() == 0 || label.IsNull():
		return scene.Label{}
	case label.Kind() == value.Character:
		return font.Set(format.ShowNA(label.Strings()[0], ""), align)
	case label.Kind() == value.Expression:
		return Set(label.At(0), font, align)
	}
	font.Face = scene.Regular
	return style{font, font.Size}.set(label)
}

// style is the font in force, and the size of the main line.
type style struct {
	scene.Font
	full float64
}

func (s style) script() style {
	s.Size = max(0.7*s.Size, 0.5*s.full)
	return s
}

func (s style) gap(ems float64) scene.Label { return scene.Label{Width: ems * s.Size} }

func row(parts ...scene.Label) scene.Label {
	var out scene.Label
	for _, part := range parts {
		out.Overlay(part, scene.Point{X: out.Width})
	}
	return out
}

func (s style) set(expr value.Value) scene.Label {
	switch {
	case expr.Kind() == value.Symbol:
		return s.Inked(spelled(expr.Symbol()))
	case expr.Call() != nil:
		return s.call(expr.Callee(), expr.Call())
	case expr.IsAtomic() && expr.Len() > 0:
		return s.Inked(format.ShowNA(format.Style{Digits: 7}.Element(expr, 0), "NA"))
	case expr.IsList() && expr.Len() > 0:
		return s.set(expr.At(0))
	}
	return scene.Label{}
}

func (s style) joined(args []value.Value, separator string) scene.Label {
	var parts []scene.Label
	for _, arg := range args {
		parts = append(parts, s.set(arg), s.Inked(separator))
	}
	return row(parts[:max(0, len(parts)-1)]...)
}

func (s style) call(name string, call *value.Call) scene.Label {
	args := call.Args
	if sign, space, ok := operatorText(name); ok && len(args) == 2 {
		return row(s.set(args[0]), s.gap(space), s.sign(sign), s.gap(space), s.set(args[1]))
	} else if ok && len(args) == 1 {
		return row(s.Inked(sign), s.set(args[0]))
	}
	switch {
	case name == "paste" || name == "{":
		return s.joined(args, "")
	case name == "list":
		return s.joined(args, ", ")
	case len(args) == 0:
	case name == "sum" || name == "prod" || name == "integral" || name == "lim":
		return s.bigOperator(name, args)
	case len(args) == 1:
		if label, ok := s.decorated(name, args[0]); ok {
			return label
		}
	case name == "^" && args[0].Callee() == "[" && args[0].Len() > 2:
		return s.scripted(args[0].Call().Args[0], args[0].Call().Args[1:], args[1:])
	case name == "^":
		return s.scripted(args[0], nil, args[1:])
	case name == "[":
		return s.scripted(args[0], args[1:], nil)
	case name == "frac" || name == "over" || name == "atop":
		return s.fraction(s.set(args[0]), s.set(args[1]), name != "atop")
	case name == "sqrt":
		return s.scriptBefore(args[1], s.radical(s.set(args[0])))
	case (name == "group" || name == "bgroup") && len(args) == 3:
		return s.fenced(args[0], s.set(args[1]), args[2], name == "bgroup")
	}
	return row(s.set(call.Fn), s.Inked("("), s.joined(args, ", "), s.Inked(")"))
}

// sign sets an operator. The two that the font lacks are drawn.
func (s style) sign(text string) scene.Label {
	var path []float64
	switch text {
	case "∝":
		path = []float64{0.65, 0.45, 0.5, 0.41, 0.3, 0.17, 0.18, 0.14, 0.08, 0.2, 0.05, 0.3, 0.08, 0.4, 0.18, 0.46, 0.3, 0.43, 0.5, 0.19, 0.65, 0.15}
	case "∈":
		path = []float64{0.6, 0.52, 0.3, 0.52, 0.14, 0.44, 0.08, 0.28, 0.6, 0.28, 0.08, 0.28, 0.14, 0.12, 0.3, 0.04, 0.6, 0.04}
	default:
		return s.Inked(text)
	}
	drawn := s.gap(0.7)
	s.rule(&drawn, value.Map(path, func(ems float64) float64 { return ems * s.Size })...)
	return drawn
}

// decorated handles the functions of one argument.
func (s style) decorated(name string, arg value.Value) (scene.Label, bool) {
	switch name {
	case "plain", "symbol":
		s.Face = scene.Regular
	case "bold":
		s.Face = scene.Bold
	case "italic":
		s.Face = scene.Italic
	case "bolditalic":
		s.Face = scene.BoldItalic
	case "displaystyle", "textstyle":
		s.Size = s.full
	case "scriptstyle":
		s.Size = 0.7 * s.full
	case "scriptscriptstyle":
		s.Size = 0.5 * s.full
	case "(":
		return row(s.Inked("("), s.set(arg), s.Inked(")")), true
	case "abs":
		return row(s.Inked("|"), s.set(arg), s.Inked("|")), true
	case "!":
		return row(s.Inked("¬"), s.set(arg)), true
	case "sqrt":
		return s.radical(s.set(arg)), true
	case "phantom":
		hidden := s.set(arg)
		hidden.Runs, hidden.Rules = nil, nil
		return hidden, true
	case "hat", "widehat", "bar", "tilde", "widetilde", "dot", "ring", "underline":
		return s.accented(name, s.set(arg)), true
	default:
		return scene.Label{}, false
	}
	return s.set(arg), true
}

// rule adds a line through points given as x, y, x, y and so on.
func (s style) rule(l *scene.Label, xy ...float64) {
	var points []scene.Point
	for i := 0; i < len(xy); i += 2 {
		points = append(points, scene.Point{X: xy[i], Y: xy[i+1]})
		l.Ascent, l.Descent = max(l.Ascent, xy[i+1]), max(l.Descent, -xy[i+1])
	}
	l.Rules = append(l.Rules, scene.Rule{Points: points, Width: s.Size / 18})
}

func (s style) accented(name string, body scene.Label) scene.Label {
	y, rise, middle, half := body.Ascent+0.12*s.Size, 0.15*s.Size, body.Width/2, body.Width/2
	if name == "hat" || name == "tilde" {
		half = 0.18 * s.Size
	}
	switch name {
	case "bar":
		s.rule(&body, 0, y, body.Width, y)
	case "underline":
		s.rule(&body, 0, -body.Descent-0.1*s.Size, body.Width, -body.Descent-0.1*s.Size)
	case "hat", "widehat":
		s.rule(&body, middle-half, y, middle, y+rise, middle+half, y)
	case "tilde", "widetilde":
		s.rule(&body, middle-half, y, middle-half/2, y+rise/2, middle+half/2, y, middle+half, y+rise/2)
	default:
		dot := s.Inked(".")
		body.Overlay(dot, scene.Point{X: middle - dot.Width/2, Y: y})
	}
	return body
}

func (s style) scripted(base value.Value, below, above []value.Value) scene.Label {
	out := s.set(base)
	x, sub, sup := out.Width+0.02*s.Size, s.script().joined(below, ","), s.script().joined(above, "")
	if below != nil {
		out.Overlay(sub, scene.Point{X: x, Y: -0.22 * s.Size})
	}
	if above != nil {
		out.Overlay(sup, scene.Point{X: x, Y: max(0.4*s.Size, out.Ascent-0.35*s.Size)})
	}
	return out
}

func (s style) scriptBefore(script value.Value, body scene.Label) scene.Label {
	var raised scene.Label
	raised.Overlay(s.script().script().set(script), scene.Point{Y: 0.45 * s.Size})
	return row(raised, body)
}

// stack centres labels on one another, with their baselines at the given heights.
func stack(labels []scene.Label, heights ...float64) scene.Label {
	var out scene.Label
	for _, label := range labels {
		out.Width = max(out.Width, label.Width)
	}
	for i, label := range labels {
		out.Overlay(label, scene.Point{X: (out.Width - label.Width) / 2, Y: heights[i]})
	}
	return out
}

func (s style) fraction(top, bottom scene.Label, hasBar bool) scene.Label {
	axis, gap := 0.3*s.Size, 0.2*s.Size
	out := stack([]scene.Label{top, bottom}, axis+gap+top.Descent, axis-gap-bottom.Ascent)
	if hasBar {
		s.rule(&out, 0, axis, out.Width, axis)
	}
	return row(s.gap(0.1), out, s.gap(0.1))
}

func (s style) radical(body scene.Label) scene.Label {
	out, em := row(s.gap(0.55), body, s.gap(0.08)), s.Size
	top := max(body.Ascent, 0.55*em) + 0.15*em
	s.rule(&out, 0.05*em, 0.3*em, 0.14*em, 0.36*em, 0.28*em, -body.Descent, 0.48*em, top, out.Width, top)
	return out
}

func (s style) bigOperator(name string, args []value.Value) scene.Label {
	big, limits := s, make([]scene.Label, 2)
	if name != "lim" {
		big.Size, name = 1.25*s.Size, map[string]string{"sum": "∑", "prod": "∏", "integral": "∫"}[name]
	}
	for i, limit := range args[1:min(3, len(args))] {
		limits[i] = s.script().set(limit)
	}
	sign, gap := big.Inked(name), 0.12*s.Size
	column := stack(append(limits, sign), -sign.Descent-gap-limits[0].Ascent, sign.Ascent+gap+limits[1].Descent, 0)
	return row(column, s.gap(0.15), s.set(args[0]))
}

// fenced puts brackets round a label; with grow, as tall as it is.
func (s style) fenced(left value.Value, body scene.Label, right value.Value, grow bool) scene.Label {
	if grow {
		s.Size = max(s.Size, 1.1*body.Height())
	}
	fence := func(expr value.Value) (out scene.Label) {
		sign, rise := s.set(expr), 0.0
		if grow {
			rise = (body.Ascent - body.Descent - sign.Ascent + sign.Descent) / 2
		}
		if len(sign.Runs) > 0 && sign.Runs[0].Text != "." {
			out.Overlay(sign, scene.Point{Y: rise})
		}
		return out
	}
	return row(fence(left), body, fence(right))
}
