package lang

import "slices"

// pipe rewrites left |> right as the call that it stands for.
func (f *folder) pipe(left, right *Node) *Node {
	if right.Kind == Function {
		failAt(right, "function 'function' not supported in RHS call of a pipe")
	}
	if right.Kind != Call {
		failAt(right, "The pipe operator requires a function call as RHS")
	}
	for n := right; isExtraction(n); n = n.Args[0].Value {
		if f.fill(&n.Args[0], left) {
			return right
		}
	}
	for i, arg := range right.Args {
		if f.fill(&right.Args[i], left) {
			if arg.Name == "" {
				failAt(arg.Value, "pipe placeholder can only be used as a named argument")
			}
			return right
		}
	}
	if name := right.Callee(); isKeyword(name) || name == "(" || name == "{" || InfixPrecedence(name) > 0 {
		failAt(right, "function '%s' not supported in RHS call of a pipe", name)
	}
	right.Args = slices.Insert(right.Args, 0, Arg{Value: left})
	return right
}

func isExtraction(n *Node) bool {
	name := n.Callee()
	return (name == "$" || name == "@" || name == "[" || name == "[[") && len(n.Args) > 0
}

// fill puts value in arg if that holds a placeholder.
func (f *folder) fill(arg *Arg, value *Node) bool {
	i := slices.Index(f.placeholders, arg.Value)
	if i >= 0 {
		f.placeholders, arg.Value = slices.Delete(f.placeholders, i, i+1), value
	}
	return i >= 0
}

func (f *folder) checkPlaceholders() {
	if len(f.placeholders) > 0 {
		failAt(f.placeholders[0], "invalid use of pipe placeholder")
	}
}
