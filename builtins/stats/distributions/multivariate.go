package distributions

import (
	"math"
	"slices"

	"mlr/builtins/internal/rng"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var multivariate = []rt.Builtin{
	{
		Name: "rmultinom", Formals: "n, size, prob",
		Help:    "Draws multinomial counts, one column for each draw.",
		Example: "rmultinom(2, 10, c(0.2, 0.3, 0.5))",
		Fn:      rmultinom,
	},
	{
		Name: "dmultinom", First: "prob", Formals: "x, size = NULL, prob, log = FALSE",
		Help:    "Gives the probability of a set of multinomial counts.",
		Example: "dmultinom(c(1, 2, 1), prob = c(0.2, 0.3, 0.5))",
		Fn:      dmultinom,
	},
	{
		Name: "r2dtable", Formals: "n, r, c",
		Help:    "Draws two-way tables with the given row and column totals.",
		Example: "r2dtable(1, c(3, 2), c(3, 2))",
		Fn:      r2dtable,
	},
	{
		Name: "rWishart", Formals: "n, df, Sigma",
		Help:    "Draws matrices from the Wishart distribution.",
		Example: "rWishart(1, 5, diag(2))",
		Fn:      rWishart,
	},
}

func rmultinom(c *rt.Call) value.Value {
	n, size := c.Float("n"), c.Float("size")
	switch {
	case !(n >= 0 && n <= math.MaxInt32):
		panic(value.Errorf("invalid first argument 'n'"))
	case !(size >= 0 && size <= math.MaxInt32):
		panic(value.Errorf("invalid second argument 'size'"))
	}
	chances, positive := normalise(vec.Floats(c, c.Arg("prob")))
	if positive == 0 {
		panic(value.Errorf("no positive probabilities"))
	}
	counts, stream := value.Alloc[int32](int(n)*len(chances)), rng.Of(c.Interp)
	for column := range slices.Chunk(counts, len(chances)) {
		stream.Multinomial(column, int(size), chances)
	}
	return value.Ints(counts).WithDim(len(chances), int(n)).WithDimNames(c.Arg("prob").Names(), nil)
}

func dmultinom(c *rt.Call) value.Value {
	x, prob := c.Floats("x"), c.Floats("prob")
	total := rmath.Sum(prob)
	switch {
	case len(x) != len(prob):
		panic(value.Errorf("x[] and prob[] must be equal length vectors."))
	case !(total > 0 && value.IsFinite(total)) || slices.Min(prob) < 0:
		panic(value.Errorf("probabilities must be finite, non-negative and not all 0"))
	}
	var terms rmath.Accumulator
	size := 0.0
	for i, count := range x {
		if count = math.Trunc(count + 0.5); !(count >= 0) {
			panic(value.Errorf("'x' must be non-negative"))
		}
		if size += count; count > 0 {
			terms.Add(float64(count*rmath.Log(prob[i]/total)) - rmath.LogGamma(count+1))
		}
	}
	if !c.Arg("size").IsNull() && c.Float("size") != size {
		panic(value.Errorf("size != sum(x), i.e. one is wrong"))
	}
	logP := rmath.LogGamma(size+1) + terms.Value()
	if c.Bool("log") {
		return value.Float(logP)
	}
	return value.Float(rmath.Exp(logP))
}

func r2dtable(c *rt.Call) value.Value {
	margin := func(name string) (counts []int, total int) {
		for _, count := range vec.As(c, c.Arg(name), value.Integer).Ints() {
			counts, total = append(counts, int(count)), total+int(count)
		}
		if len(counts) < 2 || slices.Min(counts) < 0 {
			panic(value.Errorf("invalid argument '%s'", name))
		}
		return counts, total
	}
	rows, rowTotal := margin("r")
	columns, columnTotal := margin("c")
	if rowTotal != columnTotal {
		panic(value.Errorf("arguments 'r' and 'c' must have the same sums"))
	}
	tables, out := rng.NewTables(rows, columns), value.Alloc[value.Value](c.Count("n"))
	for i := range out {
		cells := value.Alloc[int32](len(rows) * len(columns))
		tables.Draw(rng.Of(c.Interp), cells)
		out[i] = value.Ints(cells).WithDim(len(rows), len(columns))
	}
	return value.ListOf(out...)
}

// rWishart uses Bartlett's decomposition (Odell and Feiveson 1966).
func rWishart(c *rt.Call) value.Value {
	root, df, n := c.Do("chol", c.Arg("Sigma")).Share(), c.Float("df"), max(1, c.Count("n"))
	p := root.Dim()[0]
	if !(df >= float64(p)) {
		panic(value.Errorf("inconsistent degrees of freedom and dimension"))
	}
	out := value.Alloc[float64](n * p * p)
	for draw := range slices.Chunk(out, p*p) {
		factor, stream := make([]float64, p*p), rng.Of(c.Interp)
		for j := range p {
			factor[j+j*p] = math.Sqrt(stream.Chisq(df - float64(j)))
			stream.Normals(factor[j*p : j*p+j])
		}
		copy(draw, c.Do("crossprod", value.Floats(triangularProduct(factor, root.Floats(), p)).WithDim(p, p)).Floats())
	}
	return value.Floats(out).WithDim(p, p, n)
}

// triangularProduct multiplies upper triangular matrices of order p. It rounds each term, as R does here.
func triangularProduct(a, b []float64, p int) []float64 {
	product := make([]float64, p*p)
	for j := range p {
		for k := range j + 1 {
			for i, x := range a[k*p : k*p+k+1] {
				product[i+j*p] += float64(x * b[k+j*p])
			}
		}
	}
	return product
}
