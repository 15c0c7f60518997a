package formula

import (
	"math"
	"slices"
	"strconv"

	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/linalg"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var contrastFunctions = []rt.Builtin{
	scheme("contr.treatment", "n, base = 1", "Returns contrasts that compare each level with a baseline.",
		func(c *rt.Call, levels []string) value.Value {
			return treatment(levels, c.Int("base")-1)
		}),
	scheme("contr.SAS", "n", "Returns contrasts that compare each level with the last.", func(_ *rt.Call, levels []string) value.Value {
		return treatment(levels, len(levels)-1)
	}),
	scheme("contr.sum", "n", "Returns contrasts whose effects sum to zero.", func(_ *rt.Call, levels []string) value.Value {
		m := linalg.Identity(len(levels), len(levels)-1)
		for j := range m.Cols {
			m.Set(m.Cols, j, -1)
		}
		return m.Value(levels, nil)
	}),
	scheme("contr.helmert", "n", "Returns contrasts that compare each level with those before it.",
		func(_ *rt.Call, levels []string) value.Value {
			m := linalg.New(len(levels), len(levels)-1)
			for j := range m.Cols {
				copy(m.Col(j), append(fit.Repeat(-1, j+1), float64(j+1)))
			}
			return m.Value(levels, nil)
		}),
	scheme("contr.poly", "n, scores", "Returns orthogonal polynomial contrasts.", polynomial),
	{
		Name: "contrasts", Formals: "x, contrasts = TRUE, sparse = FALSE", Unsupported: "sparse",
		Help:    "Returns the matrix that codes a factor in a model.",
		Example: "contrasts(iris$Species)",
		Fn: func(c *rt.Call) value.Value {
			x := contrastable(c, c.Arg("x"))
			if !c.Bool("contrasts") {
				return indicators(frame.Levels(x))
			}
			return contrastsOf(c, x, schemeOf(c, x))
		},
	},
	{
		Name: "contrasts<-", Formals: "x, how.many = NULL, value",
		Help:    "Sets the contrasts of a factor.",
		Example: "f <- gl(3, 2); contrasts(f) <- contr.sum(3)",
		Fn:      func(c *rt.Call) value.Value { return setContrasts(c, c.Arg("x"), c.Arg("value"), c.Arg("how.many")) },
	},
	{
		Name: "C", Formals: "object, contr, how.many, ...", Flags: rt.Lazy,
		Help:    "Returns a factor with its contrasts set, for use in a formula.",
		Example: "lm(weight ~ C(group, sum), PlantGrowth)",
		Fn:      withContrasts,
	},
}

func scheme(name, formals, help string, build func(c *rt.Call, levels []string) value.Value) rt.Builtin {
	return rt.Builtin{
		Name: name, Formals: formals + ", contrasts = TRUE, sparse = FALSE", Unsupported: "sparse", Help: help, Example: name + "(3)",
		Fn: func(c *rt.Call) value.Value {
			levels := slices.Clone(c.Strings("n"))
			if c.Arg("n").IsNumber() && len(levels) == 1 {
				levels = Numbers(c, len(linalg.New(c.Count("n"), c.Count("n")).Diagonal()))
			}
			switch {
			case len(levels) < 2 && (name == "contr.poly" || c.Arg("n").Kind() == value.Character && name == "contr.treatment"):
				panic(value.Errorf("contrasts not defined for %d degrees of freedom", len(levels)-1))
			case len(levels) < 2:
				panic(value.Errorf("not enough degrees of freedom to define contrasts"))
			case !c.Bool("contrasts") && name != "contr.poly":
				return indicators(levels)
			}
			return build(c, levels)
		},
	}
}

func indicators(levels []string) value.Value {
	return linalg.Identity(len(levels), len(levels)).Value(levels, levels)
}

func treatment(levels []string, base int) value.Value {
	if base < 0 || base >= len(levels) {
		panic(value.Errorf("baseline group number out of range"))
	}
	others := slices.Delete(vec.Positions(len(levels)), base, base+1)
	return linalg.Identity(len(levels), len(levels)).Columns(others).Value(levels, fit.Take(levels, others))
}

// Orthogonalise returns the powers 0 to degree of x, each less its projection on the lower ones,
// and the rank of the powers.
func Orthogonalise(x []float64, degree int) (linalg.Matrix, int) {
	powers := linalg.New(len(x), degree+1)
	for j := range powers.Cols {
		for i, a := range x {
			powers.Set(i, j, rmath.Pow(a, float64(j)))
		}
	}
	q, out := fit.Decompose(powers, fit.Tolerance), linalg.New(len(x), degree+1)
	for j, length := range q.Diagonal() {
		out.Set(j, j, length)
		copy(out.Col(j), q.Qy(out.Col(j)))
	}
	return out, q.Rank
}

func polynomial(c *rt.Call, levels []string) value.Value {
	n := len(levels)
	if n > 95 {
		panic(value.Errorf("orthogonal polynomials cannot be represented accurately enough for %d degrees of freedom", n-1))
	}
	scores := vec.Sequence(n).Floats()
	if c.Has("scores") {
		if scores = c.Floats("scores"); len(scores) != n {
			panic(value.Errorf("'scores' argument is of the wrong length"))
		}
	}
	mean := rmath.Mean(scores)
	m, _ := Orthogonalise(value.Map(scores, func(x float64) float64 { return x - mean }), n-1)
	names := fit.Fill(n, func(j int) string { return "^" + strconv.Itoa(j) })
	copy(names[1:], []string{".L", ".Q", ".C"})
	for j := range n {
		length := math.Sqrt(fit.SumSquares(m.Col(j), nil))
		for i := range n {
			m.Col(j)[i] /= length
		}
	}
	if !c.Bool("contrasts") {
		copy(m.Col(0), fit.Repeat(1, n))
		return m.Value(nil, names)
	}
	return m.Columns(vec.Positions(n)[1:]).Value(nil, names[1:])
}

func contrastable(c *rt.Call, x value.Value) value.Value {
	if x.Kind() == value.Logical {
		return AsFactor(c, x)
	}
	if !x.IsFactor() {
		panic(value.Errorf("contrasts apply only to factors"))
	}
	return x
}

// schemeOf returns a factor's own contrasts, or the name of the default ones.
func schemeOf(c *rt.Call, factor value.Value) value.Value {
	if own := factor.Attr("contrasts"); !own.IsNull() {
		return own
	}
	defaults := []string{"contr.treatment", "contr.poly"}
	if set := c.Option("contrasts"); set.Kind() == value.Character {
		copy(defaults, set.Strings())
	}
	return value.Str(defaults[value.BoolToInt(factor.Inherits("ordered"))])
}

func contrastsOf(c *rt.Call, factor, scheme value.Value) value.Value {
	if scheme.Kind() != value.Character {
		return scheme
	}
	fn, ok := c.Peek().LookupFunction(scheme.Strings()[0])
	if !ok {
		panic(value.Errorf("object '%s' of mode 'function' was not found", scheme.Strings()[0]))
	}
	return c.Invoke(fn, factor.Attr("levels"))
}

func needTwoLevels(factor value.Value) *value.Fault {
	if len(frame.Levels(factor)) >= 2 {
		return nil
	}
	return value.Errorf("contrasts can be applied only to factors with 2 or more levels")
}

func setContrasts(c *rt.Call, x, scheme, howMany value.Value) value.Value {
	x = contrastable(c, x)
	if fault := needTwoLevels(x); fault != nil {
		panic(fault)
	}
	levels := frame.Levels(x)
	if scheme.IsFunction() {
		scheme = c.Invoke(scheme, x.Attr("levels"))
	}
	if scheme.IsNull() || scheme.Kind() == value.Character && scheme.Len() == 1 {
		return x.WithAttr("contrasts", scheme)
	}
	if !scheme.IsNumber() {
		panic(value.Errorf("numeric contrasts or contrast name expected"))
	}
	m, names, wanted := linalg.Of(scheme), scheme.DimNames(1), len(levels)-1
	if m.Rows != len(levels) {
		panic(value.Errorf("wrong number of contrast matrix rows"))
	}
	if howMany.IsNumber() && howMany.Len() == 1 {
		wanted = max(0, min(int(howMany.IntAt(0)), m.Rows))
	}
	if m.Cols < wanted { // complete them with contrasts orthogonal to those given
		q := fit.Decompose(linalg.Column(fit.Repeat(1, m.Rows)).Beside(m), fit.Tolerance)
		if q.Rank != m.Cols+1 {
			panic(value.Errorf("singular contrast matrix"))
		}
		m = m.Beside(q.Q(m.Rows).Columns(vec.Positions(m.Rows)[q.Rank:]))
		if wanted = min(wanted, m.Cols); names != nil {
			names = slices.Concat(names, make([]string, wanted-len(names)))
		}
	}
	return x.WithAttr("contrasts", m.Columns(vec.Positions(wanted)).Value(levels, names[:min(wanted, len(names))]))
}

func withContrasts(c *rt.Call) value.Value {
	x := c.Arg("object")
	if !x.IsFactor() {
		panic(value.Errorf("object not interpretable as a factor"))
	}
	var scheme value.Value
	switch short := c.Expr("contr").Symbol(); {
	case slices.Contains([]string{"poly", "helmert", "sum", "treatment", "SAS"}, short):
		scheme = value.Str("contr." + short)
	case c.Has("contr"):
		scheme = c.Arg("contr")
	default:
		scheme = schemeOf(c, x.WithoutAttrs("contrasts"))
	}
	if scheme.Kind() == value.Character && (c.Has("how.many") || c.DotCount() > 0) {
		scheme = c.Do("match.fun", scheme)
	}
	if scheme.IsFunction() {
		scheme = c.InvokeWith(scheme, value.Of(x.Attr("levels")).Join(c.Dots()))
	}
	return setContrasts(c, x, scheme, c.Opt("how.many"))
}
