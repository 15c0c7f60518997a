package htest

import (
	"math"
	"slices"
	"strings"

	"mlr/builtins/internal/dist"
	"mlr/builtins/internal/minimize"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

const powerOptions = `alternative = c("two.sided", "one.sided"), strict = FALSE, tol = .Machine$double.eps^0.25`

var powerTests = []rt.Builtin{
	{
		Name:    "power.t.test",
		Formals: `n = NULL, delta = NULL, sd = 1, sig.level = 0.05, power = NULL, type = c("two.sample", "one.sample", "paired"), ` + powerOptions,
		Help:    "Finds the power of a t test, or whichever of its settings is NULL.",
		Example: "power.t.test(delta = 4, sd = 7, power = 0.8)",
		Fn:      powerOfT,
	},
	{
		Name: "power.prop.test", Formals: "n = NULL, p1 = NULL, p2 = NULL, sig.level = 0.05, power = NULL, " + powerOptions,
		Help:    "Finds the power to compare two proportions, or whichever of its settings is NULL.",
		Example: "power.prop.test(p1 = 0.15, p2 = 0.22, power = 0.9)",
		Fn:      powerOfProportions,
	},
	{
		Name: "power.anova.test", Formals: "groups = NULL, n = NULL, between.var = NULL, within.var = NULL, sig.level = 0.05, power = NULL",
		Help:    "Finds the power of a balanced one-way analysis of variance, or whichever of its settings is NULL.",
		Example: "power.anova.test(groups = 4, n = 5, between.var = 1, within.var = 3)",
		Fn:      powerOfAnova,
	},
}

// A design relates settings, by name, to the power of a test.
type design struct {
	settings []string // ending with sig.level and power
	power    func(s map[string]float64) float64
	// search returns the range in which to look for a setting other than the level and the power.
	search func(unknown string, s map[string]float64) (from, to float64)
}

// solve returns the settings with the one that is NULL worked out. The others may be vectors.
func (d design) solve(c *rt.Call) (out value.Items) {
	unknown := slices.DeleteFunc(slices.Clone(d.settings), func(name string) bool { return !c.Arg(name).IsNull() })
	if last := len(d.settings) - 2; len(unknown) != 1 {
		panic(value.Errorf("exactly one of '%s', 'power', and 'sig.level' must be NULL", strings.Join(d.settings[:last], "', '")))
	}
	answers := make([]float64, slices.Max(value.Map(d.settings, func(name string) int { return c.Arg(name).Len() })))
	for i := range answers {
		s := map[string]float64{}
		for _, name := range d.settings {
			if x := c.Floats(name); len(x) > 0 {
				s[name] = x[i%len(x)]
			}
		}
		answers[i] = d.solveOne(c, unknown[0], s)
	}
	for _, name := range d.settings {
		out.Add(name, pick(name == unknown[0], value.Floats(answers), c.Arg(name)))
	}
	return out
}

func (d design) solveOne(c *rt.Call, unknown string, s map[string]float64) float64 {
	for _, name := range []string{"sig.level", "power"} {
		if !(s[name] >= 0 && s[name] <= 1) {
			panic(value.Errorf("'%s' must be numeric in [0, 1]", name))
		}
	}
	if unknown == "power" {
		return d.power(s)
	}
	b := minimize.Bracket{X: [2]float64{1e-10, 1 - 1e-10}, F: func(x float64) float64 {
		s[unknown] = x
		return d.power(s) - s["power"]
	}}
	if unknown != "sig.level" {
		b.X[0], b.X[1] = d.search(unknown, s)
	}
	b.Y = [2]float64{b.F(b.X[0]), b.F(b.X[1])}
	if b.WidenMonotone(sign(b.Y[1]-b.Y[0]), 1000); !b.HoldsRoot() {
		panic(value.Errorf("no value of '%s' gives that power", unknown))
	}
	tolerance := rootTolerance
	if c.HasFormal("tol") {
		tolerance = c.Float("tol")
	}
	return minimize.Root(b.F, b.X[0], b.X[1], b.Y[0], b.Y[1], tolerance, 1000).X
}

func powerResult(items value.Items, note value.Value, method string) value.Value {
	return items.With("note", note).With("method", value.Str(method+" power calculation")).List().WithClass("power.htest")
}

// readSides returns the number of tails of the test, and whether both count towards its power.
func readSides(c *rt.Call) (sides float64, both bool) {
	two := c.Choice("alternative") == "two.sided"
	return pick(two, 2.0, 1), two && c.Bool("strict")
}

func powerOfT(c *rt.Call) value.Value {
	kind := c.Choice("type")
	sides, both := readSides(c)
	samples := pick(kind == "two.sample", 2.0, 1)
	out := design{
		settings: []string{"n", "delta", "sd", "sig.level", "power"},
		power: func(s map[string]float64) float64 {
			df, delta := max(1e-7, s["n"]-1)*samples, pick(sides == 2, math.Abs(s["delta"]), s["delta"])
			critical, ncp := dist.QT(s["sig.level"]/sides, df, dist.Upper), math.Sqrt(s["n"]/samples)*delta/s["sd"]
			// The second test finds a power of 1 to the last place, which a search for n meets at once.
			if math.Abs(ncp) > 1000 || df >= 100 && ncp > 9+2*math.Abs(critical) {
				return normalCDF(ncp - critical)
			}
			power := dist.PNoncentralT(critical, df, ncp, dist.Upper)
			if both {
				power += dist.PNoncentralT(-critical, df, ncp, dist.Lower)
			}
			return power
		},
		search: func(unknown string, s map[string]float64) (from, to float64) {
			size := math.Abs(s["delta"] + s["sd"]) // the unknown one is absent
			return pick(unknown == "n", 2, size*1e-7), pick(unknown == "n", 1e7, size*1e7)
		},
	}.solve(c)
	if sides == 2 {
		out.Values[1] = c.Do("abs", out.Values[1])
	}
	out.Add("alternative", value.Str(c.Choice("alternative")))
	switch kind {
	case "one.sample":
		return powerResult(out, value.Null, "One-sample t test")
	case "paired":
		return powerResult(out, value.Str("n is number of *pairs*, sd is std.dev. of *differences* within pairs"), "Paired t test")
	}
	return powerResult(out, value.Str("n is number in *each* group"), "Two-sample t test")
}

func powerOfProportions(c *rt.Call) value.Value {
	sides, both := readSides(c)
	out := design{
		settings: []string{"n", "p1", "p2", "sig.level", "power"},
		power: func(s map[string]float64) float64 {
			p, q := s["p1"], s["p2"]
			gap, sd := math.Sqrt(s["n"])*math.Abs(p-q), math.Sqrt(p*(1-p)+q*(1-q))
			critical := normalAbove(s["sig.level"]/sides) * math.Sqrt((p+q)*(1-(p+q)/2))
			return normalCDF((gap-critical)/sd) + pick(both, normalCDF((-gap-critical)/sd), 0)
		},
		search: func(unknown string, s map[string]float64) (from, to float64) {
			if unknown == "n" {
				return 1, 1e7
			}
			return s["p1"], pick(unknown == "p1", s["p2"], 1)
		},
	}.solve(c)
	return powerResult(out.With("alternative", value.Str(c.Choice("alternative"))), value.Str("n is number in *each* group"), "Two-sample comparison of proportions")
}

func powerOfAnova(c *rt.Call) value.Value {
	out := design{
		settings: []string{"groups", "n", "between.var", "within.var", "sig.level", "power"},
		power: func(s map[string]float64) float64 {
			df1, df2 := s["groups"]-1, (s["n"]-1)*s["groups"]
			ncp := min(df1*s["n"]*s["between.var"]/s["within.var"], 1e6)
			return dist.PNoncentralF(dist.QF(s["sig.level"], df1, df2, dist.Upper), df1, df2, ncp, dist.Upper)
		},
		search: func(unknown string, s map[string]float64) (from, to float64) {
			if unknown == "groups" || unknown == "n" {
				return 2, pick(unknown == "n", 1e5, 100)
			}
			size := s["between.var"] + s["within.var"] // the unknown one is absent
			return size * 1e-7, size * 1e7
		},
	}.solve(c)
	return powerResult(out, value.Str("n is number in each group"), "Balanced one-way analysis of variance")
}
