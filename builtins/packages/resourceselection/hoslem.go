// Package resourceselection has the Hosmer-Lemeshow test of R's ResourceSelection package.
package resourceselection

import (
	"math"
	"slices"

	"mlr/builtins/internal/dist"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/moments"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

// Module is the ResourceSelection package.
var Module = rt.Module{Package: "ResourceSelection", Builtins: [][]rt.Builtin{{{
	Name: "hoslem.test", Formals: "x, y, g = 10",
	Help:    "Tests the fit of a logistic regression by comparing outcomes with fitted probabilities in groups.",
	Example: "hoslem.test(rep(0:1, 20), seq(0.3, 0.7, length.out = 40), g = 4)",
	Fn:      hosmerLemeshow,
}}}}

// readOutcomes refuses what would give a statistic that means nothing.
func readOutcomes(c *rt.Call) (outcomes, chances []float64) {
	if c.Arg("x").IsFactor() {
		panic(value.Errorf("the outcomes 'x' are a factor, and must be 0 and 1").
			WithHint("Compare the factor with the level that counts as success, or use fit$y."))
	}
	outcomes, chances = c.Floats("x"), c.Floats("y")
	switch {
	case len(outcomes) != len(chances) || len(outcomes) == 0:
		panic(value.Errorf("there are %d outcomes and %d fitted probabilities", len(outcomes), len(chances)).
			WithHint("A model leaves out rows with missing values. Use hoslem.test(fit$y, fitted(fit))."))
	case rmath.HasNaN(outcomes) || rmath.HasNaN(chances):
		panic(value.Errorf("the outcomes and fitted probabilities must have no missing values"))
	case slices.ContainsFunc(outcomes, func(x float64) bool { return x != 0 && x != 1 }):
		panic(value.Errorf("the outcomes 'x' must be 0 and 1").WithHint("The outcomes come first, and then the fitted probabilities."))
	case slices.Min(chances) < 0 || slices.Max(chances) > 1:
		panic(value.Errorf("'y' must be probabilities, such as predict(fit, type = \"response\") gives"))
	}
	return outcomes, chances
}

// riskGroups cuts the probabilities at their quantiles.
func riskGroups(c *rt.Call, chances []float64) value.Value {
	wanted := c.Int("g")
	if wanted < 2 {
		panic(value.Errorf("Argument g must be at least 2."))
	}
	breaks := slices.Compact(moments.Quantiles(slices.Clone(chances), moments.Grid(0, 1, wanted+1), moments.DefaultType))
	groups := value.Null
	if len(breaks) > 1 {
		groups = frame.DropLevels(c.DoWith("cut", value.Of(value.Nums(chances...), value.Floats(breaks)).With("include.lowest", value.True)))
	}
	if count := len(frame.Levels(groups)); count < 3 {
		panic(value.Errorf("the test needs at least three groups, and there are %d", count))
	} else if count < wanted {
		c.Warn("The data did not allow for the requested number of bins.")
	}
	return groups
}

// hosmerLemeshow is the test of Hosmer and Lemeshow (1980).
func hosmerLemeshow(c *rt.Call) value.Value {
	outcomes, chances := readOutcomes(c)
	groups := riskGroups(c, chances)
	levels := frame.Levels(groups)
	tally := func(x []float64, names ...string) value.Value {
		sums := make([]float64, 2*len(levels))
		for i, code := range groups.Ints() {
			sums[code-1] += 1 - x[i]
			sums[int(code-1)+len(levels)] += x[i]
		}
		labels := value.Named("cutyhat", value.Strs(levels...)).With("", value.Strings(names)).List()
		return value.Floats(sums).WithDim(len(levels), 2).WithAttr("dimnames", labels).WithClass("xtabs", "table")
	}
	observed, expected, statistic := tally(outcomes, "y0", "y1"), tally(chances, "yhat0", "yhat1"), 0.0
	for k, e := range expected.Floats() {
		statistic += math.Pow(observed.FloatAt(k)-e, 2) / e
	}
	df := float64(len(levels) - 2)
	return value.Named("statistic", value.Float(statistic).WithNames([]string{"X-squared"})).
		With("parameter", value.Float(df).WithNames([]string{"df"})).With("p.value", value.Float(dist.PChisq(statistic, df, dist.Upper))).
		With("method", value.Str("Hosmer and Lemeshow goodness of fit (GOF) test")).With("data.name", value.Str(c.Label("x")+", "+c.Label("y"))).
		With("observed", observed).With("expected", expected).List().WithClass("htest")
}
