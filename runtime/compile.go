package runtime

import (
	"slices"

	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// node is an expression ready to evaluate in environments of one layout.
type node interface {
	eval(e *Env) value.Value
}

// position says what surrounds an expression.
type position uint8

const (
	tail      position = 1 << iota // its visibility is that of the whole
	last                           // its value is the function's, so return need not signal
	canReturn                      // every node above passes on returnSignal
	canBreak                       // every node up to the loop passes on breakSignal and nextSignal

	flow = canReturn | canBreak
)

// scope compiles the code of one function, or one expression for a given environment.
type scope struct {
	in        *Interp
	layout    *layout
	isGlobal  bool
	isLibrary bool // a builtin's default, which must not see what the user has defined
	guarded   bool // the code uses on.exit, or may return by a jump
	loopJumps bool // the loop being compiled may be left by a jump
	depth     int
}

type compiledCode struct {
	node    node
	guarded bool
}

type compileKey struct {
	expr     value.Value
	layout   *layout
	isGlobal bool
	at       position
}

const (
	maxCompiled  = 2048
	maxCodeDepth = 20000
)

// compileFor compiles expr for env, remembering recent calls.
func (in *Interp) compileFor(expr value.Value, env *Env, at position) *compiledCode {
	key := compileKey{expr, env.layout, env == in.Global, at}
	if found := in.compiled[key]; found != nil {
		return found
	}
	s := &scope{in: in, layout: key.layout, isGlobal: key.isGlobal}
	compiled := &compiledCode{s.compile(expr, at), s.guarded}
	if expr.Pos().IsKnown() && expr.Kind() == value.Language {
		if len(in.compiled) >= maxCompiled {
			clear(in.compiled)
		}
		in.compiled[key] = compiled
	}
	return compiled
}

func (s *scope) descend() {
	if s.depth++; s.depth > maxCodeDepth {
		panic(value.Errorf("expression is nested too deeply"))
	}
}

// declare gives a slot to every name that a function's body assigns.
func (s *scope) declare(expr value.Value) {
	call := expr.Call()
	if name := expr.Symbol(); name == ".Generic" || name == ".Method" {
		s.layout.add(s.in, name)
	}
	if call == nil {
		return
	}
	switch name := call.Fn.Symbol(); {
	case name == "function":
		return
	case (name == "<-" || name == "=" || name == "for") && len(call.Args) >= 2:
		if root := rootName(call.Args[0]); root != "" {
			s.layout.add(s.in, root)
		}
	}
	s.descend()
	s.declare(call.Fn)
	for _, arg := range call.Args {
		s.declare(arg)
	}
	s.depth--
}

// rootName returns the variable that an assignment to target changes, or "".
func rootName(target value.Value) string {
	for target.Kind() == value.Language && target.Len() > 1 {
		target = target.Call().Args[0]
	}
	return NameOf(target)
}

// NameOf returns the text of a symbol or of a single string, or "" for anything else.
func NameOf(v value.Value) string {
	if v.Kind() == value.Character && v.Len() == 1 {
		return v.Strings()[0]
	}
	return v.Symbol()
}

func (s *scope) compile(expr value.Value, at position) node {
	switch expr.Kind() {
	case value.Symbol:
		return s.variable(expr, at)
	case value.Language:
		s.descend()
		n := s.inline(expr, at)
		if n == nil {
			n = s.call(expr, at)
		}
		s.depth--
		return n
	default:
		return &constant{expr.Share()}
	}
}

// inline returns a node for a form that needs no function call, or nil.
func (s *scope) inline(expr value.Value, at position) node {
	call := expr.Call()
	name := call.Fn.Symbol()
	if name == "" {
		return nil
	}
	sym := s.in.symbol(name)
	if sym.redefined && (sym.global.IsFunction() || name == "(" || name == "{") {
		return nil
	}
	if name == "$" && len(call.Args) == 2 && isDots(call.Args[1]) { // here ... is only a name
		return s.compile(value.CallOf(name, call.Args[0], value.Str("...")), at)
	}
	if n := s.special(name, expr, at); n != nil || s.in.NoFastPaths {
		return n
	}
	if call.Names != nil || slices.ContainsFunc(call.Args, isDots) {
		return nil
	}
	return s.operator(sym, expr)
}

func isDots(v value.Value) bool { return v.Symbol() == "..." }

// special compiles the forms that are syntax and not functions of values.
func (s *scope) special(name string, expr value.Value, at position) node {
	args := expr.Call().Args
	switch n := len(args); {
	case name == "{":
		return s.block(args, at)
	case name == "(" && n == 1:
		return s.compile(args[0], at&^tail)
	case name == "if" && (n == 2 || n == 3):
		return s.ifElse(expr, at)
	case name == "for" && n == 3 && args[0].Symbol() != "":
		return s.forLoop(expr, at)
	case name == "while" && n == 2:
		return s.whileLoop(expr, args[0], args[1], at)
	case name == "repeat" && n == 1:
		return s.whileLoop(expr, value.True, args[0], at)
	case name == "break":
		return s.loopExit(breakSignal, at)
	case name == "next":
		return s.loopExit(nextSignal, at)
	case name == "return":
		return s.returnFrom(expr, at)
	case name == "UseMethod" && (n == 1 || n == 2):
		return s.returning(s.useMethod(expr), at)
	case name == "switch" && n > 0 && !slices.ContainsFunc(args, isDots):
		return s.switchOn(expr, at)
	case name == "function" && n >= 2:
		return s.function(expr)
	case (name == "<-" || name == "=" || name == "<<-") && n == 2:
		return s.assignment(expr, name == "<<-", at)
	case (name == "&&" || name == "||") && n == 2:
		return &shortCircuit{call: expr, left: s.compile(args[0], 0), right: s.compile(args[1], 0), decisive: value.Bool(name == "||")}
	case name == "on.exit":
		s.guarded = true
	}
	return nil
}

func (s *scope) operator(sym *symbol, expr value.Value) node {
	args := expr.Call().Args
	op := slices.Index(vec.OpNames[:], sym.name)
	switch hasEmpty := slices.ContainsFunc(args, value.Value.IsMissing); {
	case op >= 0 && len(args) == 2 && !hasEmpty:
		return s.binary(sym, vec.Op(op), expr)
	case (sym.name == "-" || sym.name == "!") && len(args) == 1 && !hasEmpty:
		return &unary{inlined: s.inlined(sym, expr), x: s.operand(args[0]), negate: sym.name == "-"}
	case len(args) >= 2 && !args[0].IsMissing():
		if step := s.indexStep(sym.name, expr); step != nil {
			return &indexNode{inlined: s.inlined(sym, expr), x: s.operand(args[0]), step: step}
		}
	}
	return nil
}

type constant struct{ value value.Value }

func (n *constant) eval(*Env) value.Value { return n.value }

// inlined is what a node that stands for a call to an operator needs to fall back on that call.
type inlined struct {
	sym       *symbol
	call      value.Value
	asWritten *callNode
}

func (s *scope) inlined(sym *symbol, call value.Value) inlined { return inlined{sym: sym, call: call} }

// asCall returns the node for the ordinary call. It is built late, since few are ever needed.
func (n *inlined) asCall(e *Env) *callNode {
	if n.asWritten == nil {
		n.asWritten = (&scope{in: e.in, layout: e.layout, isGlobal: e == e.in.Global}).call(n.call, 0)
	}
	return n.asWritten
}

// dispatch calls the operator's builtin on operands already evaluated.
func (n *inlined) dispatch(e *Env, operands ...value.Value) value.Value {
	in := e.in
	args := in.newArgs()
	args.names, args.exprs = nil, n.call.Call().Args
	for _, v := range operands {
		args.push(v)
	}
	result := in.apply(e.mustFunction(n.sym, n.call), n.call, args, e, nil)
	in.releaseArgs(args)
	in.invisible = false
	return result
}

type functionNode struct{ code *code }

func (s *scope) function(expr value.Value) node {
	call := expr.Call()
	c := newCode(call.Args[0].Items(), call.Args[1])
	c.text = call.Text
	return &functionNode{c}
}

func (n *functionNode) eval(e *Env) value.Value { return n.code.close(e) }
