package runtime

import (
	"math"
	"slices"

	"mlr/runtime/value"
)

// argNode is one argument as written.
type argNode struct {
	expr   value.Value
	node   node // nil for a constant, an empty argument or ...
	isDots bool
	slot   int // of a plain variable, or -1
}

func (s *scope) argument(expr value.Value) argNode {
	arg := argNode{expr: expr.Share(), isDots: isDots(expr), slot: s.layout.slot(expr.Symbol())}
	if !arg.isDots && !expr.IsMissing() && (expr.Kind() == value.Symbol || expr.Kind() == value.Language) {
		arg.node = s.compile(expr, tail)
	}
	return arg
}

// callNode is an ordinary call.
type callNode struct {
	call    value.Value
	sym     *symbol // the function's name, or nil if callee gives it
	callee  node
	args    []argNode
	exprs   []value.Value
	names   []string
	hasDots bool
	isPlain bool // a few unnamed arguments, none empty
	tail    bool
}

const maxQuickArgs = 4

func (s *scope) call(expr value.Value, at position) *callNode {
	call := expr.Call()
	n := &callNode{call: expr, exprs: call.Args, names: call.Names, tail: at&tail != 0}
	switch name := call.Fn.Symbol(); {
	case name != "" && s.isLibrary:
		n.callee = &constant{s.in.Provided(name)}
	case name != "":
		n.sym = s.in.symbol(name)
	default:
		n.callee = s.compile(call.Fn, 0)
	}
	n.args, n.hasDots = value.Map(call.Args, s.argument), slices.ContainsFunc(call.Args, isDots)
	n.isPlain = !n.hasDots && n.names == nil && len(n.args) <= maxQuickArgs &&
		!slices.ContainsFunc(call.Args, value.Value.IsMissing) && !s.in.NoFastPaths
	return n
}

func (n *callNode) function(e *Env) value.Value {
	if n.sym != nil {
		return e.mustFunction(n.sym, n.call)
	}
	fn := n.callee.eval(e)
	if !fn.IsFunction() {
		e.in.push(n.call)
		panic(notAFunction())
	}
	return fn
}

func (n *callNode) eval(e *Env) value.Value {
	in, fn := e.in, n.function(e)
	args := in.newArgs()
	b, _ := value.As[value.Function](fn).Definition.(*builtin)
	switch {
	case b != nil && n.canEvaluateNow(b, e):
		n.pushValues(args, e)
		if result, ok := n.tryQuick(b, args, in); ok {
			in.releaseArgs(args)
			return result
		}
	default:
		n.pushPromises(args, e, 0, len(n.args))
	}
	result := in.apply(fn, n.call, args, e, nil)
	in.releaseArgs(args)
	in.invisible = in.invisible && n.tail
	return result
}

// canEvaluateNow reports whether a builtin's arguments need no promises.
func (n *callNode) canEvaluateNow(b *builtin, e *Env) bool {
	if !b.direct && (b.Quick == nil || !n.isPlain || len(n.args) != 1) || n.hasDots || n.names != nil && b.Flags&Primitive == 0 {
		return false
	}
	for i := range n.args {
		if slot := n.args[i].slot; slot >= 0 && e.slots[slot].Kind() >= value.Promise &&
			e.frame.isMissing(n.args[i].expr.Symbol(), false) {
			return false
		}
	}
	return true
}

func (n *callNode) pushValues(args *argList, e *Env) {
	args.names, args.exprs = n.names, n.exprs
	for i := range n.args {
		if arg := &n.args[i]; arg.node == nil {
			args.push(arg.expr)
		} else {
			args.push(arg.node.eval(e))
			e.in.invisible = false
		}
	}
}

func (n *callNode) tryQuick(b *builtin, args *argList, in *Interp) (value.Value, bool) {
	if !n.isPlain || slices.ContainsFunc(args.values, value.Value.IsObject) {
		return value.Null, false
	}
	if b.Scalar != nil && len(args.values) == 1 && (!b.KeepsIntegers || args.values[0].Kind() == value.Double) {
		if x, ok := args.values[0].UnboxedNumber(); ok {
			y := b.Scalar(x)
			return value.Float(y), !math.IsNaN(y)
		}
	}
	if b.Quick != nil {
		return b.Quick(in, args.values)
	}
	return value.Null, false
}

// pushPromises appends the arguments from one index up to another, unevaluated. If from is 0 it
// starts the list.
func (n *callNode) pushPromises(args *argList, e *Env, from, to int) {
	if from == 0 {
		n.start(args)
	}
	for i := from; i < to; i++ {
		switch arg := &n.args[i]; {
		case arg.node != nil:
			args.pushPromise(arg.node, e)
		case arg.isDots:
			e.dots().forwardTo(args)
			continue
		default:
			args.push(arg.expr)
		}
		n.label(args, i)
	}
}

func (n *callNode) start(args *argList) {
	if args.names, args.exprs = n.names, n.exprs; n.hasDots {
		args.startLabels()
	}
}

func (n *callNode) label(args *argList, i int) {
	if n.hasDots {
		args.label(value.Items{Names: n.names}.Name(i), n.exprs[i])
	}
}

// applyTo makes the call with its first argument already evaluated. If replacement is not nil,
// that is the last argument, and owned tells a builtin whether it may change the first.
func (n *callNode) applyTo(e *Env, first value.Value, replacement *value.Value, owned func() bool) value.Value {
	in, fn, end := e.in, n.function(e), len(n.args)
	if replacement != nil {
		end--
	}
	args := in.newArgs()
	n.start(args)
	args.push(first)
	n.label(args, 0)
	n.pushPromises(args, e, 1, end)
	if replacement != nil {
		args.push(*replacement)
		n.label(args, end)
		args.owned = owned != nil && in.mayChange(fn, args, e, owned)
	}
	result := in.apply(fn, n.call, args, e, nil)
	in.releaseArgs(args)
	in.invisible = false
	return result
}

// mayChange decides whether a replacement builtin may work in place. The other arguments are
// evaluated first, since they might give the target another holder.
func (in *Interp) mayChange(fn value.Value, args *argList, e *Env, owned func() bool) bool {
	target := args.values[0]
	if b := BuiltinOf(fn); b == nil || b.Flags&Lazy != 0 || in.hasClosureMethod(in.symbol(b.Name), target, e) {
		return false
	}
	for i, v := range args.values {
		if !args.isAbsent(i, false) {
			in.forced(v)
		}
	}
	target.Release()
	defer target.Hold()
	return owned()
}

func (in *Interp) hasClosureMethod(generic *symbol, object value.Value, e *Env) bool {
	for _, class := range object.Attr("class").Strings() {
		if in.methodFor(generic, class, e).Kind() == value.Closure {
			return true
		}
	}
	return false
}
