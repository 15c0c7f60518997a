package runtime

import (
	"math"
	"slices"

	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

// Operands holds a stretch of each operand of a Kernel: one element, or as many as the result.
type Operands [4][]float64

// Kernel is the element-wise meaning of one way of calling a builtin. The result is a double with
// the attributes of the first operand that is as long. It is NaN wherever the builtin's Fn must be
// asked, because it would warn, fail or give a missing value.
type Kernel struct {
	Formals []string // of the operands; "..." stands for all that the dots took

	Scalar func(a, b, c, d float64) float64 // never sees NaN
	Block  func(dst []float64, x Operands)  // if set, is Scalar over a stretch; it may see NaN

	ShapedByFirst bool                             // only the first operand gives attributes
	Converts      func(from value.Kind) value.Kind // if set, gives the kind of a result that has no attributes
	Chooses       bool                             // it is the second operand or the third, as the first is true or false

	// Draw, in place of Scalar, gives one random number. It may decline before it takes any.
	Draw func(in *Interp, a, b, c, d float64) (value.Value, bool)
}

// apply is Block, or else Scalar on each element.
func (k *Kernel) apply(dst []float64, x Operands) {
	if k.Block != nil {
		k.Block(dst, x)
		return
	}
	for i := range dst {
		var at [len(x)]float64
		for j, operand := range x {
			if operand != nil {
				at[j] = operand[min(i, len(operand)-1)]
			}
		}
		dst[i] = k.at(at[0], at[1], at[2], at[3])
	}
}

func (k *Kernel) at(a, b, c, d float64) float64 {
	if math.IsNaN(a + b + c + d) {
		return giveUp
	}
	return k.Scalar(a, b, c, d)
}

// Reduction is the meaning of a builtin that needs only the sum and length of one vector.
type Reduction struct {
	Of   func(total rmath.Accumulator, n int) float64
	Kind func(operand value.Kind) value.Kind // of the result, or value.Nil to decline
}

// Pattern is how a call to a builtin was written, from which the builtin picks a Kernel. The kernel
// is used only if every argument is one of its operands, or a setting that was asked for.
type Pattern struct {
	s      *specialiser
	b      *builtin
	call   *callNode
	plan   *plan
	used   int // how many arguments are accounted for
	checks []check
	failed bool
}

// Has reports whether the call gives this argument.
func (p *Pattern) Has(name string) bool { return p.argument(name) != nil }

// Formals returns the names of the builtin's formals.
func (p *Pattern) Formals() []string { return p.b.names }

// DotCount returns the number of arguments that ... takes.
func (p *Pattern) DotCount() int { return len(p.plan.dots) }

func (p *Pattern) argument(name string) node {
	if formal := slices.Index(p.b.names, name); formal >= 0 && p.plan.source[formal] >= 0 {
		return p.call.args[p.plan.source[formal]].asNode()
	}
	return nil
}

// take returns an argument or its default, which is of use only if it is a constant.
func (p *Pattern) take(name string) node {
	if given := p.argument(name); given != nil {
		p.used++
		return given
	}
	return &constant{p.b.defaultExpr(slices.Index(p.b.names, name))}
}

// Flag returns a logical setting. The kernel is given up if that ever changes.
func (p *Pattern) Flag(name string) bool {
	seen := value.Null
	switch n := p.take(name).(type) {
	case *constant:
		seen = n.value
	case *variable:
		seen, p.failed = n.peek(p.s.e), p.failed || p.s.changes(n.sym)
		p.checks = append(p.checks, func(e *Env) bool { return n.peek(e) == seen })
	}
	p.failed = p.failed || seen != value.True && seen != value.False
	return seen == value.True
}

// operands returns the nodes of these formals, if they complete the call.
func (p *Pattern) operands(formals []string) (nodes []node, ok bool) {
	for _, name := range formals {
		if name != "..." {
			nodes = append(nodes, p.take(name))
			continue
		}
		for _, source := range p.plan.dots {
			nodes, p.used = append(nodes, p.call.args[source].asNode()), p.used+1
		}
	}
	return nodes, !p.failed && p.used == len(p.call.args) && len(nodes) > 0 && len(nodes) <= len(Operands{})
}
