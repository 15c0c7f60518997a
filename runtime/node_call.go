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

	variable *variable // node, if it is one
	fast     *speculation
}

func (arg *argNode) asNode() node {
	if arg.node == nil {
		return &constant{arg.expr}
	}
	return arg.node
}

func (s *scope) argument(expr value.Value) argNode {
	arg := argNode{expr: expr.Share(), isDots: isDots(expr), slot: s.layout.slot(expr.Symbol())}
	if !arg.isDots && !expr.IsMissing() && (expr.Kind() == value.Symbol || expr.Kind() == value.Language) {
		arg.node = s.compile(expr, tail)
	}
	arg.variable, _ = arg.node.(*variable)
	arg.fast = speculationOf(arg.node)
	return arg
}

// callNode is an ordinary call.
type callNode struct {
	speculation
	place    // of the function
	site     site
	sitePace backoff
	call     value.Value
	sym      *symbol // the function's name, or nil if callee gives it
	callee   node
	args     []argNode
	exprs    []value.Value
	names    []string
	hasDots  bool
	isPlain  bool // a few unnamed arguments, none empty
	tail     bool

	memo        *memo
	lastBuiltin *builtin
	isDirect    bool // lastBuiltin needs no promises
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
		n.place = s.placeOf(n.sym)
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
	if x := n.try(e); !math.IsNaN(x) {
		return n.model.WithNumber(x)
	}
	if v := n.tryVector(n, e); !v.IsMarker() {
		return v
	}
	in, fn := e.in, n.function(e)
	switch def := value.As[value.Function](fn).Definition.(type) {
	case *code:
		if def == n.site.code && n.site.epoch == in.epoch {
			return n.missed(n, e, n.callSite(e, fn))
		}
	case *builtin:
		if n.canEvaluateNow(def, e) {
			args := in.newArgs()
			n.pushValues(args, e, def.Flags&Pure != 0 && in.tracer == nil)
			return n.missed(n, e, n.finishBuiltin(e, fn, def, args))
		}
	}
	args := in.newArgs()
	n.pushPromises(args, e, 0, len(n.args))
	result := in.apply(fn, n.call, args, e, nil)
	if c, ok := fn.Function().Definition.(*code); ok && !n.hasDots && !in.NoFastPaths && n.sitePace.isDue() {
		n.prime(c, args, in)
	}
	in.releaseArgs(args)
	in.invisible = in.invisible && n.tail
	return n.missed(n, e, result)
}

// finishBuiltin calls a builtin whose arguments have been evaluated.
func (n *callNode) finishBuiltin(e *Env, fn value.Value, b *builtin, args *argList) value.Value {
	in := e.in
	result, ok := n.tryQuick(b, args, in)
	if !ok && b.Flags&Pure != 0 && in.tracer == nil && !in.NoFastPaths {
		result = n.recalled(e, fn, args)
		ok = !result.IsMarker()
	}
	if !ok {
		result = in.apply(fn, n.call, args, e, nil)
		in.invisible = in.invisible && n.tail
	}
	in.releaseSpent(b, args, result)
	return result
}

// needsNoPromises reports whether evaluating the arguments as written, before the call, is the same
// as evaluating them when the builtin would.
func (n *callNode) needsNoPromises(b *builtin) bool {
	if n.hasDots || b.Flags&Lazy != 0 || b.Flags&LazyDots != 0 && len(n.args) > b.dotsAt {
		return false
	}
	var evaluated []int
	for i, arg := range n.args {
		if arg.node != nil {
			evaluated = append(evaluated, i)
		}
	}
	switch {
	case b.Flags&Primitive != 0:
		return true
	case b.First != "" && len(evaluated) > 1:
		return false
	case b.generic != nil: // a method may be lazy in all but the object
		return len(evaluated) == 0 || len(evaluated) == 1 && evaluated[0] == 0 && (n.names == nil || n.names[0] == "")
	case n.names == nil || len(evaluated) < 2:
		return true
	}
	// Names must follow the unnamed arguments, in the order of the formals.
	previous := -1
	for _, i := range evaluated {
		formal := slices.Index(b.names, n.names[i])
		if n.names[i] == "" && !slices.ContainsFunc(n.names[:i], func(name string) bool { return name != "" }) {
			formal = i
		}
		if formal <= previous {
			return false
		}
		previous = formal
	}
	return true
}

// canEvaluateNow reports whether a builtin's arguments need no promises.
func (n *callNode) canEvaluateNow(b *builtin, e *Env) bool {
	if b != n.lastBuiltin {
		n.lastBuiltin, n.isDirect = b, n.needsNoPromises(b)
	}
	if !n.isDirect {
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

func (n *callNode) pushValues(args *argList, e *Env, isBorrowed bool) {
	args.names, args.exprs = n.names, n.exprs
	for i := range n.args {
		if arg := &n.args[i]; arg.node == nil {
			args.push(arg.expr)
		} else {
			args.pushFor(arg.node.eval(e), isBorrowed)
			e.in.invisible = false
		}
	}
}

func (n *callNode) tryQuick(b *builtin, args *argList, in *Interp) (value.Value, bool) {
	if !n.isPlain || in.tracer != nil || slices.ContainsFunc(args.values, value.Value.IsObject) {
		return value.Null, false
	}
	if b.Scalar != nil && len(args.values) == 1 && (!b.KeepsIntegers || args.values[0].Kind() == value.Double) {
		if x, ok := args.values[0].UnboxedNumber(); ok {
			y := b.Scalar(x)
			return value.Float(y), !math.IsNaN(y)
		}
	}
	if b.Measure != nil && len(args.values) == 1 && args.values[0].IsVector() {
		size, ok := b.Measure(args.values[0])
		return value.Int(size), ok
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
		if !args.isAbsent(i) {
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
