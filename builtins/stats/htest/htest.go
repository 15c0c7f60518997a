// Package htest has R's classical hypothesis tests, which share one kind of result and its printer.
package htest

import (
	"math"
	"slices"
	"strings"

	"mlr/builtins/internal/dist"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/moments"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Module is this part of R's stats package.
var Module = rt.Module{Package: "stats", Builtins: [][]rt.Builtin{
	printers, normalTests, formulaMethods, groupTests, wilcoxonTests, correlationTests, fitTests,
	tableTests, exactTests, stratifiedTests, proportionTests, pairwiseTests, powerTests, scaleTests,
}, Data: []rt.Datum{adjustmentNames}}

const alternativeFormal = `alternative = c("two.sided", "less", "greater")`

// An alternative is the direction in which a test looks for a departure.
type alternative string

const (
	twoSided alternative = "two.sided"
	less     alternative = "less"
	greater  alternative = "greater"
)

func readAlternative(c *rt.Call) alternative {
	if !c.Has("alternative") {
		return twoSided
	}
	return alternative(c.Choice("alternative", string(twoSided), string(less), string(greater)))
}

func (a alternative) value() value.Value { return value.Str(string(a)) }

// pValue combines the chances of a statistic at most and at least as large as the one seen.
func (a alternative) pValue(below, above float64) float64 {
	switch a {
	case less:
		return below
	case greater:
		return above
	default:
		return min(2*min(below, above), 1)
	}
}

// symmetricP is pValue for a statistic whose distribution is symmetric about zero.
func (a alternative) symmetricP(x float64, cdf func(float64) float64) float64 {
	switch a {
	case less:
		return cdf(x)
	case greater:
		return cdf(-x)
	default:
		return 2 * cdf(-math.Abs(x))
	}
}

func normalCDF(z float64) float64 { return dist.PNorm(z, 0, 1, dist.Lower) }

func studentCDF(df float64) func(float64) float64 {
	return func(t float64) float64 { return dist.PT(t, df, dist.Lower) }
}

// normalAbove returns the normal quantile that has the chance p above it.
func normalAbove(p float64) float64 { return dist.QNorm(p, 0, 1, dist.Upper) }

// An interval describes how to find confidence limits.
type interval struct {
	lowest, highest float64 // the range of the parameter
	// limit returns the lower (side -1) or upper (side 1) limit that has the chance alpha beyond it.
	limit func(alpha, side float64) float64
}

// normalInterval is back(centre ± z * se).
func normalInterval(centre, se float64, back func(float64) float64) interval {
	return interval{back(math.Inf(-1)), back(math.Inf(1)), func(alpha, side float64) float64 { return back(centre + side*normalAbove(alpha)*se) }}
}

func (in interval) at(level float64, a alternative) value.Value {
	limits, alpha := []float64{in.lowest, in.highest}, 1-level
	if a == twoSided {
		alpha /= 2
	}
	if a != less {
		limits[0] = in.limit(alpha, -1)
	}
	if a != greater {
		limits[1] = in.limit(alpha, 1)
	}
	return value.Floats(limits).WithAttr("conf.level", value.Float(level))
}

func readLevel(c *rt.Call) float64 {
	if v := c.Arg("conf.level"); v.Len() == 1 && v.IsNumber() {
		level := v.FloatAt(0)
		if level > 0 && level < 1 || (level == 0 || level == 1) && slices.Contains([]string{"t.test", "cor.test", "poisson.test"}, c.Generic()) {
			return level
		}
	}
	panic(value.Errorf("'conf.level' must be a single number between 0 and 1"))
}

func readNumber(c *rt.Call, name string) float64 {
	if x := c.Arg(name); x.Len() == 1 && x.IsNumber() && !x.IsNAAt(0) {
		return x.FloatAt(0)
	}
	panic(value.Errorf("'%s' must be a single number", name))
}

// readExact reads an argument exact that is NULL, to leave the choice to the test, or a logical.
func readExact(c *rt.Call, otherwise bool) bool {
	if c.Arg("exact").IsNull() {
		return otherwise
	}
	return c.Bool("exact")
}

// numbers returns an argument that must be numeric. A numeric data frame gives all its cells.
func numbers(c *rt.Call, name string) []float64 {
	x := c.Arg(name)
	if frame.Is(x) {
		x = c.Do("as.matrix", x)
	}
	if !x.IsNumber() && !x.IsNull() || x.IsFactor() {
		panic(value.Errorf("'%s' must be numeric", name))
	}
	return x.Floats()
}

// isNumeric is R's is.numeric, which a logical vector fails.
func isNumeric(x value.Value) bool { return x.IsNumber() && !x.IsFactor() && x.Kind() != value.Logical }

// pairs returns the complete pairs in the arguments x and y.
func pairs(c *rt.Call) (x, y []float64) {
	if x, y = numbers(c, "x"), numbers(c, "y"); len(x) != len(y) {
		panic(value.Errorf("'x' and 'y' must have the same length"))
	}
	return moments.CompletePairs(x, y)
}

func differences(x, y []float64) []float64 {
	return vec.Zip(make([]float64, len(x)), x, y, func(a, b float64) float64 { return a - b })
}

func finiteOnly(x []float64) []float64 {
	return slices.DeleteFunc(slices.Clone(x), func(v float64) bool { return !value.IsFinite(v) })
}

// dataName joins the text of those of the arguments that were given.
func dataName(c *rt.Call, formals ...string) value.Value {
	var labels []string
	for _, formal := range formals {
		if c.Has(formal) && !c.Arg(formal).IsNull() {
			labels = append(labels, c.Label(formal))
		}
	}
	return value.Str(strings.Join(labels, " and "))
}

func named(name string, x float64) value.Value { return value.Float(x).WithNames([]string{name}) }

// outcome starts a result with its three leading components.
func outcome(statistic, parameter value.Value, p float64) value.Items {
	const room = 10
	items := value.Items{Values: make([]value.Value, 0, room), Names: make([]string, 0, room)}
	return items.With("statistic", statistic).With("parameter", parameter).With("p.value", value.Float(p))
}

func chisqOutcome(name string, statistic float64, df value.Value) value.Items {
	return outcome(named(name, statistic), df.WithNames([]string{"df"}), dist.PChisq(statistic, df.FloatAt(0), dist.Upper))
}

// finish ends a result with its method and the name of its data.
func finish(items value.Items, method string, data value.Value) value.Value {
	return result(items.With("method", value.Str(method)).With("data.name", data))
}

func result(items value.Items) value.Value { return items.List().WithClass("htest") }

func pick[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}

func sign(x float64) float64 { return pick(x == 0, 0, math.Copysign(1, x)) }
