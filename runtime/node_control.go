package runtime

import (
	"math"

	"mlr/runtime/value"
	"mlr/runtime/vec"
)

type block struct{ statements []statement }

type statement struct {
	node       node
	assignment *assignment // node, if it is one whose value is not printed
}

func (s statement) asNode() node { return s.node }

func newBlock(nodes ...node) *block {
	return &block{value.Map(nodes, func(n node) statement {
		if a, ok := n.(*assignment); ok && !a.tail {
			return statement{n, a}
		}
		return statement{node: n}
	})}
}

func (s *scope) block(exprs []value.Value, at position) node {
	if len(exprs) == 0 {
		return &constant{}
	}
	nodes := value.Map(exprs[:len(exprs)-1], func(expr value.Value) node { return s.compile(expr, at&flow) })
	final := s.compile(exprs[len(exprs)-1], at)
	if len(nodes) == 0 {
		return final
	}
	return newBlock(append(nodes, final)...)
}

func (n *block) eval(e *Env) (v value.Value) {
	for i := range n.statements {
		if a := n.statements[i].assignment; a != nil && a.fast.epoch == e.in.epoch {
			x := a.fast.fast(e)
			if cell := a.in(e); !math.IsNaN(x) && cell.SetLike(a.fast.model, x) {
				v = *cell
			} else {
				v = a.finish(e, x)
			}
		} else if v = n.statements[i].node.eval(e); v.IsMarker() {
			break
		}
	}
	return v
}

// invisibleNull is the value of a loop, or of an if or switch that ran no branch.
type invisibleNull struct{ tail bool }

func (n invisibleNull) eval(e *Env) value.Value {
	e.in.invisible = n.tail
	return value.Null
}

type ifElse struct {
	call                  value.Value
	test, then, otherwise node
	fastTest              *speculation
}

func (s *scope) ifElse(expr value.Value, at position) node {
	args := expr.Call().Args
	n := &ifElse{call: expr, test: s.compile(args[0], 0), then: s.compile(args[1], at), otherwise: invisibleNull{at&tail != 0}}
	n.fastTest = speculationOf(n.test)
	if len(args) == 3 {
		n.otherwise = s.compile(args[2], at)
	}
	return n
}

func (n *ifElse) eval(e *Env) value.Value {
	if x := n.fastTest.try(e); x == 0 {
		return n.otherwise.eval(e)
	} else if !math.IsNaN(x) {
		return n.then.eval(e)
	}
	if e.in.isTrue(n.test.eval(e), n.call) {
		return n.then.eval(e)
	}
	return n.otherwise.eval(e)
}

// isTrue reads the condition of if or while.
func (in *Interp) isTrue(test, call value.Value) bool {
	if x, ok := test.UnboxedNumber(); ok && !math.IsNaN(x) {
		return x != 0
	}
	problem := "argument is not interpretable as logical"
	switch {
	case test.Len() > 1:
		problem = "the condition has length > 1"
	case test.Len() == 0:
		problem = "argument is of length zero"
	case test.IsAtomic():
		if flag := vec.As(in, test.At(0), value.Logical); !flag.IsNAAt(0) {
			return flag.IntAt(0) != 0
		} else if test.Kind() == value.Logical {
			problem = "missing value where TRUE/FALSE needed"
		}
	}
	in.push(call)
	panic(value.Errorf("%s", problem))
}

// shortCircuit is && or ||.
type shortCircuit struct {
	speculation
	call        value.Value
	left, right node
	decisive    value.Value
}

func (n *shortCircuit) eval(e *Env) value.Value {
	if x := n.try(e); !math.IsNaN(x) {
		return value.Bool(x != 0)
	}
	return n.missed(n, e, n.general(e))
}

func (n *shortCircuit) general(e *Env) value.Value {
	left := n.left.eval(e)
	if left != value.True && left != value.False {
		left = n.flag(e.in, left, "x")
	}
	if left == n.decisive {
		return left
	}
	right := n.right.eval(e)
	if right != value.True && right != value.False {
		right = n.flag(e.in, right, "y")
	}
	if left == value.NA && right != n.decisive {
		return left
	}
	return right
}

func (n *shortCircuit) flag(in *Interp, v value.Value, side string) value.Value {
	if v.IsNumber() && v.Len() == 1 {
		if x := v.FloatAt(0); !math.IsNaN(x) {
			return value.Bool(x != 0)
		}
		return value.NA
	}
	in.push(n.call)
	switch {
	case !v.IsNumber():
		panic(value.Errorf("invalid '%s' type in 'x %s y'", side, n.call.Callee()))
	case v.Len() == 0:
		in.pop()
		return value.NA
	}
	panic(value.Errorf("'length = %d' in coercion to 'logical(1)'", v.Len()).
		WithHint("use %s to work element by element, or any() or all() for one answer", n.call.Callee()[:1]))
}

// returnNode ends a function from somewhere other than its last expression.
type returnNode struct {
	value node
	jumps bool
}

func (s *scope) returnFrom(expr value.Value, at position) node {
	switch args := expr.Call().Args; len(args) {
	case 0:
		return s.returning(&constant{}, at)
	case 1:
		return s.returning(s.compile(args[0], tail), at)
	}
	return goNode(func() value.Value {
		s.in.push(expr)
		panic(value.Errorf("multi-argument returns are not permitted").WithHint("return one list: return(list(a, b))"))
	})
}

func (s *scope) returning(result node, at position) node {
	if at&last != 0 && at&tail != 0 {
		return result
	}
	s.guarded = s.guarded || at&canReturn == 0
	return &returnNode{result, at&canReturn == 0}
}

func (n *returnNode) eval(e *Env) value.Value {
	result := n.value.eval(e)
	if n.jumps {
		panic(&jump{signal: returnSignal, env: e, value: result.Share(), invisible: e.in.invisible})
	}
	e.in.returned = result
	return returnSignal
}

type useMethod struct {
	call            value.Value
	generic, object node
	known           *symbol
}

func (s *scope) useMethod(expr value.Value) node {
	args := expr.Call().Args
	n := &useMethod{call: expr, generic: s.compile(args[0], 0)}
	if len(args) == 2 {
		n.object = s.compile(args[1], 0)
	}
	return n
}

func (n *useMethod) eval(e *Env) value.Value {
	f, name := e.running(), n.generic.eval(e)
	if f == nil {
		panic(value.Errorf("UseMethod called from outside a function"))
	}
	if name.Kind() != value.Character || name.Len() != 1 {
		panic(value.Errorf("'generic' argument must be a character string"))
	}
	if n.known == nil || n.known.name != name.Strings()[0] {
		n.known = e.in.symbol(name.Strings()[0])
	}
	if n.object != nil {
		return f.useMethod(n.known, n.object.eval(e), n.call)
	}
	return f.useMethod(n.known, e.in.dispatchObject(f.code.names, f.args), n.call)
}

type switchNode struct {
	call     value.Value
	selector node
	names    []string
	branches []node // nil where a branch falls through
	none     invisibleNull
}

func (s *scope) switchOn(expr value.Value, at position) node {
	args := expr.Call().Arguments()
	n := &switchNode{call: expr, selector: s.compile(args.Values[0], 0), none: invisibleNull{at&tail != 0}}
	for i, branch := range args.Values[1:] {
		n.names, n.branches = append(n.names, args.Name(i+1)), append(n.branches, nil)
		if !branch.IsMissing() {
			n.branches[i] = s.compile(branch, at)
		}
	}
	return n
}

func (n *switchNode) eval(e *Env) value.Value {
	selector := n.selector.eval(e)
	e.in.push(n.call)
	chosen := n.choose(e.in, selector)
	e.in.pop()
	for ; chosen >= 0 && chosen < len(n.branches); chosen++ {
		if n.branches[chosen] != nil {
			return n.branches[chosen].eval(e)
		}
	}
	return n.none.eval(e)
}

func (n *switchNode) choose(in *Interp, selector value.Value) int {
	if !selector.IsAtomic() || selector.Len() != 1 {
		panic(value.Errorf("EXPR must be a length 1 vector"))
	}
	if selector.IsFactor() {
		in.Warn("EXPR is a \"factor\", treated as integer.\n Consider using 'switch(as.character( * ), ...)' instead.")
	}
	if selector.Kind() != value.Character {
		return int(vec.As(in, selector, value.Integer).IntAt(0)) - 1
	}
	wanted, fallback := selector.Strings()[0], -1
	for i, name := range n.names {
		if name == "" {
			fallback = i
		} else if name == wanted || name == "NA" && wanted == value.NAString {
			return i
		}
	}
	return fallback
}
