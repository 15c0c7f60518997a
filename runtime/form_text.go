package runtime

import (
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// textFunc is a form that gives one string. It gives up with NA.
type textFunc func(e *Env) string

func (s *specialiser) isText(n node) bool {
	switch n := n.(type) {
	case *constant:
		return shapeOf(n.value).sort == bareText
	case *variable:
		return shapeOf(n.peek(s.e)).sort == bareText
	}
	return speculationOf(n).seen.sort == bareText
}

// sameText is == or != on two strings.
func (s *specialiser) sameText(n *binary) (form, bool) {
	x, hasX := s.text(n.x.node)
	y, hasY := s.text(n.y.node)
	wanted := n.op == vec.Eq
	return computed(value.Logical, func(e *Env) float64 {
		a, b := x(e), y(e)
		if a == value.NAString || b == value.NAString {
			return giveUp
		}
		return float64(value.BoolToInt((a == b) == wanted))
	}), hasX && hasY
}

func (s *specialiser) text(n node) (textFunc, bool) {
	if read, ok := n.(*indexNode); ok && read.step.kind == bracket && len(read.step.indices) == 1 && !read.sym.redefined {
		container, hasContainer := s.form(read.x.node)
		if position, ok := s.subscript(read.step.indices[0].node); ok && hasContainer && container.fetch != nil {
			return textElement(container.fetch, &position), true
		}
	}
	f, ok := s.form(n)
	return func(e *Env) string {
		if v := f.fetch(e); v.Kind() == value.Character && v.Len() == 1 && !v.HasAttrs() {
			return v.Strings()[0]
		}
		return value.NAString
	}, ok && f.fetch != nil
}

// textElement reads x[i] without making a vector of it.
func textElement(container valueFunc, position *subscript) textFunc {
	return func(e *Env) string {
		if x, at := container(e), position.compute(e); x.Kind() == value.Character && !x.HasAttrs() && uint(at) < uint(x.Len()) {
			return x.Strings()[at]
		}
		return value.NAString
	}
}
