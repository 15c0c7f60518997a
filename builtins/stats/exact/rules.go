package exact

import (
	"maps"
	"math"
	"slices"
	"strings"
	"sync"

	"mlr/builtins/internal/tape"
	rt "mlr/runtime"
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
	tapply ave split unsplit replicate simplify2array sweep with within eval evalq local identity invisible suppressWarnings
	suppressMessages try tryCatch withCallingHandlers Recall NextMethod match.arg match.fun stopifnot get list2env modifyList
	is.null is.numeric is.double is.list is.function is.matrix is.vector is.character inherits missing %||% Vectorize`)

// observers look at numbers, and give results that stay the same when those change a little.
var observers = nameSet(`== != < > <= >= & | ! is.na is.nan is.finite is.infinite anyNA floor ceiling trunc sign %/%
	which.max which.min order rank as.logical as.integer all.equal identical isSymmetric findInterval cut
	print cat message warning stop paste paste0 format sprintf formatC str`)

// rule returns the node for the result of the running builtin, or nil if it cannot differentiate
// this call. It is given the builtin's numbers, unless the call can wait (see deferredModel).
type rule func(t *tracer, result []float64) *tape.Node

var rules = sync.OnceValue(func() map[string]rule {
	all := map[string]rule{
		"log": logarithm, "sum": sumOf, "mean": meanOf, "prod": productOf, "var": variance, "cumprod": runningProduct,
		"sd":            func(t *tracer, _ []float64) *tape.Node { return t.apply("sqrt", variance(t, nil)) },
		"cumsum":        func(t *tracer, _ []float64) *tape.Node { return t.RunningSum(t.arg("x")) },
		"weighted.mean": weightedMean, "filter": recursiveFilter,
		"diff": differences, "min": extreme, "max": extreme, "pmin": parallelExtreme, "pmax": parallelExtreme,
		"lbeta":   func(t *tracer, _ []float64) *tape.Node { return t.logBeta(t.arg("a"), t.arg("b")) },
		"beta":    func(t *tracer, _ []float64) *tape.Node { return t.apply("exp", t.logBeta(t.arg("a"), t.arg("b"))) },
		"lchoose": func(t *tracer, _ []float64) *tape.Node { return t.logChoose(t.arg("n"), t.arg("k")) },
		"choose":  func(t *tracer, _ []float64) *tape.Node { return t.apply("exp", t.logChoose(t.arg("n"), t.arg("k"))) },
	}
	for op := vec.Add; op <= vec.Mod; op++ {
		all[op.String()] = func(t *tracer, _ []float64) *tape.Node {
			if !t.c.Has("e2") {
				return t.Binary(op, number(0), t.arg("e1"))
			}
			return t.Binary(op, t.arg("e1"), t.arg("e2"))
		}
	}
	for name := range slopes {
		if all[name] == nil {
			all[name] = func(t *tracer, _ []float64) *tape.Node { return t.apply(name, t.arg("x")) }
		}
	}
	maps.Copy(all, matrixRules)
	addDistributionRules(all)
	return all
})

func number(x float64) *tape.Node { return tape.Constant(x) }

func (t *tracer) arg(name string) *tape.Node { return t.node(t.c.Arg(name)) }

func (t *tracer) log(x *tape.Node) *tape.Node { return t.apply("log", x) }

func (t *tracer) logBeta(a, b *tape.Node) *tape.Node {
	return t.Sub(t.Add(t.apply("lgamma", a), t.apply("lgamma", b)), t.apply("lgamma", t.Add(a, b)))
}

func (t *tracer) logChoose(n, k *tape.Node) *tape.Node {
	return t.Sub(t.apply("lfactorial", n), t.Add(t.apply("lfactorial", k), t.apply("lfactorial", t.Sub(n, k))))
}

func logarithm(t *tracer, _ []float64) *tape.Node {
	if t.c.Has("base") {
		return t.Div(t.log(t.arg("x")), t.log(t.arg("base")))
	}
	return t.log(t.arg("x"))
}

// known returns x without its missing elements, if the argument na.rm asks.
func (t *tracer) known(x *tape.Node) *tape.Node {
	if !t.c.Bool("na.rm") {
		return x
	}
	return t.Take(x, slices.DeleteFunc(vec.Positions(x.Len()), func(i int) bool { return math.IsNaN(x.Values()[i]) }))
}

// pooled returns everything in the dots as one node.
func (t *tracer) pooled() *tape.Node {
	if t.c.DotCount() == 1 {
		return t.known(t.node(t.c.Dot(0)))
	}
	return t.known(t.node(vec.Concat(t.c, t.c.Dots().Values)))
}

func sumOf(t *tracer, _ []float64) *tape.Node { return t.Sum(t.pooled()) }

func (t *tracer) mean(x *tape.Node) *tape.Node { return t.Div(t.Sum(x), number(float64(x.Len()))) }

func meanOf(t *tracer, _ []float64) *tape.Node {
	if t.c.Has("trim") {
		return nil
	}
	return t.mean(t.known(t.arg("x")))
}

func weightedMean(t *tracer, _ []float64) *tape.Node {
	if !t.c.Has("w") || t.c.Bool("na.rm") {
		return nil
	}
	w := t.arg("w")
	return t.Div(t.Sum(t.Mul(t.arg("x"), w)), t.Sum(w))
}

// recursiveFilter follows the autoregression of one series, as in moving-average and GARCH models.
func recursiveFilter(t *tracer, result []float64) *tape.Node {
	if !t.c.HasFormal("init") || !strings.HasPrefix(rt.NameOf(t.c.Arg("method")), "r") || t.c.Arg("x").IsMatrix() {
		return nil
	}
	x, weights := t.arg("x"), t.arg("filter")
	past := slices.Repeat([]*tape.Node{number(0)}, weights.Len()) // the latest first
	if !t.c.Opt("init").IsNull() {
		init := t.arg("init")
		past = value.Map(vec.Positions(len(past)), func(j int) *tape.Node { return t.Single(tape.Element{Node: init, Index: j}) })
	}
	var series tape.Selection
	for i := range result {
		next := t.Slice(x, i, i+1)
		for j, earlier := range past {
			next = t.Add(next, t.Mul(t.Single(tape.Element{Node: weights, Index: j}), earlier))
		}
		copy(past[1:], past)
		past[0] = next
		series.Add(tape.Element{Node: next}, 1)
	}
	return t.Gather(&series)
}

func variance(t *tracer, _ []float64) *tape.Node {
	if t.c.Arg("x").IsList() || t.c.HasFormal("y") && t.c.Has("y") {
		return nil
	}
	x := t.known(t.arg("x"))
	centred := t.Sub(x, t.mean(x))
	return t.Div(t.Sum(t.Mul(centred, centred)), number(float64(x.Len()-1)))
}

// product multiplies the two halves of x together until one number is left.
func (t *tracer) product(x *tape.Node) *tape.Node {
	odd := number(1)
	for n := x.Len(); n > 1; n /= 2 {
		if n%2 == 1 {
			odd = t.Mul(odd, t.Slice(x, n-1, n))
		}
		x = t.Mul(t.Slice(x, 0, n/2), t.Slice(x, n/2, n/2*2))
	}
	return t.Mul(x, odd)
}

func productOf(t *tracer, _ []float64) *tape.Node { return t.product(t.pooled()) }

func runningProduct(t *tracer, result []float64) *tape.Node {
	x, total, totals := t.arg("x"), number(1), &tape.Selection{}
	for i := range result {
		total = t.Mul(total, t.Slice(x, i, i+1))
		totals.Add(tape.Element{Node: total}, 1)
	}
	return t.Gather(totals)
}

func differences(t *tracer, _ []float64) *tape.Node {
	x, lag := t.arg("x"), t.c.Int("lag")
	for times := t.c.Int("differences"); times > 0 && lag < x.Len(); times-- {
		x = t.Sub(t.Slice(x, lag, x.Len()), t.Slice(x, 0, x.Len()-lag))
	}
	return x
}

func extreme(t *tracer, result []float64) *tape.Node {
	x := t.pooled()
	if i := slices.Index(x.Values(), result[0]); i >= 0 {
		return t.Take(x, []int{i})
	}
	return tape.Constant(result...)
}

func parallelExtreme(t *tracer, result []float64) *tape.Node {
	chosen := tape.Constant(result...)
	for _, source := range slices.Backward(value.Map(t.c.Dots().Values, t.node)) {
		isChosen := vec.Zip(make([]float64, len(result)), source.Values(), result, func(x, y float64) float64 { return indicator(x == y) })
		chosen = t.Choose(isChosen, source, chosen)
	}
	return chosen
}

// indicator is 1 or 0, without a branch.
func indicator(condition bool) float64 {
	whole := 0
	if condition {
		whole = 1
	}
	return float64(whole)
}
