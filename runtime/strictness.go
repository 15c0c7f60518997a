package runtime

import "slices"

// An argument without side effects can be evaluated before the call, with no promise, if the
// function is sure to use it before anything happens that could change its value.

// strictness finds those formals, by following a body for as long as it only reads variables,
// computes with operators and sets its own variables.
type strictness struct {
	layout   *layout
	used     []bool
	assigned []int
}

// follow notes the formals that n uses, and reports whether what comes after n can be followed too.
func (s *strictness) follow(n node) bool {
	switch n := n.(type) {
	case *constant:
		return true
	case *variable:
		if n.cell == nil && n.slot < len(s.used) && !slices.Contains(s.assigned, n.slot) {
			s.used[n.slot] = true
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
	if b == nil || b.Flags&Lazy != 0 || b.Flags&LazyDots != 0 && len(n.args) > 2 || b.Flags&(Generic|Primitive) == Generic && len(n.args) > 1 {
		return false
	}
	return !slices.ContainsFunc(n.args, func(arg argNode) bool { return !s.follow(arg.asNode()) }) &&
		(b.Scalar != nil || b.Pair != nil || b.Measure != nil || b.Reduce != nil || b.Kernel != nil || b.Flags&Pure != 0)
}

// strictFormals returns, for each formal, whether its argument may be evaluated early.
func (c *code) strictFormals() []bool {
	s := strictness{layout: c.layout, used: make([]bool, len(c.names))}
	s.follow(c.compiled.node)
	return s.used
}
