package charts

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"mlr/builtins/graphics/canvas"
	"mlr/builtins/internal/isolines"
	"mlr/builtins/internal/plotmath"
	"mlr/builtins/internal/scene"
	"mlr/builtins/internal/ticks"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var perspective = []rt.Builtin{{
	Name: "persp", Flags: rt.Generic | drawing,
	Formals: gridFormals + `xlim, ylim, zlim, xlab = NULL, ylab = NULL, zlab = NULL, main = NULL, sub = NULL, theta = 0, phi = 15, r = sqrt(3), d = 1, ` +
		`scale = TRUE, expand = 1, col = "white", border = NULL, ltheta = -135, lphi = 0, shade = NA, box = TRUE, axes = TRUE, nticks = 5, ticktype = "simple", ...`,
	Help: "Draws a surface in perspective, and returns the viewing matrix.", Example: "persp(outer(1:9, 1:9), theta = 30)",
	Fn: persp,
}}

// point3 is a place in space, and transform a matrix that acts on rows (x, y, z, 1).
type (
	point3    [3]float64
	transform [4][4]float64
)

func scaling(by point3) transform { return transform{{by[0]}, {1: by[1]}, {2: by[2]}, {3: 1}} }

func translation(by point3) transform {
	return transform{{1}, {1: 1}, {2: 1}, {by[0], by[1], by[2], 1}}
}

// rotation turns axis i towards axis j.
func rotation(i, j int, degrees float64) transform {
	t := translation(point3{})
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	t[i][i], t[i][j], t[j][i], t[j][j] = cos, sin, -sin, cos
	return t
}

func (t transform) then(next transform) (out transform) {
	for i := range 64 {
		out[i/16][i/4%4] += t[i/16][i%4] * next[i%4][i/4%4]
	}
	return out
}

// project returns where a point is seen, and how far away it is.
func (t transform) project(p point3) (at scene.Point, depth float64) {
	var row [4]float64
	for j := range row {
		row[j] = p[0]*t[0][j] + p[1]*t[1][j] + p[2]*t[2][j] + t[3][j]
	}
	return scene.Point{X: row[0] / row[3], Y: row[1] / row[3]}, row[3]
}

// view is a box of data and the way in which it is seen.
type view struct {
	pen          canvas.Pen
	lo, hi, unit point3 // unit scales the data to the shape of the box
	transform
}

func newView(p canvas.Pen, g isolines.Grid) view {
	v, c := view{pen: p}, p.C
	var centre point3
	for k, data := range [][]float64{g.X, g.Y, g.Z} {
		name := "xyz"[k : k+1]
		if v.lo[k], v.hi[k] = canvas.Range(p.Spanning(name, data).Floats(name + "lim")); !(v.lo[k] < v.hi[k]) {
			panic(value.Errorf("invalid '%s' limits", name))
		}
		centre[k], v.unit[k] = -(v.lo[k]+v.hi[k])/2, 2/(v.hi[k]-v.lo[k])
	}
	if least := slices.Min(v.unit[:]); !c.Bool("scale") {
		v.unit = point3{least, least, least}
	}
	v.unit[2] *= c.Float("expand")
	lens := translation(point3{})
	lens[2][3] = -1 / c.Float("d")
	v.transform = translation(centre).then(scaling(v.unit)).then(rotation(1, 2, -90)).then(rotation(2, 0, -c.Float("theta"))).
		then(rotation(1, 2, c.Float("phi"))).then(translation(point3{2: -c.Float("r") - c.Float("d")})).then(lens)
	return v
}

// corner returns the corner of the box whose bit k says whether it is at the high end of axis k.
func (v view) corner(bits int) (p point3) {
	for k := range p {
		p[k] = [2]float64{v.lo[k], v.hi[k]}[bits>>k&1]
	}
	return p
}

func (v view) onPage(p point3) scene.Point {
	at, _ := v.project(p)
	return v.pen.Canvas().Point(at.X, at.Y)
}

func persp(c *rt.Call) value.Value {
	p := canvas.NewPen(c)
	g := readSurface(p)
	v, corners := newView(p, g), make([]scene.Point, 8)
	for bits := range corners {
		corners[bits], _ = v.project(v.corner(bits))
	}
	seen := scene.BoundsOf(corners)
	p.Plain().WithNum("xlim", seen.Left, seen.Right).WithNum("ylim", seen.Bottom, seen.Top).WithNum("asp", 1).Open()
	if c.Bool("box") {
		v.drawBox(false)
	}
	v.drawFacets(g)
	if c.Bool("box") {
		v.drawBox(true)
		for k := 0; k < 3 && c.Bool("axes"); k++ {
			v.drawAxis(k)
		}
	}
	p.Without("xlab", "ylab").Annotate()
	cells := make([]float64, 16)
	for i := range cells {
		cells[i] = v.transform[i%4][i/4]
	}
	return value.Floats(cells).WithDim(4, 4)
}

// facesViewer reports whether the outside of the face at one end of axis k can be seen.
func (v view) facesViewer(k, end int) bool {
	origin := v.onPage(v.corner(end << k))
	a, b := v.onPage(v.corner(end<<k|1<<((k+1)%3))).Sub(origin), v.onPage(v.corner(end<<k|1<<((k+2)%3))).Sub(origin)
	return (a.X*b.Y > a.Y*b.X) == (end == 1)
}

// drawBox draws the edges in front of the surface, dotted, or the others.
func (v view) drawBox(front bool) {
	p := v.pen.Plain().WithNum("lty", 1+2*float64(value.BoolToInt(front)))
	for i := range 24 {
		k, bits := i/8, i%8
		if a, b := (k+1)%3, (k+2)%3; bits>>k&1 == 0 && front == (v.facesViewer(a, bits>>a&1) && v.facesViewer(b, bits>>b&1)) {
			p.Page().Segment(v.onPage(v.corner(bits)), v.onPage(v.corner(bits|1<<k)), p.Stroke())
		}
	}
}

// drawFacets paints from the back to the front.
func (v view) drawFacets(g isolines.Grid) {
	p, nx := v.pen.OrStr("col", "white"), len(g.X)
	node := func(i, j int) point3 { return point3{g.X[i], g.Y[j], g.Z[j*nx+i]} }
	order := vec.Positions((nx - 1) * (len(g.Y) - 1))
	depths := value.Map(order, func(facet int) float64 {
		_, depth := v.project(point3{g.X[facet%(nx-1)], g.Y[facet/(nx-1)], 0})
		return depth
	})
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(depths[b], depths[a]) })
	page, fills, edges, shade := p.Page(), p.Fills("col"), p.Using("col", "border").Strokes("col"), p.Float("shade", 0)
	light := translation(point3{1: -1}).then(rotation(1, 2, -p.Float("lphi", 0))).then(rotation(0, 1, p.Float("ltheta", -135)))[3]
	for _, facet := range order {
		i, j := facet%(nx-1), facet/(nx-1)
		corners, fill := []point3{node(i, j), node(i+1, j), node(i+1, j+1), node(i, j+1)}, fills.At(facet)
		if shade > 0 {
			dx := (corners[1][2] + corners[2][2] - corners[0][2] - corners[3][2]) / 2 * v.unit[2] / ((g.X[i+1] - g.X[i]) * v.unit[0])
			dy := (corners[3][2] + corners[2][2] - corners[0][2] - corners[1][2]) / 2 * v.unit[2] / ((g.Y[j+1] - g.Y[j]) * v.unit[1])
			lit := math.Pow((1+(light[2]-dx*light[0]-dy*light[1])/math.Sqrt(1+dx*dx+dy*dy))/2, shade)
			fill.R, fill.G, fill.B = uint8(float64(fill.R)*lit), uint8(float64(fill.G)*lit), uint8(float64(fill.B)*lit)
		}
		page.Polygon(slices.DeleteFunc(value.Map(corners, v.onPage), func(at scene.Point) bool { return !at.IsFinite() }), fill, edges(facet))
	}
}

// axisEdge returns the start of the edge that carries axis k: the lowest for x and y, and the leftmost for z.
func (v view) axisEdge(k int) int {
	starts := [][]int{{0, 2}, {0, 1}, {0, 1, 2, 3}}[k]
	return slices.MinFunc(starts, func(a, b int) int {
		step := v.onPage(v.corner(a)).Add(v.onPage(v.corner(a | 1<<k))).Sub(v.onPage(v.corner(b))).Sub(v.onPage(v.corner(b | 1<<k)))
		return cmp.Compare([]float64{step.Y + step.X/1000, step.X}[k/2], 0)
	})
}

func (v view) drawAxis(k int) {
	p, start := v.pen.Frame().Unclipped(), v.corner(v.axisEdge(k))
	page, stroke, letter := p.Page(), p.Stroke(), "xyz"[k:k+1]
	along := func(x float64) scene.Point {
		start[k] = x
		return v.onPage(start)
	}
	from, to := along(v.lo[k]), along(v.hi[k])
	step, middle := to.Sub(from), from.Add(to).Scale(0.5)
	away := step.Rotate(90).Scale(p.Canvas().FontSize() / step.Length())
	if outward := middle.Sub(p.Canvas().Point(0, 0)); away.X*outward.X+away.Y*outward.Y < 0 {
		away = away.Scale(-1)
	}
	reach := 1.8
	if p.C.Choice("ticktype", "simple", "detailed") == "simple" {
		from, to = from.Add(step.Scale(0.1)).Add(away.Scale(0.8)), to.Sub(step.Scale(0.1)).Add(away.Scale(0.8))
		page.Draw(scene.Path{Parts: [][]scene.Point{{from, to}, scene.ArrowHead(from, to, 7, 12)}, Stroke: stroke})
	} else {
		at, font := ticks.Linear(v.lo[k], v.hi[k], min(max(p.C.Int("nticks"), 1), 100)).Values(), p.With("cex", p.Par("cex.axis")).Fonts()(0)
		for i, text := range p.NumberLabels(at).Strings() {
			label, out := font.Set(text, 0), away.Scale(1/away.Length())
			page.Segment(along(at[i]), along(at[i]).Add(away.Scale(0.4)), stroke)
			page.Write(label.Place(along(at[i]).Add(away.Scale(0.6)), 0.5-out.X/2, 0.5-out.Y/2, 0, stroke.Colour))
			reach = max(reach, 2.2+math.Abs(out.X)*label.Width/away.Length())
		}
	}
	name := strings.ToUpper(letter)
	if p.C.Has(letter) && p.C.Has("z") {
		name = p.C.Label(letter)
	}
	label := plotmath.Set(p.OrStr(letter+"lab", name).Arg(letter+"lab"), p.With("cex", p.Par("cex.lab")).Fonts()(0), 0.5)
	angle := math.Atan(step.Y/step.X) * 180 / math.Pi
	if label.Width < away.Length() { // a single letter reads best upright
		angle = 0
	} else if angle < -75 {
		angle += 180
	}
	page.Write(label.Place(middle.Add(away.Scale(reach)), 0.5, 0.5, angle, stroke.Colour))
}
