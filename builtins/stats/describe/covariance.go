package describe

import (
	"math"
	"slices"

	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/internal/moments"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

const associationFormals = `x, y = NULL, use = "everything", method = c("pearson", "kendall", "spearman")`

var covariances = []rt.Builtin{
	{
		Name: "var", Formals: "x, y = NULL, na.rm = FALSE, use", Flags: rt.Pure,
		Help:    "Gives the sample variance of a vector, or the covariances of a matrix's columns.",
		Example: "var(c(2, 4, 4, 5))",
		Fn:      variance,
		Quick:   func(_ *rt.Interp, args []value.Value) (value.Value, bool) { return quickSpread(args, false) },
	},
	{
		Name: "sd", Formals: "x, na.rm = FALSE", Flags: rt.Pure,
		Help:    "Gives the sample standard deviation.",
		Example: "sd(c(2, 4, 4, 5))",
		Fn:      standardDeviation,
		Quick:   func(_ *rt.Interp, args []value.Value) (value.Value, bool) { return quickSpread(args, true) },
	},
	{
		Name: "cov", First: "y", Formals: associationFormals, Flags: rt.Pure,
		Help:    "Gives the covariance of two vectors, or of the columns of matrices.",
		Example: "cov(1:5, c(2, 1, 4, 3, 6))",
		Fn:      func(c *rt.Call) value.Value { return associate(c, false) },
	},
	{
		Name: "cor", First: "y", Formals: associationFormals, Flags: rt.Pure,
		Help:    "Gives the correlation of two vectors, or of the columns of matrices.",
		Example: "cor(1:5, c(2, 1, 4, 3, 6))",
		Fn:      func(c *rt.Call) value.Value { return associate(c, true) },
	},
	{
		Name: "cov2cor", Formals: "V",
		Help:    "Turns a covariance matrix into a correlation matrix.",
		Example: "cov2cor(matrix(c(4, 1, 1, 9), 2))",
		Fn:      func(c *rt.Call) value.Value { return toCorrelations(c, c.Arg("V")) },
	},
}

func quickSpread(args []value.Value, root bool) (value.Value, bool) {
	if len(args) != 1 || !args[0].IsNumber() || args[0].Len() < 2 || args[0].IsMatrix() {
		return value.Null, false
	}
	v := moments.Variance(args[0].Floats())
	if root {
		v = math.Sqrt(v)
	}
	return value.Float(v), !math.IsNaN(v)
}

func refuseFactor(x value.Value) {
	if x.IsFactor() {
		panic(value.Errorf("Calling var(x) on a factor x is defunct.\n  Use something like 'all(duplicated(x)[-1L])' to test for a constant vector."))
	}
}

func standardDeviation(c *rt.Call) value.Value {
	refuseFactor(c.Arg("x"))
	x := vec.Floats(c, c.Arg("x"))
	if c.Bool("na.rm") {
		x = moments.Known(x)
	}
	if len(x) < 2 || rmath.HasNaN(x) {
		return value.Float(value.NAFloat)
	}
	return value.Float(math.Sqrt(moments.Variance(x)))
}

// The rules for missing values.
const (
	allObservations = "all.obs"
	complete        = "complete.obs"
	pairwise        = "pairwise.complete.obs"
	everything      = "everything"
	completeOrNA    = "na.or.complete"
)

func readUse(c *rt.Call) string {
	rules := []string{allObservations, complete, pairwise, everything, completeOrNA}
	if i := vec.PartialMatch(c.Str("use"), rules); i >= 0 {
		return rules[i]
	}
	panic(rt.Invalid("use"))
}

// variables are the columns of an argument.
type variables struct {
	columns  [][]float64
	names    []string
	rows     int
	isMatrix bool
}

// readVariables reads a vector, matrix or data frame. Unless lenient, it must be numeric.
func readVariables(c *rt.Call, formal string, lenient bool) variables {
	x := c.Arg(formal)
	if frame.Is(x) {
		x = c.Do("as.matrix", x)
	}
	switch {
	case x.IsNull():
		panic(value.Errorf("'%s' is NULL", formal))
	case !lenient && (!x.IsNumber() || x.IsFactor()):
		panic(value.Errorf("'%s' must be numeric", formal))
	case !x.IsAtomic():
		panic(value.Errorf("is.atomic(%s) is not TRUE", formal))
	}
	refuseFactor(x)
	data := vec.Floats(c, x)
	if !x.IsMatrix() {
		return variables{columns: [][]float64{data}, rows: len(data)}
	}
	v := variables{make([][]float64, x.Dim()[1]), x.DimNames(1), x.Dim()[0], true}
	for j := range v.columns {
		v.columns[j] = data[j*v.rows:][:v.rows]
	}
	return v
}

func variance(c *rt.Call) value.Value {
	a := association{use: everything, method: "pearson"}
	if c.Has("use") {
		a.use = readUse(c)
	} else if c.Bool("na.rm") {
		a.use = completeOrNA
	}
	return a.between(c, readVariables(c, "x", true), true)
}

func associate(c *rt.Call, correlate bool) value.Value {
	if x := c.Arg("x"); c.Arg("y").IsNull() && !x.IsMatrix() && !frame.Is(x) {
		panic(value.Errorf("supply both 'x' and 'y' or a matrix-like 'x'"))
	}
	a := association{use: readUse(c), method: c.Choice("method"), correlate: correlate}
	return a.between(c, readVariables(c, "x", false), false)
}

// An association is a way to measure how two variables go together.
type association struct {
	use, method string
	correlate   bool
	constant    bool          // a variable had no variation
	extended    bool          // the sums are made in R's own arithmetic
	twoSided    bool          // x is set against y, for which R rounds each spread only once
	products    linalg.Matrix // of all the centred pairs, if they were found together
}

func (a *association) between(c *rt.Call, x variables, lenient bool) value.Value {
	y, symmetric := x, c.Arg("y").IsNull()
	if !symmetric {
		if y = readVariables(c, "y", lenient); y.rows != x.rows {
			panic(value.Errorf("incompatible dimensions").WithHint("x has %d observations and y has %d.", x.rows, y.rows))
		}
	}
	columns, p, q := x.columns, len(x.columns), len(y.columns)
	if !symmetric {
		columns = slices.Concat(x.columns, y.columns)
	}
	a.twoSided = !symmetric
	a.extended = symmetric && p > 2 && x.rows*p*(p+1)/2 <= fewTerms
	prepared := value.Map(a.usableRows(columns), a.prepare)
	out := value.Alloc[float64](p * q)
	if a.method != "kendall" && !a.extended && p*q >= manyPairs && !slices.ContainsFunc(prepared, func(v variable) bool { return v.missing || len(v.data) < 2 }) {
		a.products = crossProducts(prepared[:p], prepared[len(prepared)-q:], symmetric)
	}
	for j, v := range prepared[len(prepared)-q:] {
		c.Poll()
		for i, u := range prepared[:p] {
			if out[i+j*p] = a.measure(u, v, symmetric && i == j); symmetric {
				if out[j+i*p] = out[i+j*p]; i == j {
					break
				}
			}
		}
	}
	if a.constant {
		c.Warn("the standard deviation is zero")
	}
	if !x.isMatrix && !y.isMatrix {
		return value.Float(out[0])
	}
	return value.Floats(out).WithDim(p, q).WithDimNames(x.names, y.names)
}

// usableRows applies the rules that treat all the columns alike.
func (a *association) usableRows(columns [][]float64) [][]float64 {
	if a.use == everything || a.use == pairwise || !slices.ContainsFunc(columns, rmath.HasNaN) {
		return columns
	}
	if a.use == allObservations {
		panic(value.Errorf("missing observations in cov/cor"))
	}
	kept := make([][]float64, len(columns))
	for i := range columns[0] {
		if !slices.ContainsFunc(columns, func(column []float64) bool { return math.IsNaN(column[i]) }) {
			for j, column := range columns {
				kept[j] = append(kept[j], column[i])
			}
		}
	}
	if a.use == complete && len(kept[0]) == 0 {
		panic(value.Errorf("no complete element pairs"))
	}
	return kept
}

// A variable is a column, ranked if the method asks, with what every pair needs of it.
type variable struct {
	data         []float64
	missing      bool
	mean, spread float64
	place        int // on its side of products
}

// manyPairs is the number of covariances from which one matrix product is quicker than a sum for each.
const manyPairs = 400

// fewTerms is the most for which a matrix is made with R's last bits, which decide the signs of its
// eigenvectors.
const fewTerms = 2500

func crossProducts(x, y []variable, symmetric bool) linalg.Matrix {
	centred := func(side []variable) linalg.Matrix {
		m := linalg.New(len(side[0].data), len(side))
		for j, v := range side {
			rmath.Sub.To(m.Col(j), v.data, []float64{v.mean})
			side[j].place = j
		}
		return m
	}
	left := centred(x)
	if symmetric {
		return linalg.CrossProduct(left, left)
	}
	return linalg.CrossProduct(left, centred(y))
}

func (a *association) prepare(data []float64) variable {
	v := variable{data: data, missing: rmath.HasNaN(data)}
	if v.missing || len(data) < 2 {
		return v
	}
	if a.method == "spearman" {
		v.data, _ = moments.Ranks(data)
	}
	switch v.mean = rmath.Mean(v.data); {
	case !a.correlate:
	case a.twoSided && a.method != "kendall":
		v.spread = moments.Spread(v.data, v.mean)
	default:
		v.spread = math.Sqrt(a.covariance(v, v))
	}
	return v
}

func (a *association) covariance(u, v variable) float64 {
	if a.method == "kendall" {
		return 2 * moments.KendallScore(u.data, v.data)
	}
	if a.products.Data != nil {
		return a.products.At(u.place, v.place) / float64(len(u.data)-1)
	}
	if a.extended {
		if covariance := rmath.ExtendedCovariance(u.data, v.data, u.mean, v.mean); !math.IsNaN(covariance) { // not an overflow
			return covariance
		}
	}
	return moments.Covariance(u.data, v.data, u.mean, v.mean)
}

func (a *association) measure(u, v variable, diagonal bool) float64 {
	if a.use == pairwise && (u.missing || v.missing) {
		x, y := moments.CompletePairs(u.data, v.data)
		u, v = a.prepare(x), a.prepare(y)
	}
	switch {
	case len(u.data) < 2:
		return value.NAFloat
	case diagonal && a.correlate && (a.use != pairwise || u.spread > 0):
		return 1
	case u.missing || v.missing:
		return value.NAFloat
	case !a.correlate:
		return a.covariance(u, v)
	case u.spread == 0 || v.spread == 0:
		a.constant = true
		return value.NAFloat
	}
	return min(max(a.covariance(u, v)/(u.spread*v.spread), -1), 1)
}

func toCorrelations(c *rt.Call, v value.Value) value.Value {
	if !v.IsMatrix() || !v.IsNumber() || v.Dim()[0] != v.Dim()[1] {
		panic(value.Errorf("'V' is not a square numeric matrix"))
	}
	n, out := v.Dim()[0], slices.Clone(v.Floats())
	scales := make([]float64, n)
	for i := range scales {
		scales[i] = math.Sqrt(1 / out[i+i*n])
	}
	if !value.IsFinite(rmath.Sum(scales)) {
		c.Warn("diag(V) had non-positive or NA entries; the non-finite result may be dubious")
	}
	for k := range out {
		if out[k] = scales[k%n] * out[k] * scales[k/n]; k%n == k/n {
			out[k] = 1
		}
	}
	return value.Floats(out).WithAttrsOf(v)
}
