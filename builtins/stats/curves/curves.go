// Package curves has R's interpolation, step functions and kernel density estimates.
package curves

import (
	"slices"

	"mlr/builtins/internal/moments"
	"mlr/builtins/internal/order"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Module is this part of R's stats package.
var Module = rt.Module{Package: "stats", Builtins: [][]rt.Builtin{interpolation, splines, stepFunctions, densities, bandwidths}}

// points are pairs of coordinates, which may belong to an argument.
type points struct{ x, y []float64 }

func (p points) sorted() points {
	if slices.IsSorted(p.x) {
		return p
	}
	positions := order.By(order.Key{Value: value.Nums(p.x...)})
	return points{value.Map(positions, func(i int) float64 { return p.x[i] }), value.Map(positions, func(i int) float64 { return p.y[i] })}
}

// readPoints reads the arguments x and y, or x alone in any form that plot takes.
func readPoints(c *rt.Call) points {
	x, y := c.Arg("x"), c.Arg("y")
	if y.IsNull() {
		both := c.Do("xy.coords", x)
		x, y = both.Field("x"), both.Field("y")
	}
	if x.Len() != y.Len() {
		panic(value.Errorf("'x' and 'y' lengths differ"))
	}
	return points{vec.Floats(c, x), vec.Floats(c, y)}
}

// readKnots returns the complete points in order, with those of equal x joined as the argument ties says.
func readKnots(c *rt.Call) points {
	p := readPoints(c)
	if p.x, p.y = moments.CompletePairs(p.x, p.y); c.Opt("ties").Kind() == value.Character && c.Str("ties") == "ordered" {
		return p
	}
	p, join := p.sorted(), rmath.Mean
	if c.Has("ties") {
		join = func(y []float64) float64 { return c.Invoke(c.Function("ties"), value.Nums(y...)).FloatAt(0) }
	}
	knots := points{make([]float64, 0, len(p.x)), make([]float64, 0, len(p.x))}
	for from, to := 0, 1; from < len(p.x); from, to = to, to+1 {
		for to < len(p.x) && p.x[to] == p.x[from] {
			to++
		}
		if knots.x, knots.y = append(knots.x, p.x[from]), append(knots.y, p.y[from]); to > from+1 {
			knots.y[len(knots.y)-1] = join(p.y[from:to])
		}
	}
	if len(knots.x) < len(p.x) && !c.Has("ties") {
		c.Warn("collapsing to unique 'x' values")
	}
	return knots
}

// segmentNear is segment, and quick if x is in or just after the given one, as the points of a grid are.
func (p points) segmentNear(x float64, knot int) int {
	const reach = 4
	if knot+reach < len(p.x) && x >= p.x[knot] && x < p.x[knot+reach] {
		return knot + rmath.Bit(x >= p.x[knot+1]) + rmath.Bit(x >= p.x[knot+2]) + rmath.Bit(x >= p.x[knot+3])
	}
	return p.segment(x)
}

// segment returns the last knot at or before x, or the first if there is none.
func (p points) segment(x float64) int { return order.CountBelow(p.x[1:], x, true) }

func floatOr(c *rt.Call, name string, otherwise float64) float64 {
	if c.Has(name) {
		return c.Float(name)
	}
	return otherwise
}

// outputPoints returns the argument xout, or else n points from first to last.
func outputPoints(c *rt.Call, first, last float64) value.Value {
	if c.Has("xout") {
		return c.Arg("xout")
	}
	if c.Int("n") < 1 {
		panic(value.Errorf("%s requires n >= 1", c.Name()))
	}
	return value.Floats(moments.Grid(first, last, c.Int("n")))
}
