package car

import (
	"math"
	"slices"
	"strings"

	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var recoding = []rt.Builtin{
	{
		Name: "recode", Aliases: "Recode", Formals: "var, recodes, as.factor, as.numeric = TRUE, levels",
		Help:    "Replaces values by rules separated by semicolons.",
		Example: `car::recode(1:5, "1:2 = 'low'; else = 'high'")`,
		Fn:      recode,
	},
	{
		Name: "logit", Formals: "p, percents, adjust",
		Help:    "Returns the log odds of proportions or percentages.",
		Example: "car::logit(c(0.2, 0.5))",
		Fn:      logit,
	},
	{
		Name: "bcPower", Formals: "U, lambda",
		Help:    "Applies the Box-Cox power transformation.",
		Example: "car::bcPower(1:3, 0.5)",
		Fn: func(c *rt.Call) value.Value {
			lambda := c.Float("lambda")
			if c.Arg("lambda").Len() > 1 {
				panic(c.Unsupported("several powers"))
			}
			return vec.KeepShape(value.Floats(value.Map(c.Floats("U"), func(u float64) float64 {
				if u <= 0 {
					panic(value.Errorf("First argument must be strictly positive."))
				}
				return boxCox(u, lambda)
			})), c.Arg("U"))
		},
	},
}

func logit(c *rt.Call) value.Value {
	p, known, scale, adjust := c.Floats("p"), append(model.WithoutNA(c.Arg("p").Bare()).Floats(), 0.5), 1.0, 0.0
	if c.Has("percents") && c.Bool("percents") || !c.Has("percents") && slices.Max(known) > 1 {
		scale = 100
	}
	if slices.Min(known) < 0 || slices.Max(known) > scale {
		panic(value.Errorf("p must be in the range 0 to %g", scale))
	}
	if c.Has("adjust") {
		adjust = c.Float("adjust")
	} else if slices.Min(known) == 0 || slices.Max(known) == scale {
		adjust = 0.025
		c.Warn("proportions remapped to (0.025, 0.975)")
	}
	return vec.KeepShape(value.Floats(value.Map(p, func(x float64) float64 {
		share := 0.5 + (1-2*adjust)*(x/scale-0.5)
		return rmath.Log(share / (1 - share))
	})), c.Arg("p"))
}

// recode applies the rules from the last, so that the first to match a value wins.
func recode(c *rt.Call) value.Value {
	x, wantFactor := c.Arg("var"), c.Arg("var").IsFactor()
	if wantFactor {
		x = vec.Labels(x).Share()
	}
	env := rt.NewEnvOf(value.Named("lo", value.Float(math.Inf(-1))).With("hi", value.Float(math.Inf(1))), c.Env())
	parse := func(text string) value.Value { return c.Do("str2lang", value.Str(strings.TrimSpace(text))) }
	result := x
	for _, rule := range slices.Backward(strings.Split(c.Str("recodes"), ";")) {
		from, to, ok := strings.Cut(rule, "=")
		if strings.TrimSpace(rule) == "" {
			continue
		} else if !ok {
			panic(value.Errorf("\n  in recode term: %s", rule))
		}
		chosen := value.True
		if strings.TrimSpace(from) != "else" {
			if expr := parse(from); expr.Callee() == ":" {
				ends := expr.Call().Args
				chosen = c.Do("which", c.Do("&", c.Do(">=", x, c.Eval(ends[0], env)), c.Do("<=", x, c.Eval(ends[1], env))))
			} else {
				chosen = c.Do("%in%", x, c.Eval(expr, env))
			}
		}
		result = vec.Replace(c, vec.Target{Value: result}, []value.Value{chosen}, c.Eval(parse(to), env))
	}
	switch result.Share(); {
	case c.Has("as.factor") && c.Bool("as.factor") || !c.Has("as.factor") && wantFactor:
		if c.Has("levels") {
			return c.Do("factor", result, c.Arg("levels"))
		}
		return c.Do("factor", result)
	case result.Kind() == value.Character && c.Bool("as.numeric") && !slices.ContainsFunc(result.Strings(), func(s string) bool { _, ok := vec.ParseFloat(s); return !ok }):
		return vec.As(c, result, value.Double)
	}
	return result
}
