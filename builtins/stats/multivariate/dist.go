package multivariate

import (
	"math"
	"slices"

	"mlr/builtins/internal/linalg"
	"mlr/builtins/internal/moments"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var distances = []rt.Builtin{
	{
		Name: "dist", Formals: `x, method = "euclidean", diag = FALSE, upper = FALSE, p = 2`,
		Help:    "Gives the distances between the rows of a matrix.",
		Example: "dist(rbind(c(0, 0), c(3, 4), c(6, 8)))",
		Fn:      dist,
	},
	{
		Name: "as.dist", Formals: "m, diag = FALSE, upper = FALSE", Flags: rt.Generic,
		Help:    "Takes the lower triangle of a matrix as distances.",
		Example: "as.dist(matrix(c(0, 2, 2, 0), 2))",
		Fn:      asDist,
	},
	{
		Name: "labels.dist", Formals: "object, ...", Flags: rt.Method,
		Help: "Gives the names of the objects that distances are between.",
		Fn:   func(c *rt.Call) value.Value { return c.Arg("object").Attr("Labels") },
	},
	{
		Name: "as.matrix.dist", Formals: "x, ...", Flags: rt.Method,
		Help: "Spreads distances over a symmetric matrix.",
		Fn:   func(c *rt.Call) value.Value { return distanceMatrix(c, c.Arg("x")) },
	},
	{
		Name: "print.dist", Formals: `x, diag = NULL, upper = NULL, digits = getOption("digits"), justify = "none", right = TRUE, ...`,
		Flags: rt.Method | rt.Invisible,
		Help:  "Prints distances as a triangle.",
		Fn:    printDist,
	},
	{
		Name: "mahalanobis", Formals: "x, center, cov, inverted = FALSE, ...",
		Help:    "Gives the squared Mahalanobis distance of each row from a centre.",
		Example: "mahalanobis(c(1, 2), c(0, 0), diag(c(1, 4)))",
		Fn:      mahalanobis,
	},
	{
		Name: "cmdscale", Formals: "d, k = 2, eig = FALSE, add = FALSE, x.ret = FALSE, list. = eig || add || x.ret", Unsupported: "add x.ret",
		Help:    "Places points in k dimensions so as to keep their distances.",
		Example: "cmdscale(dist(cbind(1:4, c(2, 1, 5, 3))))",
		Fn:      classicalScaling,
	},
}

// A metric sums a term over the coordinates that both rows have, scales the sum up for those that they
// lack, and takes a root. A term that is NaN does not count.
type metric struct {
	term func(a, b float64) float64
	root float64
}

func (m metric) between(a, b []float64) float64 {
	sum, count := 0.0, 0
	for i, x := range a {
		if term := m.term(x, b[i]); !math.IsNaN(term) {
			sum, count = sum+term, count+1
		}
	}
	if count == 0 {
		return value.NAFloat
	}
	return rmath.Pow(sum/(float64(count)/float64(len(a))), m.root)
}

func cityBlockDistance(a, b []float64) (sum float64) {
	for i, x := range a {
		sum += math.Abs(x - b[i])
	}
	return sum
}

func distanceFunction(c *rt.Call, method string, complete bool) func(a, b []float64) float64 {
	power := map[string]float64{"euclidean": 2, "manhattan": 1, "minkowski": c.Float("p")}[method]
	switch {
	case power == 2 && complete:
		return func(a, b []float64) float64 { return math.Sqrt(squaredDistance(a, b)) }
	case power == 1 && complete:
		return cityBlockDistance
	case power > 0:
		return metric{func(a, b float64) float64 { return rmath.Pow(math.Abs(a-b), power) }, 1 / power}.between
	case method == "canberra":
		return metric{func(a, b float64) float64 { return math.Abs(a-b) / (math.Abs(a) + math.Abs(b)) }, 1}.between
	case method == "minkowski":
		panic(value.Errorf("distance(): invalid p"))
	}
	return func(a, b []float64) float64 {
		if a, b = moments.CompletePairs(a, b); len(a) == 0 {
			return value.NAFloat
		}
		var largest, either, one float64
		for i, x := range a {
			largest = max(largest, math.Abs(x-b[i]))
			either += float64(value.BoolToInt(x != 0 || b[i] != 0))
			one += float64(value.BoolToInt((x != 0) != (b[i] != 0)))
		}
		if method == "binary" {
			return one / max(either, 1)
		}
		return largest
	}
}

// A triangle is the distances between n things, column by column below the diagonal.
type triangle struct {
	n     int
	cells []float64
}

func newTriangle(n int) triangle { return triangle{n, value.AllocUnset[float64](n * (n - 1) / 2)} }

// after returns the distances from i to each later thing.
func (t triangle) after(i int) []float64 { return t.cells[i*t.n-i*(i+1)/2:][:t.n-i-1] }

func (t triangle) at(i, j int) *float64 {
	low, high := min(i, j), max(i, j)
	return &t.cells[low*t.n-low*(low+3)>>1+high-1]
}

func triangleOf(d value.Value) triangle {
	if size := d.Attr("Size"); d.IsNumber() && size.Len() == 1 {
		if n := int(size.IntAt(0)); n*(n-1)/2 == d.Len() {
			return triangle{n, d.Floats()}
		}
	}
	panic(value.Errorf("invalid dissimilarities").WithHint("Make distances with dist(x), or with as.dist(m) from a matrix of them."))
}

func dist(c *rt.Call) value.Value {
	methods := []string{"euclidean", "maximum", "manhattan", "canberra", "binary", "minkowski"}
	choice := vec.PartialMatch(c.Str("method"), methods)
	if choice < 0 {
		panic(value.Errorf("invalid distance method"))
	}
	method, x := methods[choice], vec.As(c, c.Do("as.matrix", c.Arg("x")), value.Double)
	rows, between := rowsOf(x), distanceFunction(c, method, linalg.Of(x).IsFinite())
	t := newTriangle(len(rows))
	c.Await(float64(len(rows))*float64(x.Len()), func() {
		rmath.Each(len(rows), 4*x.Len(), func(i int) {
			column := t.after(i)
			for k := range column {
				column[k] = between(rows[i], rows[i+1+k])
			}
		})
	})
	out := value.Floats(t.cells).WithAttr("Size", value.Int(t.n)).WithAttr("Labels", value.StringsOrNull(slices.Clone(x.DimNames(0)))).
		WithAttr("Diag", c.Arg("diag")).WithAttr("Upper", c.Arg("upper")).WithAttr("method", value.Str(method))
	if method == "minkowski" {
		out = out.WithAttr("p", c.Arg("p"))
	}
	return out.WithAttr("call", c.MatchedCall()).WithClass("dist")
}

func asDist(c *rt.Call) value.Value {
	m := readMatrix(c, "m")
	square, t, labels := linalg.Of(m), newTriangle(m.Dim()[0]), m.DimNames(0)
	if square.Rows != square.Cols {
		panic(value.Errorf("non-square matrix"))
	}
	for j := range t.n {
		copy(t.after(j), square.Col(j)[j+1:])
	}
	if labels == nil {
		labels = m.DimNames(1)
	}
	return value.Floats(t.cells).WithAttr("Labels", value.StringsOrNull(slices.Clone(labels))).WithAttr("Size", value.Int(t.n)).
		WithAttr("call", value.NewCall(value.Sym("as.dist.default"), c.MatchedCall().Call().Arguments())).WithClass("dist").
		WithAttr("Diag", c.Arg("diag")).WithAttr("Upper", c.Arg("upper"))
}

func distanceMatrix(c *rt.Call, d value.Value) value.Value {
	t := triangleOf(d)
	square, labels := linalg.New(t.n, t.n), numbered("", t.n)
	for j := range t.n {
		copy(square.Col(j)[j+1:], t.after(j))
	}
	square.MirrorLower()
	if d.Attr("Labels").Len() == t.n {
		labels = c.AsStrings(d.Attr("Labels"))
	}
	return square.Value(nil, nil).WithDimNames(labels, labels)
}

func printDist(c *rt.Call) value.Value {
	x := c.Arg("x")
	if x.Len() == 0 {
		c.Print("dist(0)\n")
		return x
	}
	wanted := func(formal, attribute string) bool {
		if c.Arg(formal).IsNull() {
			return x.Attr(attribute).Unbox() == value.True
		}
		return c.Bool(formal)
	}
	diagonal, upper, n := wanted("diag", "Diag"), wanted("upper", "Upper"), triangleOf(x).n
	cells := c.DoWith("format", value.Of(distanceMatrix(c, x)).With("digits", c.Arg("digits"))).Clone()
	for k := range n * n {
		if k%n == k/n && !diagonal || k%n < k/n && !upper {
			cells.Strings()[k] = ""
		}
	}
	if !diagonal && !upper {
		cells = vec.SubsetArray(cells, [][]int{vec.Positions(n)[1:], vec.Positions(n - 1)})
	}
	c.DoWith("print", value.Of(cells).With("quote", value.False).With("right", c.Arg("right")))
	return x
}

func mahalanobis(c *rt.Call) value.Value {
	x, precision := c.Arg("x"), c.Arg("cov")
	if x.IsAtomic() && !x.IsMatrix() {
		x = c.Do("t", x.Bare())
	} else {
		x = readMatrix(c, "x")
	}
	if c.Arg("center") != value.False {
		x = c.Do("sweep", x, value.Int(2), c.Arg("center"))
	}
	if !c.Bool("inverted") {
		precision = c.DoWith("solve", value.Of(precision).Join(c.Dots()))
	}
	return c.Do("rowSums", c.Do("*", c.Do("%*%", x.Share(), precision), x))
}

// classicalScaling is the principal coordinates analysis of Gower (1966).
func classicalScaling(c *rt.Call) value.Value {
	d, labels := readMatrix(c, "d"), c.Arg("d").Attr("Labels")
	if !c.Arg("d").Inherits("dist") {
		labels = value.StringsOrNull(d.DimNames(0))
	}
	m, k := linalg.Of(d), c.Int("k")
	switch {
	case !m.IsFinite():
		panic(value.Errorf("NA values not allowed in 'd'"))
	case m.Rows != m.Cols:
		panic(value.Errorf("distances must be result of 'dist' or a square matrix"))
	case k < 1 || k >= m.Rows:
		panic(value.Errorf("'k' must be in {1, 2, ..  n - 1}"))
	}
	m.Data = value.Map(m.Data, func(x float64) float64 { return -x * x / 2 })
	values, vectors := linalg.LeadingEigen(centreColumns(centreColumns(m.T()).T()), k)
	if positive := slices.IndexFunc(values[:k], func(v float64) bool { return v <= 0 }); positive >= 0 {
		c.Warn("only %d of the first %d eigenvalues are > 0", positive, k)
		k = positive
	}
	coordinates := linalg.New(m.Rows, k)
	for j := range k {
		rmath.Axpy(math.Sqrt(values[j]), vectors.Col(j), coordinates.Col(j))
	}
	points := coordinates.Value(nil, nil).WithDimNames(labels.Strings(), nil)
	if !c.Bool("list.") {
		return points
	}
	kept := rmath.Sum(values[:k])
	fit := value.Nums(kept/rmath.Sum(value.Map(values, math.Abs)), kept/rmath.Sum(value.Map(values, func(v float64) float64 { return max(v, 0) })))
	eigenvalues := value.Null
	if c.Bool("eig") {
		eigenvalues = value.Floats(values)
	}
	return value.Named("points", points).With("eig", eigenvalues).With("x", value.Null).With("ac", value.Float(0)).With("GOF", fit).List()
}

// centreColumns subtracts each column's mean, in place.
func centreColumns(m linalg.Matrix) linalg.Matrix {
	for j := range m.Cols {
		copy(m.Col(j), moments.Shifted(m.Col(j), rmath.Mean(m.Col(j))))
	}
	return m
}
