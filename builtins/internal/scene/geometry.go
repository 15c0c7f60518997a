package scene

import (
	"math"
	"slices"
)

// FiniteRuns splits points at each one that is not finite.
func FiniteRuns(points []Point) [][]Point {
	var runs [][]Point
	start := 0
	for i := 0; i <= len(points); i++ {
		if i == len(points) || !points[i].IsFinite() {
			if i > start {
				runs = append(runs, points[start:i:i])
			}
			start = i + 1
		}
	}
	return runs
}

// BoundsOf returns the smallest rectangle that holds all the parts.
func BoundsOf(parts ...[]Point) Rect {
	r := Rect{math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)}
	for _, part := range parts {
		for _, p := range part {
			r = Rect{min(r.Left, p.X), min(r.Bottom, p.Y), max(r.Right, p.X), max(r.Top, p.Y)}
		}
	}
	return r
}

// confine reroutes whatever leaves r along its edge.
func confine(points []Point, r Rect, closed bool) []Point {
	if !slices.ContainsFunc(points, func(p Point) bool { return !r.Contains(p) }) {
		return points
	}
	points = cutTo(points, closed, func(p Point) float64 { return p.X - r.Left })
	points = cutTo(points, closed, func(p Point) float64 { return r.Right - p.X })
	points = cutTo(points, closed, func(p Point) float64 { return p.Y - r.Bottom })
	return cutTo(points, closed, func(p Point) float64 { return r.Top - p.Y })
}

// cutTo keeps the half-plane where depth is not negative (Sutherland and Hodgman 1974).
func cutTo(points []Point, closed bool, depth func(Point) float64) []Point {
	var kept []Point
	for i, to := range points {
		from := points[(i+len(points)-1)%len(points)]
		if a, b := depth(from), depth(to); (i > 0 || closed) && (a < 0) != (b < 0) {
			kept = append(kept, from.Scale(b/(b-a)).Add(to.Scale(a/(a-b))))
		}
		if depth(to) >= 0 {
			kept = append(kept, to)
		}
	}
	return kept
}

// Circle returns a polygon that passes for a circle.
func Circle(centre Point, radius float64) []Point {
	return regular(centre, radius, int(min(200, 16+4*math.Abs(radius))), 0)
}

// regular returns a regular polygon whose first corner is at the given angle.
func regular(centre Point, radius float64, corners int, degrees float64) []Point {
	points := make([]Point, corners)
	for i := range points {
		points[i] = centre.Add(Point{radius, 0}.Rotate(degrees + 360*float64(i)/float64(corners)))
	}
	return points
}

// ArrowHead returns the barbs and tip of an arrow that arrives at tip from tail.
func ArrowHead(tail, tip Point, length, degrees float64) []Point {
	back := tail.Sub(tip)
	back = back.Scale(length / back.Length())
	return []Point{tip.Add(back.Rotate(degrees)), tip, tip.Add(back.Rotate(-degrees))}
}

// Hatch returns the parallel segments, gap apart, that shade a polygon.
func Hatch(polygon []Point, gap, degrees float64) [][]Point {
	level := make([]Point, len(polygon))
	for i, p := range polygon {
		level[i] = p.Rotate(-degrees)
	}
	var segments [][]Point
	bounds := BoundsOf(level)
	gap = max(gap, bounds.Height()/5000)
	for y := math.Ceil(bounds.Bottom/gap) * gap; y < bounds.Top; y += gap {
		var crossings []float64
		for i, a := range level {
			if b := level[(i+1)%len(level)]; (a.Y < y) != (b.Y < y) {
				crossings = append(crossings, a.X+(b.X-a.X)*(y-a.Y)/(b.Y-a.Y))
			}
		}
		slices.Sort(crossings)
		for pair := range slices.Chunk(crossings, 2) {
			segments = append(segments, []Point{Point{pair[0], y}.Rotate(degrees), Point{pair[1], y}.Rotate(degrees)})
		}
	}
	return segments
}

// dashed cuts a line into dashes, with lengths that are drawn and skipped in turn.
func dashed(line []Point, lengths []float64) [][]Point {
	var dashes [][]Point
	phase, left, dash := 0, lengths[0], []Point{line[0]}
	for i, to := range line[1:] {
		from := line[i]
		for span := to.Sub(from).Length(); span > left; {
			from, span = from.Add(to.Sub(from).Scale(left/span)), span-left
			if phase%2 == 0 {
				dashes = append(dashes, append(dash, from))
			}
			phase++
			left, dash = lengths[phase%len(lengths)], []Point{from}
		}
		left, dash = left-to.Sub(from).Length(), append(dash, to)
	}
	if phase%2 == 0 {
		dashes = append(dashes, dash)
	}
	return dashes
}
