package multivariate

import (
	"slices"

	"mlr/builtins/internal/linalg"
	"mlr/builtins/internal/order"
	"mlr/builtins/internal/rng"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var partitions = []rt.Builtin{
	{
		Name: "kmeans", Unsupported: "trace",
		Formals: `x, centers, iter.max = 10L, nstart = 1L, algorithm = c("Hartigan-Wong", "Lloyd", "Forgy", "MacQueen"), trace = FALSE`,
		Help:    "Divides the rows of a matrix into clusters with the least sum of squares within them.",
		Example: "kmeans(c(1, 2, 3, 10, 11, 12), c(1, 10))$centers",
		Fn:      kmeans,
	},
	{
		Name: "print.kmeans", Formals: "x, ...", Flags: rt.Method | rt.Invisible,
		Help: "Prints a k-means clustering.",
		Fn: func(c *rt.Call) value.Value {
			x := c.Arg("x")
			c.Printf("K-means clustering with %d clusters of sizes %s\n", x.Field("size").Len(), c.Do("toString", x.Field("size")).Strings()[0])
			printPart(c, "\nCluster means:\n", x.Field("centers"))
			printPart(c, "\nClustering vector:\n", x.Field("cluster"))
			printPart(c, "\nWithin cluster sum of squares by cluster:\n", x.Field("withinss"))
			c.Printf(" (between_SS / total_SS = %5.1f %%)\n", 100*x.Field("betweenss").FloatAt(0)/x.Field("totss").FloatAt(0))
			printPart(c, "\nAvailable components:\n\n", x.NamesValue())
			return x
		},
	},
	{
		Name: "fitted.kmeans", Formals: `object, method = c("centers", "classes"), ...`, Flags: rt.Method,
		Help: "Gives each row's cluster, or its centre.",
		Fn: func(c *rt.Call) value.Value {
			x := c.Arg("object")
			if c.Choice("method") == "classes" {
				return x.Field("cluster")
			}
			return vec.Subset(x.Field("centers"), []value.Value{x.Field("cluster"), value.Missing}, false)
		},
	},
}

// distinctRows returns the first of each set of equal rows.
func distinctRows(x value.Value) [][]float64 {
	m, rows := linalg.Of(x), rowsOf(x)
	_, firsts := order.DistinctRows(value.Map(vec.Positions(m.Cols), func(j int) value.Value { return value.Nums(m.Col(j)...) }))
	return value.Map(firsts, func(i int) []float64 { return rows[i] })
}

// startingCentres returns the sets of centres to try. Random ones are rows of x.
func startingCentres(c *rt.Call, x value.Value, rows [][]float64) (starts [][][]float64) {
	if c.Arg("centers").Len() != 1 {
		given := readMatrix(c, "centers")
		switch {
		case given.Dim()[1] != x.Dim()[1]:
			panic(value.Errorf("must have same number of columns in 'x' and 'centers'"))
		case given.Len() == 0 || len(distinctRows(given)) < given.Dim()[0]:
			panic(value.Errorf("initial centers are not distinct"))
		}
		return append(starts, rowsOf(given))
	}
	k, tries := c.Int("centers"), c.Int("nstart")
	if k < 1 {
		panic(value.Errorf("number of cluster centres must lie between 1 and nrow(x)"))
	}
	draw := func(from [][]float64) [][]float64 {
		if k > len(from) {
			panic(value.Errorf("more cluster centers than distinct data points."))
		}
		return value.Map(rng.Of(c.Interp).Sample(len(from), k, false), func(i int32) []float64 { return slices.Clone(from[i-1]) })
	}
	if tries < 2 {
		if centres := draw(rows); len(distinctRows(matrixOfRows(centres))) == k {
			return append(starts, centres)
		}
	}
	for distinct := distinctRows(x); len(starts) < max(tries, 1); {
		starts = append(starts, draw(distinct))
	}
	return starts
}

func matrixOfRows(rows [][]float64) value.Value {
	return linalg.Matrix{Rows: len(rows[0]), Cols: len(rows), Data: slices.Concat(rows...)}.T().Value(nil, nil)
}

// startsTogether is how many starts are shared among the cores at a time.
const startsTogether = 8

func kmeans(c *rt.Call) value.Value {
	x := readMatrix(c, "x")
	if !linalg.Of(x).IsFinite() || x.Len() == 0 {
		panic(value.Errorf("'x' must have finite values only"))
	}
	rows, limit, algorithm := rowsOf(x), c.Int("iter.max"), c.Choice("algorithm")
	if limit < 1 {
		panic(value.Errorf("'iter.max' must be positive"))
	}
	var best *clustering
	for starts := range slices.Chunk(startingCentres(c, x, rows), startsTogether) {
		c.Poll()
		if k := len(starts[0]); k > 1 && k >= len(rows) && algorithm == "Hartigan-Wong" {
			panic(value.Errorf("number of cluster centres must lie between 1 and nrow(x)"))
		}
		fits := make([]*clustering, len(starts))
		rmath.Tasks(len(fits), func(i int) {
			fits[i] = newClustering(rows, starts[i])
			fits[i].run(algorithm, limit)
		})
		for _, fit := range fits {
			if fit.iterations > limit {
				c.Warn("did not converge in %d iteration%s", limit, format.Plural(limit))
			}
			if best == nil || rmath.Sum(fit.within) < rmath.Sum(best.within) {
				best = fit
			}
		}
	}
	centred := centreColumns(linalg.Of(x).Clone()).Data
	total, within, fault := rmath.Dot(centred, centred), rmath.Sum(best.within), value.Null
	if best.iterations > limit {
		fault = value.Int(2)
	} else if algorithm == "Hartigan-Wong" && len(best.centres) > 1 {
		fault = value.Int(0)
	}
	return value.Named("cluster", value.FromInts(best.member, 1).WithNames(x.DimNames(0))).
		With("centers", matrixOfRows(best.centres).WithDimNames(numbered("", len(best.centres)), x.DimNames(1))).
		With("totss", value.Float(total)).With("withinss", value.Floats(best.within)).With("tot.withinss", value.Float(within)).
		With("betweenss", value.Float(total-within)).With("size", vec.As(c, value.Floats(best.sizes), value.Integer)).
		With("iter", value.Int(best.iterations)).With("ifault", fault).List().WithClass("kmeans")
}
