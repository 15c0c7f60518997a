package mass

import (
	"math"

	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/internal/order"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

var scalings = []rt.Builtin{{
	Name: "isoMDS", Formals: "d, y = cmdscale(d, k), k = 2, maxit = 50, trace = TRUE, tol = 0.001, p = 2", Unsupported: "p",
	Help:    "Places objects so that their distances are in the order of their dissimilarities.",
	Example: "MASS::isoMDS(dist(swiss), trace = FALSE)$stress",
	Fn:      ordinalScaling,
}}

// rankedPairs has the two objects of each pair, from the least dissimilar pair to the most.
type rankedPairs [][2]int

// stress returns Kruskal's (1964) measure, as a percentage, and its gradient in the points.
func (pairs rankedPairs) stress(x linalg.Matrix) (float64, []float64) {
	distances := value.Map(pairs, func(pair [2]int) float64 {
		return math.Sqrt(fit.SumSquares(fit.Difference(x.Row(pair[0]), x.Row(pair[1])), nil))
	})
	monotone, _, _ := fit.Isotonic(distances)
	gaps := fit.Difference(distances, monotone)
	misfit, total := fit.SumSquares(gaps, nil), fit.SumSquares(distances, nil)
	stress, gradient := 100*math.Sqrt(misfit/total), linalg.New(x.Rows, x.Cols)
	for k, pair := range pairs {
		pull := stress * (gaps[k]/misfit - distances[k]/total) / distances[k]
		for j := 0; j < x.Cols && value.IsFinite(pull); j++ {
			along := pull * (x.At(pair[0], j) - x.At(pair[1], j))
			gradient.Col(j)[pair[0]] += along
			gradient.Col(j)[pair[1]] -= along
		}
	}
	return stress, gradient.Data
}

func rankPairs(c *rt.Call, d linalg.Matrix) rankedPairs {
	var pairs rankedPairs
	var sizes []float64
	for i := range d.Rows {
		for j := i + 1; j < d.Rows; j++ {
			if d.At(j, i) <= 0 {
				panic(value.Errorf("zero or negative distance between objects %d and %d", i+1, j+1))
			} else if !math.IsNaN(d.At(j, i)) {
				pairs, sizes = append(pairs, [2]int{i, j}), append(sizes, d.At(j, i))
			}
		}
	}
	return fit.Take(pairs, order.OfFloats(sizes))
}

func ordinalScaling(c *rt.Call) value.Value {
	d, start := linalg.Of(c.Do("as.matrix", c.Arg("d"))), linalg.Of(c.Arg("y"))
	if d.Rows != d.Cols || start.Rows != d.Rows || start.Cols != c.Count("k") || !start.IsFinite() {
		panic(value.Errorf("invalid initial configuration"))
	}
	pairs := rankPairs(c, d)
	function := func(isGradient bool) value.Value {
		return c.NewFunction(rt.Builtin{Name: "stress", Formals: "x", Fn: func(c *rt.Call) value.Value {
			stress, gradient := pairs.stress(linalg.Matrix{Rows: start.Rows, Cols: start.Cols, Data: c.Floats("x")})
			if isGradient {
				return value.Floats(gradient)
			}
			return value.Float(stress)
		}})
	}
	control := value.Named("maxit", c.Arg("maxit")).With("trace", value.Int32(value.BoolToInt(c.Bool("trace")))).With("REPORT", value.Int(5)).
		With("abstol", value.Float(0.01)).With("reltol", c.Arg("tol"))
	found := c.DoWith("optim", value.Of(value.Nums(start.Data...), function(false), function(true)).
		With("method", value.Str("BFGS")).With("control", control.List())).Share()
	start.Data = found.Field("par").Clone().Floats()
	return value.Named("points", start.Value(c.Arg("y").DimNames(0), nil)).With("stress", found.Field("value")).List()
}
