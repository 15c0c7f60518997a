package scene

import "math"

// Dot is the Symbol of a tiny square, R's pch = ".".
const Dot = '.'

// Mark is the look of a plotted point.
type Mark struct {
	Symbol       int     // 0 to 25 as in R's pch, Dot, or the code of any other character
	Size         float64 // of the font that the symbol goes with
	Colour, Fill Colour
	Width        float64 // of the outline
}

// Marks is a run of points.
type Marks struct {
	At    []Point
	Looks []Mark
	Look  []int32 // for each point, its place in Looks; nil if there is only one
}

func (m *Marks) lookAt(i int) int32 {
	if m.Look == nil {
		return 0
	}
	return m.Look[i]
}

// Scatter draws a mark at each point that is near the page, and takes over the slice. If uniform is
// set, look is asked only about the first point.
func (p *Page) Scatter(at []Point, uniform bool, look func(i int) Mark) {
	marks, known := &Marks{At: at[:0]}, map[Mark]int32{}
	near := p.Bounds().Inset(-Inch, -Inch, -Inch, -Inch)
	for i, point := range at {
		if !near.Contains(point) {
			continue
		}
		if !uniform || marks.Looks == nil {
			mark := look(i)
			if mark.Symbol < 0 || !(mark.Size > 0) || math.IsNaN(mark.Width) {
				continue
			}
			mark.Size, mark.Width = min(mark.Size, LargestFont), min(max(mark.Width, 0), LargestFont)
			index, ok := known[mark]
			if !ok {
				index = int32(len(marks.Looks))
				known[mark], marks.Looks = index, append(marks.Looks, mark)
			}
			if !uniform {
				marks.Look = append(marks.Look, index)
			}
		}
		marks.At = append(marks.At, point)
	}
	if len(marks.At) > 0 {
		p.Add(marks)
	}
}

// items returns the drawing of a mark at the origin.
func (m Mark) items() []Item {
	r, outline := 0.225*m.Size, Stroke{Colour: m.Colour, Width: m.Width}
	square := func(half float64) []Point { return Rect{-half, -half, half, half}.Corners() }
	diamond := func(half float64) []Point { return regular(Point{}, half, 4, 0) }
	triangle := func(degrees float64) []Point { return regular(Point{}, 1.555*r, 3, degrees) }
	plus := func(half float64) Item {
		return &Path{Parts: [][]Point{{{-half, 0}, {half, 0}}, {{0, -half}, {0, half}}}, Stroke: outline}
	}
	shape := func(points []Point, fill Colour) Item {
		return &Path{Parts: [][]Point{points}, Closed: true, Fill: fill, Stroke: outline}
	}
	open := func(points []Point) Item { return shape(points, Colour{}) }
	solid := func(points []Point) Item { return &Path{Parts: [][]Point{points}, Closed: true, Fill: m.Colour} }
	cross := &Path{Parts: [][]Point{{{-r, -r}, {r, r}}, {{-r, r}, {r, -r}}}, Stroke: outline}
	circle, long := Circle(Point{}, r), r*math.Sqrt2
	switch m.Symbol {
	case 0:
		return []Item{open(square(r))}
	case 1:
		return []Item{open(circle)}
	case 2:
		return []Item{open(triangle(90))}
	case 3:
		return []Item{plus(long)}
	case 4:
		return []Item{cross}
	case 5:
		return []Item{open(diamond(long))}
	case 6:
		return []Item{open(triangle(-90))}
	case 7:
		return []Item{open(square(r)), cross}
	case 8:
		return []Item{plus(long), cross}
	case 9:
		return []Item{open(diamond(long)), plus(long)}
	case 10:
		return []Item{open(circle), plus(r)}
	case 11:
		return []Item{open(triangle(90)), open(triangle(-90))}
	case 12:
		return []Item{open(square(r)), plus(r)}
	case 13:
		return []Item{open(circle), cross}
	case 14:
		return []Item{open(square(r)), open([]Point{{-r, -r}, {r, -r}, {0, r}})}
	case 15:
		return []Item{solid(square(r))}
	case 16:
		return []Item{solid(circle)}
	case 17:
		return []Item{solid(triangle(90))}
	case 18:
		return []Item{solid(diamond(r))}
	case 19:
		return []Item{solid(Circle(Point{}, r+m.Width/2))}
	case 20:
		return []Item{solid(Circle(Point{}, r*2/3+m.Width/2))}
	case 21:
		return []Item{shape(circle, m.Fill)}
	case 22:
		return []Item{shape(square(r*0.886), m.Fill)}
	case 23:
		return []Item{shape(diamond(r*1.253), m.Fill)}
	case 24:
		return []Item{shape(triangle(90), m.Fill)}
	case 25:
		return []Item{shape(triangle(-90), m.Fill)}
	case Dot:
		return []Item{solid(square(m.Size / 24))}
	}
	if m.Symbol < ' ' {
		return nil
	}
	return []Item{Font{Size: m.Size}.Inked(string(rune(m.Symbol))).Place(Point{}, 0.5, 0.5, 0, m.Colour)}
}
