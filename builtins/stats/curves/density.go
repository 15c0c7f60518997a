package curves

import (
	"math"
	"math/bits"
	"slices"
	"strings"

	"gonum.org/v1/gonum/dsp/fourier"

	"mlr/builtins/internal/dist"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/moments"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

var densities = []rt.Builtin{
	{
		Name: "density", Flags: rt.Generic, Unsupported: "window give.Rkern old.coords",
		Formals: `x, bw = "nrd0", adjust = 1, kernel = c("gaussian", "epanechnikov", "rectangular", "triangular", "biweight", "cosine", "optcosine"), ` +
			"weights = NULL, window = kernel, width, give.Rkern = FALSE, subdensity = FALSE, warnWbw = var(weights) > 0, n = 512, from, to, " +
			"cut = 3, ext = 4, old.coords = FALSE, na.rm = FALSE, ...",
		Help:    "Estimates a probability density with a kernel.",
		Example: "density(c(1.2, 1.9, 2.1, 3.5, 4))",
		Fn:      density,
	},
	{
		Name: "print.density", Formals: "x, digits = NULL, ...", Flags: rt.Method | rt.Invisible,
		Help: "Prints a summary of a density estimate.",
		Fn: func(c *rt.Call) value.Value {
			x, digits := c.Arg("x"), 4
			if !c.Arg("digits").IsNull() {
				digits = c.Digits("digits").Digits
			}
			c.Printf("\nCall:\n\t%s\n\nData: %s (%d obs.);\tBandwidth 'bw' = %.*g\n\n", strings.Join(format.Deparse(x.Field("call")), ""),
				strings.Join(c.AsStrings(x.Field("data.name")), ""), x.Field("n").IntAt(0), digits, x.Field("bw").FloatAt(0))
			c.Do("print", c.Do("summary", frame.New(value.Named("x", x.Field("x")).With("y", x.Field("y")))))
			return x
		},
	},
}

// kernel returns the named kernel with a standard deviation of one.
func kernel(name string) func(z float64) float64 {
	within := func(reach float64, shape func(u float64) float64) func(float64) float64 {
		return func(z float64) float64 {
			if z >= reach {
				return 0
			}
			return shape(z/reach) / reach
		}
	}
	switch name {
	case "rectangular":
		return within(math.Sqrt(3), func(float64) float64 { return 0.5 })
	case "triangular":
		return within(math.Sqrt(6), func(u float64) float64 { return 1 - u })
	case "epanechnikov":
		return within(math.Sqrt(5), func(u float64) float64 { return 0.75 * (1 - u*u) })
	case "biweight":
		return within(math.Sqrt(7), func(u float64) float64 { return 15. / 16 * (1 - u*u) * (1 - u*u) })
	case "cosine":
		return within(1/math.Sqrt(1./3-2/(math.Pi*math.Pi)), func(u float64) float64 { return (1 + math.Cos(math.Pi*u)) / 2 })
	case "optcosine":
		return within(1/math.Sqrt(1-8/(math.Pi*math.Pi)), func(u float64) float64 { return math.Pi / 4 * math.Cos(math.Pi*u/2) })
	}
	return func(z float64) float64 { return dist.DNorm(z, 0, 1, false) }
}

// readMasses returns the finite observations as x and their weights as y, and the number that are not missing.
func readMasses(c *rt.Call) (masses points, count int) {
	if x := c.Arg("x"); !x.IsNumber() || x.IsFactor() || x.Kind() == value.Logical {
		panic(value.Errorf("argument 'x' must be numeric"))
	}
	x := c.Floats("x")
	if count = len(moments.Known(x)); count < len(x) && !c.Bool("na.rm") {
		panic(value.Errorf("'x' contains missing values"))
	}
	weights := slices.Repeat([]float64{1 / float64(count)}, len(x))
	if !c.Arg("weights").IsNull() {
		weights = checkedWeights(c, x)
	}
	masses = points{make([]float64, 0, count), make([]float64, 0, count)}
	for i, xi := range x {
		if value.IsFinite(xi) {
			masses.x, masses.y = append(masses.x, xi), append(masses.y, weights[i])
		}
	}
	return masses, count
}

func checkedWeights(c *rt.Call, x []float64) []float64 {
	weights := c.Floats("weights")
	total := rmath.Sum(weights)
	switch {
	case len(weights) != len(x) || len(x) == 0:
		panic(value.Errorf("'x' and 'weights' have unequal length"))
	case !value.IsFinite(total):
		panic(value.Errorf("'weights' must all be finite"))
	case slices.Min(weights) < 0:
		panic(value.Errorf("'weights' must not be negative"))
	case math.Abs(total-1) <= 1.5e-8:
		_, kept := moments.CompletePairs(x, weights)
		total = rmath.Sum(kept)
		weights = value.Map(weights, func(w float64) float64 { return w / total })
	case !c.Bool("subdensity"):
		c.Warn("sum(weights) != 1  -- will not get true density")
	}
	if c.Arg("bw").Kind() == value.Character && c.Bool("warnWbw") {
		c.Warn("Selecting bandwidth *not* using 'weights'")
	}
	return weights
}

// density bins the data linearly and convolves the bins with the kernel (Silverman 1982; Jones and Lotwick 1984).
func density(c *rt.Call) value.Value {
	masses, count := readMasses(c)
	bw := readBandwidth(c, masses.x)
	if c.Has("width") && !c.Has("bw") {
		if c.Choice("kernel") != "gaussian" || c.Arg("width").Kind() == value.Character {
			panic(c.Unsupported("this 'width'"))
		}
		bw = c.Float("width") / 4
	}
	bw *= c.Float("adjust")
	switch {
	case !value.IsFinite(bw):
		panic(value.Errorf("non-finite 'bw'"))
	case bw <= 0:
		panic(value.Errorf("'bw' is not positive."))
	case len(masses.x) == 0:
		panic(value.Errorf("non-finite 'from'"))
	}
	from, to := floatOr(c, "from", slices.Min(masses.x)-c.Float("cut")*bw), floatOr(c, "to", slices.Max(masses.x)+c.Float("cut")*bw)
	if !value.IsFinite(from + to) {
		panic(value.Errorf("non-finite 'from'"))
	}
	grid := moments.Grid(from-c.Float("ext")*bw, to+c.Float("ext")*bw, 1<<bits.Len(uint(max(c.Count("n"), 512)-1)))
	shape := kernel(c.Choice("kernel"))
	fine := polyline{points: points{grid, smoothBins(masses, grid, func(distance float64) float64 { return shape(distance/bw) / bw })}}
	at := moments.Grid(from, to, c.Count("n"))
	call := value.NewCall(value.Sym("density.default"), c.MatchedCall().Call().Arguments())
	return value.Named("x", value.Floats(at)).With("y", value.Floats(value.Map(at, fine.at))).With("bw", value.Float(bw)).
		With("n", value.Int(count)).With("old.coords", value.False).With("call", call).With("data.name", value.Str(c.Label("x"))).
		With("has.na", value.False).List().WithClass("density")
}

func smoothBins(masses points, grid []float64, weight func(distance float64) float64) []float64 {
	n := len(grid)
	bins, weights, spacing := make([]float64, 2*n), make([]float64, 2*n), (grid[n-1]-grid[0])/float64(n-1)
	for i, x := range masses.x {
		at := (x - grid[0]) / spacing
		k := math.Floor(at)
		if k >= 0 && k < float64(n) {
			bins[int(k)] += masses.y[i] * (1 - (at - k))
		}
		if k >= -1 && k < float64(n-1) {
			bins[int(k)+1] += masses.y[i] * (at - k)
		}
	}
	for k := range n + 1 {
		weights[k] = weight(float64(k) * spacing)
		weights[(2*n-k)%(2*n)] = weights[k]
	}
	fft := fourier.NewFFT(2 * n)
	product := fft.Coefficients(nil, bins)
	for k, w := range fft.Coefficients(nil, weights) {
		product[k] *= w
	}
	return value.Map(fft.Sequence(bins, product)[:n], func(y float64) float64 { return max(0, y/float64(2*n)) })
}
