// Package derivatives differentiates R expressions symbolically.
package derivatives

import (
	"slices"
	"strconv"

	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Module is this part of R's stats package.
var Module = rt.Module{Package: "stats", Builtins: [][]rt.Builtin{{
	{
		Name: "D", Formals: "expr, name",
		Help:    "Differentiates an expression with respect to one variable.",
		Example: `D(quote(x^2 * sin(x)), "x")`,
		Fn: func(c *rt.Call) value.Value {
			if name := c.Arg("name"); name.Kind() != value.Character || name.Len() == 0 || c.Str("name") == "" {
				panic(value.Errorf("variable must be a character string"))
			}
			return bracketed(differentiate(readExpression(c), c.Str("name")))
		},
	},
	{
		Name: "deriv", Formals: `expr, namevec, function.arg = NULL, tag = ".expr", hessian = FALSE, ...`, Flags: rt.Generic,
		Help:    "Writes code that computes an expression together with its gradient.",
		Example: `deriv(~ x^2 + y^2, c("x", "y"))`,
		Fn:      deriv,
	},
	{
		Name: "deriv3", Formals: `expr, namevec, function.arg = NULL, tag = ".expr", hessian = TRUE, ...`, Flags: rt.Generic,
		Help:    "Writes code that computes an expression together with its gradient and Hessian.",
		Example: `deriv3(~ x^2 * y, c("x", "y"))`,
		Fn:      deriv,
	},
}}}

func readExpression(c *rt.Call) expr {
	switch e := c.Arg("expr"); {
	case e.Kind() == value.Expression && e.Len() > 0:
		return e.At(0)
	case e.Inherits("formula") && c.Name() != "D":
		return e.Call().Args[len(e.Call().Args)-1]
	case e.Call() == nil && e.Kind() != value.Symbol && !e.IsNumber():
		panic(value.Errorf("expression must not be type '%s'", e.Kind()))
	default:
		return e
	}
}

// A program computes several expressions, and names each part that they use more than once.
type program struct {
	tag   string
	parts []expr // calls whose arguments are constants, variables and the names of earlier parts
	uses  map[string]int
}

func (p *program) name(i int) string { return p.tag + strconv.Itoa(i+1) }

// intern returns the name of e's part, unless e is a constant or a variable.
func (p *program) intern(e expr) expr {
	if e.Call() == nil {
		return e
	}
	if e.Callee() == "(" {
		return p.intern(e.Call().Args[0])
	}
	part := value.NewCall(e.Call().Fn, value.Of(value.Map(e.Call().Args, p.intern)...))
	i := slices.IndexFunc(p.parts, func(other expr) bool { return vec.Identical(part, other) })
	if i < 0 {
		i, p.parts = len(p.parts), append(p.parts, part)
		for _, arg := range part.Call().Args {
			p.uses[arg.Symbol()]++
		}
	}
	return value.Sym(p.name(i))
}

// result is intern for an expression whose value is wanted.
func (p *program) result(e expr) expr {
	e = p.intern(e)
	p.uses[e.Symbol()]++
	return e
}

// inline puts back the parts that are used once.
func (p *program) inline(e expr) expr {
	if call := e.Call(); call != nil {
		return value.NewCall(call.Fn, value.Of(value.Map(call.Args, p.inline)...))
	}
	for i, part := range p.parts {
		if e.Symbol() == p.name(i) && p.uses[e.Symbol()] < 2 {
			return p.inline(part)
		}
	}
	return e
}

func assignment(target, e expr) expr { return value.CallOf("<-", target, e) }

// cell returns array[, "a", "b", ...].
func cell(array string, names ...string) expr {
	return value.CallOf("[", append([]expr{value.Sym(array), value.Missing}, value.Map(names, value.Str)...)...)
}

// allocation returns the code that makes an array with one axis for the values and more for the variables.
func allocation(array string, variables []string, axes int) expr {
	extents := append([]expr{value.CallOf("length", value.Sym(".value"))}, slices.Repeat([]expr{value.Int(len(variables))}, axes)...)
	labels := append([]expr{value.Null}, slices.Repeat([]expr{value.CallOf("c", value.Map(variables, value.Str)...)}, axes)...)
	return assignment(value.Sym(array), value.CallOf("array", zero, value.CallOf("c", extents...), value.CallOf("list", labels...)))
}

// derivativeCode returns the statements that fill the gradient and perhaps the Hessian, with a
// function for each that completes it once all the parts are counted.
func (p *program) derivativeCode(e expr, variables []string, hessian bool) (statements []func() expr) {
	store := func(derivative expr, targets ...expr) {
		named := p.result(derivative)
		statements = append(statements, func() expr {
			code := bracketed(p.inline(named))
			for _, target := range slices.Backward(targets) {
				code = assignment(target, code)
			}
			return code
		})
	}
	for i, a := range variables {
		first := differentiate(e, a)
		store(first, cell(".grad", a))
		for j := i; hessian && j < len(variables); j++ {
			switch b, second := variables[j], differentiate(first, variables[j]); {
			case isConstant(second, 0) && (j > i || first.Call() == nil):
			case j == i:
				store(second, cell(".hessian", a, a))
			default:
				store(second, cell(".hessian", a, b), cell(".hessian", b, a))
			}
		}
	}
	return statements
}

func deriv(c *rt.Call) value.Value {
	e, variables := readExpression(c), c.Strings("namevec")
	if len(variables) == 0 || slices.Contains(variables, "") {
		panic(value.Errorf("invalid variable names"))
	}
	p := &program{tag: c.Str("tag"), uses: map[string]int{}}
	whole, arrays := p.result(e), [][2]string{{".grad", "gradient"}}
	if c.Bool("hessian") {
		arrays = append(arrays, [2]string{".hessian", "hessian"})
	}
	filling := p.derivativeCode(e, variables, c.Bool("hessian"))
	var body []expr
	for i, part := range p.parts {
		if p.uses[p.name(i)] > 1 {
			body = append(body, assignment(value.Sym(p.name(i)), bracketed(p.inline(part))))
		}
	}
	body = append(body, assignment(value.Sym(".value"), bracketed(p.inline(whole))))
	for i, array := range arrays {
		body = append(body, allocation(array[0], variables, i+1))
	}
	body = append(body, value.Map(filling, func(statement func() expr) expr { return statement() })...)
	for _, array := range arrays {
		body = append(body, assignment(value.CallOf("attr", value.Sym(".value"), value.Str(array[1])), value.Sym(array[0])))
	}
	return wrap(c, value.CallOf("{", append(body, value.Sym(".value"))...), variables)
}

// wrap returns the code as the argument function.arg asks: a function of some formals, or an expression.
func wrap(c *rt.Call, body expr, variables []string) value.Value {
	switch model := c.Arg("function.arg"); {
	case model.IsFunction():
		return rt.NewClosure(model.Function().Formals(), body, c.Global)
	case model.Kind() == value.Character:
		variables = model.Strings()
	case model != value.True:
		return value.ListOfKind(value.Expression, []expr{body})
	}
	return rt.NewClosure(value.Items{Values: slices.Repeat([]expr{value.Missing}, len(variables)), Names: slices.Clone(variables)}, body, c.Global)
}
