package grammar

import (
	"math"
	"slices"
	"strings"

	"mlr/builtins/graphics/canvas"
	"mlr/builtins/graphics/colours"
	"mlr/builtins/internal/colour"
	"mlr/builtins/internal/order"
	"mlr/builtins/internal/scene"
	"mlr/runtime/value"
)

// pointsPerMM converts ggplot2's sizes and line widths.
const pointsPerMM = 72.27 / 25.4

// view maps data to a panel.
type view struct {
	rect    scene.Rect
	ranges  [2][2]float64 // of x and of y
	swapped bool          // x runs upwards or, in polar coordinates, outwards
	isPolar bool
	start   float64                  // the angle at which polar coordinates begin, clockwise from the top
	turn    float64                  // a full circle, in the direction in which they run
	warps   [2]func(float64) float64 // of fractions along the bottom and the left; nil if there is none
}

// isBent reports whether straight lines of the data are drawn as curves.
func (v view) isBent() bool { return v.isPolar || v.warps[0] != nil || v.warps[1] != nil }

// fraction returns how far along an axis x lies. An infinity is at the edge.
func (v view) fraction(axis int, x float64) float64 {
	if math.IsInf(x, 0) {
		return max(math.Copysign(1, x), 0)
	}
	return (x - v.ranges[axis][0]) / (v.ranges[axis][1] - v.ranges[axis][0])
}

// place returns the point at fractions of the two axes.
func (v view) place(f scene.Point) scene.Point {
	if v.swapped {
		f.X, f.Y = f.Y, f.X
	}
	if v.warps[0] != nil {
		f.X = v.warps[0](f.X)
	}
	if v.warps[1] != nil {
		f.Y = v.warps[1](f.Y)
	}
	if v.isPolar {
		sin, cos := math.Sincos(v.start + f.X*v.turn)
		return v.rect.At(0.5+0.4*f.Y*sin, 0.5+0.4*f.Y*cos)
	}
	return v.rect.At(f.X, f.Y)
}

// trace returns the line through points given as fractions, bent as the coordinates ask.
func (v view) trace(fractions ...scene.Point) []scene.Point {
	line := make([]scene.Point, 0, len(fractions))
	for i, to := range fractions {
		if v.isBent() && i > 0 && to.IsFinite() && fractions[i-1].IsFinite() {
			step := to.Sub(fractions[i-1])
			for k, n := 1.0, min(100*step.Length(), 500); k < n; k++ {
				line = append(line, v.place(fractions[i-1].Add(step.Scale(k/n))))
			}
		}
		line = append(line, v.place(to))
	}
	return line
}

// flipIf returns the view in which x and y have changed places.
func (v view) flipIf(flip bool) view {
	if flip {
		v.swapped, v.ranges = !v.swapped, [2][2]float64{v.ranges[1], v.ranges[0]}
	}
	return v
}

// brush draws rows of a layer in a view.
type brush struct {
	*table
	view
	layer *layer
	page  *scene.Page
}

func (b *brush) on(t *table) *brush { return &brush{t, b.view, b.layer, b.page} }

func (b *brush) eachGroup(draw func(group *brush)) {
	for _, group := range b.split("group") {
		draw(b.on(group))
	}
}

// at returns data as fractions of the axes.
func (b *brush) at(x, y float64) scene.Point {
	return scene.Point{X: b.fraction(0, x), Y: b.fraction(1, y)}
}

// pairs returns two columns as fractions of the axes.
func (b *brush) pairs(xName, yName string) []scene.Point {
	x, y, points := b.nums(xName), b.nums(yName), make([]scene.Point, b.rows)
	for i := range points {
		points[i] = b.at(x[i], y[i])
	}
	return points
}

func (b *brush) places() []scene.Point { return value.Map(b.pairs("x", "y"), b.place) }

// paints returns a column of colours, with the alpha aesthetic if fades is set.
func (b *brush) paints(name string, fades bool) func(i int) scene.Colour {
	all, alphas := canvas.Cycle[scene.Colour](colours.Of(b.c, b.get(name))), b.cycle("alpha")
	if !fades || len(alphas) == 0 {
		return all.At
	}
	return func(i int) scene.Colour { return colour.WithAlpha(all.At(i), alphas.At(i)) }
}

func (b *brush) strokes(fades bool) func(i int) scene.Stroke {
	inks, widths, patterns := b.paints("colour", fades), b.cycle("linewidth"), canvas.Cycle[string](canvas.LineTypes(b.get("linetype")))
	isButt := b.layer.str("lineend", "butt") != "round"
	return func(i int) scene.Stroke {
		if widths.At(i) == 0 {
			return scene.Stroke{}
		}
		return canvas.NewStroke(inks(i), widths.At(i)*pointsPerMM, patterns.At(i), isButt)
	}
}

// shapes returns a function that fills and outlines the polygon of row i, given as fractions.
func (b *brush) shapes() func(i int, corners ...scene.Point) {
	fills, strokes := b.paints("fill", true), b.strokes(false)
	return func(i int, corners ...scene.Point) {
		if b.isBent() && len(corners) > 0 {
			corners = append(corners, corners[0])
		}
		b.page.Polygon(b.trace(corners...), fills(i), strokes(i))
	}
}

// varies reports whether any of the columns differs between rows.
func (b *brush) varies(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		if b.get(name).Len() <= 1 {
			return false
		}
		_, firsts := order.Distinct(b.get(name))
		return len(firsts) > 1
	})
}

// symbols reads shapes, which may have names such as "circle open".
func symbols(v value.Value) canvas.Cycle[int] {
	all := canvas.Symbols(v)
	if v.Kind() != value.Character {
		return all
	}
	names := strings.Split("square open,circle open,triangle open,plus,cross,diamond open,triangle down open,square cross,asterisk,diamond plus,"+
		"circle plus,star,square plus,circle cross,square triangle,square,circle small,triangle,diamond,circle,bullet,circle filled,square filled,"+
		"diamond filled,triangle filled,triangle down filled", ",")
	for i, name := range v.Strings() {
		if at := slices.Index(names, name); at >= 0 {
			all[i] = at
		}
	}
	return all
}
