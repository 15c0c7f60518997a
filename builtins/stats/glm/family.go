package glm

import (
	"fmt"
	"slices"
	"strings"

	"mlr/builtins/internal/fit"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// A family's functions are closures that call .glmPart with the name of a link, variance or
// distribution. They can therefore be saved and read back, and a fit can tell them from functions
// that the user put in their place.
const partFunction = ".glmPart"

var families = []rt.Builtin{
	standard("gaussian", "identity", "constant", "normal errors"),
	standard("binomial", "logit", "mu(1-mu)", "binary outcomes and proportions"),
	standard("quasibinomial", "logit", "mu(1-mu)", "overdispersed proportions"),
	standard("poisson", "log", "mu", "counts"),
	standard("quasipoisson", "log", "mu", "overdispersed counts"),
	standard("Gamma", "inverse", "mu^2", "positive responses with a constant coefficient of variation"),
	standard("inverse.gaussian", "1/mu^2", "mu^3", "positive, strongly skewed responses"),
	{
		Name: "quasi", Formals: `link = "identity", variance = "constant"`, Flags: rt.Lazy,
		Help:    "Returns a family given by its link and variance function alone.",
		Example: `quasi(link = "log", variance = "mu")`,
		Fn: func(c *rt.Call) value.Value {
			variance := strings.ReplaceAll(strings.Trim(c.Label("variance"), `"`), " ", "")
			if _, known := fit.VarianceNamed(variance); !known {
				variance = c.Str("variance")
			}
			if _, known := fit.VarianceNamed(variance); !known {
				panic(value.Errorf(`'variance' "%s" is invalid: possible values are "mu(1-mu)", "mu", "mu^2", "mu^3" and "constant"`,
					variance))
			}
			return NewFamily(c, "quasi", LinkOf(c), value.Str(variance), value.Str(variance))
		},
	},
	{
		Name: "make.link", Formals: "link",
		Help:    "Returns the functions that make up a link.",
		Example: `make.link("logit")$linkinv(0)`,
		Fn:      func(c *rt.Call) value.Value { return namedLink(c, c.Str("link")) },
	},
	{
		Name: "power", Formals: "lambda = 1",
		Help:    "Returns a link that raises the mean to a power.",
		Example: "quasi(link = power(1 / 3))",
		Fn: func(c *rt.Call) value.Value {
			switch lambda := c.Float("lambda"); {
			case lambda <= 0:
				return namedLink(c, "log")
			case lambda == 1:
				return namedLink(c, "identity")
			default:
				return newLink(c, value.Float(lambda), "mu^"+model.Cat(c, model.Round(c, []float64{lambda}, 3)[0]))
			}
		},
	},
	{Name: partFunction, Formals: "part, of, ...", Flags: rt.Method, Help: "Computes one of the functions of a family.", Fn: computePart},
	model.Method("family.glm", "object, ...", "Returns the family of a model.",
		func(c *rt.Call) value.Value { return c.Arg("object").Field("family") }),
	model.Printer("family", "", func(c *rt.Call, x model.Fit) {
		c.Printf("\nFamily: %s \nLink function: %s \n\n", x.Text("family"), x.Text("link"))
	}),
}

// madeFamilies keeps each standard family, since a loop of fits asks for the same one again and again.
type madeFamilies struct{ byName map[[2]string]value.Value }

func standard(name, link, variance, use string) rt.Builtin {
	return rt.Builtin{
		Name: name, Formals: fmt.Sprintf("link = %q", link), Flags: rt.Lazy,
		Help: "Returns the family of generalised linear models for " + use + ".", Example: name + "()",
		Fn: func(c *rt.Call) value.Value {
			made, key := rt.State[madeFamilies](c.Interp), [2]string{name, writtenLink(c)}
			if family, ok := made.byName[key]; ok {
				return family
			}
			family := NewFamily(c, name, LinkOf(c), value.Str(variance), value.Str(name)).Share()
			if made.byName == nil {
				made.byName = map[[2]string]value.Value{}
			}
			if key[1] != "" {
				made.byName[key] = family
			}
			return family
		},
	}
}

// writtenLink returns the argument link if it is written as a link's name, with or without quotes.
func writtenLink(c *rt.Call) string {
	name := strings.Trim(c.Label("link"), `"`)
	if _, known := fit.LinkNamed(name); known {
		return name
	}
	return ""
}

// LinkOf returns the link that a Lazy builtin's argument names or is.
func LinkOf(c *rt.Call) value.Value {
	if name := writtenLink(c); name != "" {
		return namedLink(c, name)
	}
	if link := c.Arg("link"); link.Inherits("link-glm") {
		return link
	} else if link.Kind() != value.Character {
		panic(value.Errorf("link \"%s\" not available for %s family", c.Label("link"), c.Name()))
	}
	return namedLink(c, c.Str("link"))
}

func namedLink(c *rt.Call, name string) value.Value {
	if _, known := fit.LinkNamed(name); !known {
		panic(value.Errorf("‘%s’ link not recognised", name))
	}
	return newLink(c, value.Str(name), name)
}

func partCall(part string, of value.Value, args ...string) value.Value {
	return value.CallOf(partFunction, append([]value.Value{value.Str(part), of.Share()}, value.Map(args, value.Sym)...)...)
}

// addPart appends a closure that computes one part of a link or family.
func addPart(c *rt.Call, items *value.Items, part string, of value.Value, args ...string) {
	formals := value.Items{Values: slices.Repeat([]value.Value{value.Missing}, len(args)), Names: args}
	items.Add(part, rt.NewClosure(formals, partCall(part, of, args...), c.Package("stats")))
}

func newLink(c *rt.Call, of value.Value, name string) value.Value {
	var link value.Items
	addPart(c, &link, "linkfun", of, "mu")
	for _, part := range []string{"linkinv", "mu.eta", "valideta"} {
		addPart(c, &link, part, of, "eta")
	}
	return link.With("name", value.Str(name)).List().WithClass("link-glm")
}

// NewFamily returns R's family object. The variance is a name that quasi knows, and the
// distribution a family's name or again the variance; for the negative binomial both are theta.
func NewFamily(c *rt.Call, name string, link, variance, distribution value.Value) value.Value {
	parts := model.Fit{Value: link}
	family := value.Named("family", value.Str(name)).With("link", link.Field("name")).Join(parts.Pick("linkfun", "linkinv"))
	addPart(c, &family, "variance", variance, "mu")
	addPart(c, &family, "dev.resids", variance, "y", "mu", "wt")
	addPart(c, &family, "aic", distribution, "y", "n", "mu", "wt", "dev")
	family = family.Join(parts.Pick("mu.eta")).With("initialize",
		value.ListOfKind(value.Expression, []value.Value{partCall("initialize", distribution)}))
	addPart(c, &family, "validmu", variance, "mu")
	family = family.Join(parts.Pick("valideta"))
	if name == "quasi" {
		family.Add("varfun", variance)
	} else if name != "gaussian" && !strings.HasPrefix(name, "quasi") {
		addPart(c, &family, "simulate", distribution, "object", "nsim")
	}
	if strings.HasPrefix(name, "Negative Binomial") { // MASS's family says nothing of its dispersion
		return family.List().WithClass("family")
	}
	dispersion := value.NAFloat
	if name == "binomial" || name == "poisson" {
		dispersion = 1
	}
	return family.With("dispersion", value.Float(dispersion)).List().WithClass("family")
}

func linkFor(of value.Value) fit.Link {
	if of.IsNumber() {
		return fit.PowerLink(model.Number(of))
	}
	link, known := fit.LinkNamed(strings.Join(of.Strings(), ""))
	if !known {
		panic(rt.Invalid("of"))
	}
	return link
}

func varianceFor(of value.Value) fit.Variance {
	if of.IsNumber() {
		return fit.NegativeBinomial(model.Number(of))
	}
	variance, known := fit.VarianceNamed(strings.Join(of.Strings(), ""))
	if !known {
		panic(rt.Invalid("of"))
	}
	return variance
}

func computePart(c *rt.Call) value.Value {
	of, args := c.Arg("of"), append(c.Dots().Values, value.Null, value.Null, value.Null, value.Null, value.Null)
	numbers := func(i int) []float64 { return vec.Floats(c, vec.Recycle(args[i], args[0].Len())) }
	mapped := func(f fit.Mapping) value.Value { return value.Floats(f.Of(numbers(0))).WithAttrsOf(args[0]) }
	switch c.Str("part") {
	case "linkfun":
		return mapped(linkFor(of).Forward)
	case "linkinv":
		return mapped(linkFor(of).Inverse)
	case "mu.eta":
		return mapped(linkFor(of).Slope)
	case "valideta":
		return value.Bool(linkFor(of).Valid(numbers(0)))
	case "variance":
		return mapped(varianceFor(of).Of)
	case "validmu":
		return value.Bool(varianceFor(of).Valid(numbers(0)))
	case "dev.resids":
		return mapped(func(dst, y []float64) { varianceFor(of).Deviance(dst, y, numbers(1), numbers(2)) })
	case "aic":
		deviance := model.Number(args[4])
		if rt.NameOf(of) == "binomial" { // R's does not read the deviance given
			parts := make([]float64, len(numbers(0)))
			varianceFor(value.Str("mu(1-mu)")).Deviance(parts, numbers(0), numbers(2), numbers(3))
			deviance = rmath.Sum(parts)
		}
		return value.Float(minusTwiceLogLik(c, of, &response{y: numbers(0), trials: numbers(1), weights: numbers(3)}, numbers(2), deviance))
	case "simulate":
		return draw(c, of, model.Fit{Value: args[0]}, int(model.Number(args[1])))
	}
	env := c.Env()
	y, _ := env.Lookup("y")
	weights, _ := env.Lookup("weights")
	r := prepare(c, of, y, weights.Floats())
	for name, x := range map[string][]float64{"y": r.y, "weights": r.weights, "n": r.trials, "mustart": r.start} {
		env.Set(name, value.Nums(x...))
	}
	return value.Null
}

// own returns what an expression built by partCall is about, or NULL for any other expression.
func own(expr value.Value, part string) value.Value {
	if expr.Callee() == partFunction && expr.Len() >= 3 && vec.Identical(expr.Call().Args[0], value.Str(part)) {
		return expr.Call().Args[1]
	}
	return value.Null
}

// Family is R's family object with its functions in a form that Go can call.
type Family struct {
	fit.Family
	model.Fit
	c *rt.Call
}

// FamilyOf reads a family, given as an object, a function or a function's name.
func FamilyOf(c *rt.Call, v value.Value) *Family {
	if v.Kind() == value.Character {
		v = c.Do("match.fun", v)
	}
	if v.IsFunction() {
		v = c.Invoke(v)
	}
	f := &Family{Fit: model.Fit{Value: v}, c: c}
	if f.Name() == "" {
		panic(value.Errorf("'family' not recognized"))
	}
	f.Link = fit.Link{
		Forward: f.mapping("linkfun", func(of value.Value) fit.Mapping { return linkFor(of).Forward }),
		Inverse: f.mapping("linkinv", func(of value.Value) fit.Mapping { return linkFor(of).Inverse }),
		Slope:   f.mapping("mu.eta", func(of value.Value) fit.Mapping { return linkFor(of).Slope }),
		Valid:   f.check("valideta", func(of value.Value) func([]float64) bool { return linkFor(of).Valid }),
	}
	f.Variance = fit.Variance{
		Of:       f.mapping("variance", func(of value.Value) fit.Mapping { return varianceFor(of).Of }),
		Valid:    f.check("validmu", func(of value.Value) func([]float64) bool { return varianceFor(of).Valid }),
		Deviance: func(dst, y, mu, weights []float64) { copy(dst, f.invoke("dev.resids", y, mu, weights)) },
	}
	if of := f.own("dev.resids"); !of.IsNull() {
		f.Variance.Deviance = varianceFor(of).Deviance
	}
	return f
}

// Name returns the family's name.
func (f *Family) Name() string { return f.Text("family") }

// own returns what one of the family's functions is about, or NULL if it is not mlr's.
func (f *Family) own(part string) value.Value {
	var of value.Value
	if fn := f.Field(part); fn.Kind() == value.Closure {
		of = own(fn.Function().Body(), part)
	}
	f.CallsR = f.CallsR || of.IsNull()
	return of
}

func (f *Family) invoke(part string, args ...[]float64) []float64 {
	if !f.Field(part).IsFunction() {
		panic(value.Errorf("'family' argument seems not to be a valid family object"))
	}
	result := f.c.Invoke(f.Field(part), value.Map(args, func(x []float64) value.Value { return value.Nums(x...) })...)
	return vec.Floats(f.c, vec.Recycle(result, len(args[0])))
}

func (f *Family) mapping(part string, native func(of value.Value) fit.Mapping) fit.Mapping {
	if of := f.own(part); !of.IsNull() {
		return native(of)
	}
	return func(dst, x []float64) { copy(dst, f.invoke(part, x)) }
}

func (f *Family) check(part string, native func(of value.Value) func([]float64) bool) func([]float64) bool {
	if of := f.own(part); !of.IsNull() {
		return native(of)
	}
	return func(x []float64) bool { return f.Field(part).IsNull() || !slices.Contains(f.invoke(part, x), 0) }
}

// Deviances returns each observation's part of the deviance.
func (f *Family) Deviances(y, mu, weights []float64) []float64 {
	if len(y) != len(mu) || len(weights) != len(mu) {
		panic(value.Errorf("the model does not hold its response and weights"))
	}
	out := make([]float64, len(y))
	f.Variance.Deviance(out, y, mu, weights)
	return out
}

// FixedDispersion returns the dispersion if the family fixes it, and otherwise NA.
func (f *Family) FixedDispersion() float64 {
	if f.Field("dispersion").IsNull() && (f.Name() == "binomial" || f.Name() == "poisson") {
		return 1
	}
	return f.Number("dispersion")
}
