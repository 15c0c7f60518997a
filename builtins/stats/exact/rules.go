package exact

import (
	"maps"
	"math"
	"slices"
	"strings"
	"sync"

	"mlr/builtins/internal/tape"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

func nameSet(names string) func() map[string]bool {
	return sync.OnceValue(func() map[string]bool {
		set := map[string]bool{}
		for name := range strings.FieldsSeq(names) {
			set[name] = true
		}
		return set
	})
}

// carriers move numbers about without looking at them, or compute only by calling other builtins.
var carriers = nameSet(`[ [[ $ [<- [[<- $<- ( { if for while repeat return switch <- = <<- && || c list unlist
	as.list as.vector as.double as.matrix as.array as.data.frame data.frame matrix array cbind rbind t aperm drop diag diag<-
	rep rep_len rev head tail append replace ifelse names names<- setNames unname dim dim<- dimnames dimnames<-
	rownames colnames rownames<- colnames<- attr attr<- attributes structure class class<- unclass I length length<- lengths
	nrow ncol NROW NCOL seq_along row col lower.tri upper.tri lapply sapply vapply mapply Map Reduce Filter do.call apply
	tapply split replicate simplify2array sweep with within eval evalq local identity invisible suppressWarnings
	suppressMessages try tryCatch withCallingHandlers Recall NextMethod match.arg match.fun stopifnot get list2env modifyList
	is.null is.numeric is.double is.list is.function is.matrix is.vector is.character inherits missing %||% Vectorize`)

// observers look at numbers, and give results that stay the same when those change a little.
var observers = nameSet(`== != < > <= >= & | ! is.na is.nan is.finite is.infinite anyNA floor ceiling trunc sign %/%
	which.max which.min order rank as.logical as.integer all.equal identical isSymmetric findInterval cut
	print cat message warning stop paste paste0 format sprintf formatC str`)

// rule returns the node for the result of the running builtin, whose numbers it is given, or nil
// if it cannot differentiate this call.
type rule func(t *tracer, result []float64) *tape.Node

var rules = sync.OnceValue(func() map[string]rule {
	all := map[string]rule{
		"log": logarithm, "sum": sumOf, "mean": meanOf, "prod": productOf, "var": variance, "cumprod": runningProduct,
		"sd":     func(t *tracer, _ []float64) *tape.Node { return t.apply("sqrt", variance(t, nil)) },
		"cumsum": func(t *tracer, _ []float64) *tape.Node { return t.RunningSum(t.arg("x")) },
		"diff":   differences, "min": extreme, "max": extreme, "pmin": parallelExtreme, "pmax": parallelExtreme,
		"lbeta":   func(t *tracer, _ []float64) *tape.Node { return t.logBeta(t.arg("a"), t.arg("b")) },
		"beta":    func(t *tracer, _ []float64) *tape.Node { return t.apply("exp", t.logBeta(t.arg("a"), t.arg("b"))) },
		"lchoose": func(t *tracer, _ []float64) *tape.Node { return t.logChoose(t.arg("n"), t.arg("k")) },
		"choose":  func(t *tracer, _ []float64) *tape.Node { return t.apply("exp", t.logChoose(t.arg("n"), t.arg("k"))) },
	}
	for op := vec.Add; op <= vec.Mod; op++ {
		all[op.String()] = func(t *tracer, result []float64) *tape.Node {
			if !t.c.Has("e2") {
				return t.Binary(op, number(0), t.arg("e1"), result)
			}
			return t.Binary(op, t.arg("e1"), t.arg("e2"), result)
		}
	}
	for name := range slopes {
		if all[name] == nil {
			all[name] = func(t *tracer, result []float64) *tape.Node { return t.unary(name, t.arg("x"), result) }
		}
	}
	maps.Copy(all, matrixRules)
	addDistributionRules(all)
	return all
})

func number(x float64) *tape.Node { return tape.Constant(x) }

func (t *tracer) arg(name string) *tape.Node { return t.node(t.c.Arg(name)) }

// compute calls a builtin on plain numbers.
func (t *tracer) compute(name string, args ...[]float64) []float64 {
	var result []float64
	t.c.Quietly(func() {
		result = t.c.Do(name, value.Map(args, func(x []float64) value.Value { return value.Floats(x).Share() })...).Floats()
	})
	return result
}

// slope gives the first and second derivatives of a function, from its arguments x and values y.
type slope func(t *tracer, x, y []float64) (first, second []float64)

func pointwise(f func(x, y float64) (first, second float64)) slope {
	return func(_ *tracer, x, y []float64) (first, second []float64) {
		first, second = make([]float64, len(x)), make([]float64, len(x))
		for i := range x {
			first[i], second[i] = f(x[i], y[i])
		}
		return first, second
	}
}

// logSlope is that of log(shift + x) / unit.
func logSlope(shift, unit float64) slope {
	return pointwise(func(x, _ float64) (float64, float64) {
		d := 1 / (unit * (shift + x))
		return d, -d * d * unit
	})
}

// inverseSlope is that of a function whose derivative is sign / sqrt(a + b x^2).
func inverseSlope(sign, a, b float64) slope {
	return pointwise(func(x, _ float64) (float64, float64) {
		d := 1 / math.Sqrt(a+b*x*x)
		return sign * d, -sign * b * x * d * d * d
	})
}

// gammaSlope is that of the derivative of lgamma(x + shift) of the given order.
func gammaSlope(shift, order float64) slope {
	return func(t *tracer, x, _ []float64) ([]float64, []float64) {
		x = value.Map(x, func(v float64) float64 { return v + shift })
		return t.compute("psigamma", x, []float64{order}), t.compute("psigamma", x, []float64{order + 1})
	}
}

// exponentialOf is the slope of exp(f), given that of f.
func exponentialOf(inner slope) slope {
	return func(t *tracer, x, y []float64) ([]float64, []float64) {
		first, second := inner(t, x, nil)
		for i := range first {
			first[i], second[i] = y[i]*first[i], y[i]*(second[i]+first[i]*first[i])
		}
		return first, second
	}
}

var slopes = map[string]slope{
	"exp":   func(_ *tracer, _, y []float64) ([]float64, []float64) { return y, y },
	"expm1": pointwise(func(x, _ float64) (float64, float64) { return rmath.Exp(x), rmath.Exp(x) }),
	"log":   logSlope(0, 1), "log1p": logSlope(1, 1), "log2": logSlope(0, math.Ln2), "log10": logSlope(0, math.Ln10),
	"sqrt":  pointwise(func(x, y float64) (float64, float64) { return 0.5 / y, -0.25 / (x * y) }),
	"abs":   pointwise(func(x, _ float64) (float64, float64) { return math.Copysign(1, x), 0 }),
	"sin":   pointwise(func(x, y float64) (float64, float64) { return rmath.Cos(x), -y }),
	"cos":   pointwise(func(x, y float64) (float64, float64) { return -rmath.Sin(x), -y }),
	"tan":   pointwise(func(_, y float64) (float64, float64) { return 1 + y*y, 2 * y * (1 + y*y) }),
	"sinh":  pointwise(func(x, y float64) (float64, float64) { return math.Cosh(x), y }),
	"cosh":  pointwise(func(x, y float64) (float64, float64) { return math.Sinh(x), y }),
	"tanh":  pointwise(func(_, y float64) (float64, float64) { return 1 - y*y, -2 * y * (1 - y*y) }),
	"atan":  pointwise(func(x, _ float64) (float64, float64) { return 1 / (1 + x*x), -2 * x / ((1 + x*x) * (1 + x*x)) }),
	"atanh": pointwise(func(x, _ float64) (float64, float64) { return 1 / (1 - x*x), 2 * x / ((1 - x*x) * (1 - x*x)) }),
	"asin":  inverseSlope(1, 1, -1), "acos": inverseSlope(-1, 1, -1), "asinh": inverseSlope(1, 1, 1), "acosh": inverseSlope(1, -1, 1),
	"lgamma": gammaSlope(0, 0), "lfactorial": gammaSlope(1, 0), "digamma": gammaSlope(0, 1), "trigamma": gammaSlope(0, 2),
	"gamma": exponentialOf(gammaSlope(0, 0)), "factorial": exponentialOf(gammaSlope(1, 0)),
}

func (t *tracer) unary(name string, x *tape.Node, values []float64) *tape.Node {
	if x.IsConstant() {
		return tape.Constant(values...)
	}
	first, second := slopes[name](t, x.Value, values)
	return t.Unary(x, values, first, second)
}

// apply records the function of one number that has this name in R.
func (t *tracer) apply(name string, x *tape.Node) *tape.Node {
	if x == nil {
		return nil
	}
	return t.unary(name, x, t.compute(name, x.Value))
}

func (t *tracer) log(x *tape.Node) *tape.Node { return t.apply("log", x) }

func (t *tracer) logBeta(a, b *tape.Node) *tape.Node {
	return t.Sub(t.Add(t.apply("lgamma", a), t.apply("lgamma", b)), t.apply("lgamma", t.Add(a, b)))
}

func (t *tracer) logChoose(n, k *tape.Node) *tape.Node {
	return t.Sub(t.apply("lfactorial", n), t.Add(t.apply("lfactorial", k), t.apply("lfactorial", t.Sub(n, k))))
}

func logarithm(t *tracer, result []float64) *tape.Node {
	if t.c.Has("base") {
		return t.Div(t.log(t.arg("x")), t.log(t.arg("base")))
	}
	return t.unary("log", t.arg("x"), result)
}

// known returns x without its missing elements, if the argument na.rm asks.
func (t *tracer) known(x *tape.Node) *tape.Node {
	if !t.c.Bool("na.rm") {
		return x
	}
	return t.Take(x, slices.DeleteFunc(vec.Positions(len(x.Value)), func(i int) bool { return math.IsNaN(x.Value[i]) }))
}

// pooled returns everything in the dots as one node.
func (t *tracer) pooled() *tape.Node {
	if t.c.DotCount() == 1 {
		return t.known(t.node(t.c.Dot(0)))
	}
	return t.known(t.node(vec.Concat(t.c, t.c.Dots().Values)))
}

func sumOf(t *tracer, _ []float64) *tape.Node { return t.Sum(t.pooled()) }

func (t *tracer) mean(x *tape.Node) *tape.Node { return t.Div(t.Sum(x), number(float64(len(x.Value)))) }

func meanOf(t *tracer, _ []float64) *tape.Node {
	if t.c.Has("trim") {
		return nil
	}
	return t.mean(t.known(t.arg("x")))
}

func variance(t *tracer, _ []float64) *tape.Node {
	if t.c.Arg("x").IsList() || t.c.HasFormal("y") && t.c.Has("y") {
		return nil
	}
	x := t.known(t.arg("x"))
	centred := t.Sub(x, t.mean(x))
	return t.Div(t.Sum(t.Mul(centred, centred)), number(float64(len(x.Value)-1)))
}

// product multiplies the two halves of x together until one number is left.
func (t *tracer) product(x *tape.Node) *tape.Node {
	odd := number(1)
	for n := len(x.Value); n > 1; n /= 2 {
		positions := vec.Positions(n)
		if n%2 == 1 {
			odd = t.Mul(odd, t.Take(x, positions[n-1:]))
		}
		x = t.Mul(t.Take(x, positions[:n/2]), t.Take(x, positions[n/2:n/2*2]))
	}
	return t.Mul(x, odd)
}

func productOf(t *tracer, _ []float64) *tape.Node { return t.product(t.pooled()) }

func runningProduct(t *tracer, result []float64) *tape.Node {
	x, total, elements := t.arg("x"), number(1), make([]tape.Element, len(result))
	for i := range elements {
		total = t.Mul(total, t.Take(x, []int{i}))
		elements[i] = tape.Element{Node: total}
	}
	return t.Gather(elements)
}

func differences(t *tracer, _ []float64) *tape.Node {
	x, lag := t.arg("x"), t.c.Int("lag")
	for times := t.c.Int("differences"); times > 0 && lag < len(x.Value); times-- {
		positions := vec.Positions(len(x.Value))
		x = t.Sub(t.Take(x, positions[lag:]), t.Take(x, positions[:len(positions)-lag]))
	}
	return x
}

func extreme(t *tracer, result []float64) *tape.Node {
	x := t.pooled()
	if i := slices.Index(x.Value, result[0]); i >= 0 {
		return t.Take(x, []int{i})
	}
	return tape.Constant(result...)
}

func parallelExtreme(t *tracer, result []float64) *tape.Node {
	sources := append(value.Map(t.c.Dots().Values, t.node), tape.Constant(result...))
	elements := make([]tape.Element, len(result))
	for i, x := range result {
		for _, source := range sources {
			if elements[i] = (tape.Element{Node: source, Index: i % len(source.Value)}); source.Value[elements[i].Index] == x {
				break
			}
		}
	}
	return t.Gather(elements)
}
