package runtime

import (
	"slices"

	"mlr/runtime/value"
)

// An argument without side effects can be evaluated before the call, with no promise, if the
// function is sure to use it before anything happens that could change its value.

// strictness finds those formals, by following a body for as long as it only reads variables,
// computes with operators and sets its own variables.
type strictness struct {
	layout   *layout
	used     []bool // on every path
	touched  []bool // on any path
	assigned []int
	forks    int // how many ifs lie above
}

const maxForks = 4

func newStrictness(c *code) *strictness {
	return &strictness{layout: c.layout, used: make([]bool, len(c.names)), touched: make([]bool, len(c.names))}
}

// followBody is follow for all that remains of a function, which lets it take both ways from an if.
func (s *strictness) followBody(statements []node) {
	if len(statements) == 0 {
		return
	}
	rest := statements[1:]
	switch n := statements[0].(type) {
	case *block:
		s.followBody(append(value.Map(n.statements, statement.asNode), rest...))
	case *ifElse:
		if s.follow(n.test) && s.forks < maxForks {
			then, otherwise := s.usedAlong(n.then, rest), s.usedAlong(n.otherwise, rest)
			for i := range s.used {
				s.used[i] = then[i] && otherwise[i]
			}
		}
	case invisibleNull:
		s.followBody(rest)
	default:
		if s.follow(n) {
			s.followBody(rest)
		}
	}
}

func (s *strictness) usedAlong(branch node, rest []node) []bool {
	path := strictness{s.layout, slices.Clone(s.used), s.touched, slices.Clip(s.assigned), s.forks + 1}
	path.followBody(append([]node{branch}, rest...))
	return path.used
}

// follow notes the formals that n uses, and reports whether what comes after n can be followed too.
func (s *strictness) follow(n node) bool {
	switch n := n.(type) {
	case *constant:
		return true
	case *variable:
		if n.cell == nil && n.slot < len(s.used) && !slices.Contains(s.assigned, n.slot) {
			s.used[n.slot], s.touched[n.slot] = true, true
		}
		return n.cell == nil || s.layout.relyOnGlobal() // an enclosing function's argument could do anything
	case *binary:
		return s.follow(n.x.node) && s.follow(n.y.node)
	case *unary:
		return s.follow(n.x.node)
	case *indexNode:
		return s.follow(n.x.node) && !slices.ContainsFunc(n.step.indices, func(o operand) bool { return !s.follow(o.node) })
	case *assignment:
		goesOn := s.follow(n.value) && n.cell == nil
		s.assigned = append(s.assigned, n.slot)
		return goesOn
	case *block:
		return !slices.ContainsFunc(n.statements, func(next statement) bool { return !s.follow(next.node) })
	case *callNode:
		return s.followCall(n)
	case *ifElse:
		s.follow(n.test)
	case *shortCircuit:
		s.follow(n.left)
	case *returnNode:
		s.follow(n.value)
	}
	return false
}

// followCall passes through a builtin that evaluates all its arguments. Only one with a form
// is known to do nothing else.
func (s *strictness) followCall(n *callNode) bool {
	if n.sym == nil || n.sym.redefined || n.sym.attached == nil || n.hasDots {
		return false
	}
	b := BuiltinOf(*n.sym.attached)
	if b == nil || b.First != "" || b.Flags&Lazy != 0 || b.Flags&LazyDots != 0 && len(n.args) > 2 || b.Flags&(Generic|Primitive) == Generic && len(n.args) > 1 {
		return false
	}
	return !slices.ContainsFunc(n.args, func(arg argNode) bool { return !s.follow(arg.asNode()) }) &&
		(b.Scalar != nil || b.Pair != nil || b.Measure != nil || b.Reduce != nil || b.Kernel != nil || b.Flags&Pure != 0)
}

// strictFormals returns, for each formal, whether its argument may be evaluated early, and whether it
// may be evaluated before such a one.
func (c *code) strictFormals() (strict, touched []bool) {
	s := newStrictness(c)
	s.followBody([]node{c.compiled.node})
	return s.used, s.touched
}
