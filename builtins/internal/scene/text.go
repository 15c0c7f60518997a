package scene

import "strings"

// Font is a face at a size.
type Font struct {
	Face Face
	Size float64
}

// Run is a piece of text in one font, placed within its Label.
type Run struct {
	Text string
	Font Font
	At   Point
}

// Rule is a line that is part of a Label, such as the bar of a fraction.
type Rule struct {
	Points []Point
	Width  float64
}

// Label is typeset text. Its origin is at the left end of its baseline.
type Label struct {
	Runs                   []Run
	Rules                  []Rule
	Width, Ascent, Descent float64
}

// Height returns the vertical extent of l.
func (l Label) Height() float64 { return l.Ascent + l.Descent }

// IsEmpty reports whether l has nothing to draw.
func (l Label) IsEmpty() bool { return l.Runs == nil && l.Rules == nil }

// Overlay adds another label with its origin at a point, and grows l to hold it.
func (l *Label) Overlay(other Label, at Point) {
	for _, run := range other.Runs {
		l.Runs = append(l.Runs, Run{run.Text, run.Font, run.At.Add(at)})
	}
	for _, rule := range other.Rules {
		l.Rules = append(l.Rules, Rule{mapped(rule.Points, at.Add), rule.Width})
	}
	l.Width = max(l.Width, at.X+other.Width)
	l.Ascent, l.Descent = max(l.Ascent, at.Y+other.Ascent), max(l.Descent, other.Descent-at.Y)
}

func mapped(points []Point, f func(Point) Point) []Point {
	out := make([]Point, len(points))
	for i, p := range points {
		out[i] = f(p)
	}
	return out
}

// line sets text that has no line breaks.
func (f Font) line(text string) Label {
	if f.Size = min(f.Size, LargestFont); !(f.Size > 0) {
		return Label{}
	}
	text = strings.Map(func(r rune) rune { return max(r, ' ') }, text)
	label, g := Label{Ascent: CapHeight * f.Size}, f.Face.glyphs()
	for _, r := range text {
		label.Width += g.advance(r) * f.Size
	}
	if text != "" {
		label.Runs = []Run{{Text: text, Font: f}}
	}
	return label
}

// Set lays out plain text, with its lines aligned left (0), centred (0.5) or right (1). The label
// reaches from the last baseline to the capitals of the first line.
func (f Font) Set(text string, align float64) Label {
	if !strings.Contains(text, "\n") {
		return f.line(text)
	}
	var all Label
	var lines []Label
	for line := range strings.SplitSeq(text, "\n") {
		lines = append(lines, f.line(line))
		all.Width = max(all.Width, lines[len(lines)-1].Width)
	}
	for i, line := range lines {
		all.Overlay(line, Point{(all.Width - line.Width) * min(max(align, 0), 1), float64(len(lines)-1-i) * lineHeight * f.Size})
	}
	return all
}

// Inked lays out one line of text whose height is that of its own letters.
func (f Font) Inked(text string) Label {
	label, g := f.line(text), f.Face.glyphs()
	label.Ascent = 0
	for _, r := range text {
		bounds := g.outline(r).Bounds()
		label.Ascent, label.Descent = max(label.Ascent, -ems(bounds.Min.Y)*f.Size), max(label.Descent, ems(bounds.Max.Y)*f.Size)
	}
	return label
}

// Text is a Label on a page.
type Text struct {
	Label
	At     Point   // the label's origin
	Angle  float64 // degrees anticlockwise
	Colour Colour
}

// Place puts the spot that lies fractions across and up the label at a point.
func (l Label) Place(at Point, across, up, angle float64, colour Colour) *Text {
	offset := Point{-across * l.Width, l.Descent - up*l.Height()}
	return &Text{l, at.Add(offset.Rotate(angle)), angle, colour}
}

// Write adds text to the page, unless none of it could be seen.
func (p *Page) Write(t *Text) {
	if reach := -t.Width - t.Height(); !t.IsEmpty() && t.Colour.A > 0 && t.Angle-t.Angle == 0 && p.Bounds().Inset(reach, reach, reach, reach).Contains(t.At) {
		p.Add(t)
	}
}

// Lacking returns a character on the page that the font cannot draw, if there is one.
func (p *Page) Lacking() (rune, bool) {
	g := Regular.glyphs()
	for _, item := range p.Items {
		if text, ok := item.(*Text); ok {
			for _, run := range text.Runs {
				for _, r := range run.Text {
					if r > '~' && g.index(r) == 0 {
						return r, true
					}
				}
			}
		}
	}
	return 0, false
}

// onPage returns where a point of the label falls.
func (t *Text) onPage(p Point) Point { return t.At.Add(p.Rotate(t.Angle)) }

// rulePaths returns the label's rules as they lie on the page.
func (t *Text) rulePaths() []*Path {
	var paths []*Path
	for _, rule := range t.Rules {
		paths = append(paths, &Path{Parts: [][]Point{mapped(rule.Points, t.onPage)}, Stroke: Stroke{Colour: t.Colour, Width: rule.Width}})
	}
	return paths
}
