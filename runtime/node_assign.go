package runtime

import (
	"math"
	"slices"

	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// target is the variable that an assignment changes.
type target struct {
	place
	sym     *symbol
	isSuper bool
}

func (s *scope) target(name string, isSuper bool) target {
	sym := s.in.symbol(name)
	s.in.redefine(sym)
	if isSuper {
		return target{place{cell: &nowhere}, sym, true}
	}
	return target{s.placeOf(sym), sym, false}
}

// find returns the cell to assign to, which may be unbound.
func (t *target) find(e *Env) *value.Value {
	switch {
	case t.cell != &nowhere:
		return t.in(e)
	case !t.isSuper:
		return e.writableCell(t.sym.name)
	}
	cell := e.parent.lookup(t.sym)
	if cell == nil {
		cell = &t.sym.global
	} else if cell == t.sym.attached || e == e.in.Global {
		cell = e.parent.Where(t.sym.name).writableCell(t.sym.name)
	}
	if e.in.tracer != nil {
		e.in.tracer.Assigned(cell)
	}
	return cell
}

func (t *target) set(e *Env, v value.Value) { store(t.find(e), v) }

type assignment struct {
	target
	value node
	fast  *speculation
	tail  bool
}

func (s *scope) assignment(expr value.Value, isSuper bool, at position) node {
	left, right := expr.Call().Args[0], s.compile(expr.Call().Args[1], 0)
	root := rootName(left)
	if root == "" {
		return goNode(func() value.Value {
			s.in.push(expr)
			if left.Kind() == value.Language {
				panic(value.Errorf("target of assignment expands to non-language object"))
			}
			panic(value.Errorf("invalid (do_set) left-hand side to assignment"))
		})
	}
	simple := assignment{s.target(root, isSuper), right, speculationOf(right), at&tail != 0}
	if left.Kind() != value.Language {
		if call, ok := right.(*callNode); ok && call.isPlain && s.mayAppend(call.sym) && len(call.args) == 2 && call.exprs[0].Symbol() == root && !isSuper {
			return &appending{simple, call}
		}
		return &simple
	}
	n := &replacement{assignment: simple, call: expr}
	for ; left.Kind() == value.Language; left = left.Call().Args[0] {
		n.steps = append(n.steps, s.replaceStep(left, expr.Call().Args[1]))
	}
	slices.Reverse(n.steps)
	return n
}

func (n *assignment) eval(e *Env) value.Value {
	x := n.fast.try(e)
	if cell := n.in(e); !math.IsNaN(x) && cell.SetLike(n.fast.model, x) && !n.tail {
		return *cell
	}
	return n.finish(e, x)
}

// finish does the assignment, given what the scalar form of the right side gave.
func (n *assignment) finish(e *Env, x float64) value.Value {
	if math.IsNaN(x) {
		return n.assign(e, n.value.eval(e))
	}
	return n.assign(e, n.fast.model.WithNumber(x))
}

func (n *assignment) assign(e *Env, v value.Value) value.Value {
	if cell := n.in(e); cell.IsUnboxed() && v.IsUnboxed() {
		*cell = v
	} else {
		cell = n.find(e)
		old, isNew := *cell, v.IsTemporary()
		if store(cell, v); old.IsRecyclable() {
			e.in.spares.put(old)
		}
		if isNew {
			v.AllowRecycling()
		}
	}
	if n.tail {
		e.in.invisible = true
	}
	return v
}

// appending is x <- f(x, v). If f is c, growing a vector one element at a time takes linear time.
type appending struct {
	assignment
	call *callNode
}

func (s *scope) mayAppend(sym *symbol) bool {
	if sym == nil {
		return false
	}
	entry := s.in.index.anyPackage(sym.name)
	return entry != nil && entry.Builtin != nil && entry.Builtin.Flags&Appends != 0
}

func (n *appending) eval(e *Env) value.Value {
	x := *n.in(e)
	if !x.IsBoxedVector() || x.HasAttrs() || x.Len() < 32 || e.in.tracer != nil {
		return n.assignment.eval(e)
	}
	fn := n.call.function(e)
	b, ok := fn.Function().Definition.(*builtin)
	if !ok || b.Flags&Appends == 0 || !n.call.canEvaluateNow(b, e) {
		return n.assignment.eval(e)
	}
	args := e.in.newArgs()
	n.call.pushValues(args, e, false)
	x.Release()
	v, isOwned := args.values[1], x == args.values[0] && x == *n.in(e) && x.HasOneHolder()
	if x.Hold(); !isOwned || v.HasAttrs() || v.Kind() != x.Kind() && (x.Kind() != value.Double || !v.IsNumber()) {
		return n.assign(e, n.call.finishBuiltin(e, fn, b, args))
	}
	x.Extend(x.Len() + v.Len())
	x.CopyFrom(x.Len()-v.Len(), vec.As(e.in, v, x.Kind()), 0, v.Len())
	e.in.releaseArgs(args)
	return n.assign(e, x)
}

// replacement is an assignment through calls, such as names(x$a)[2] <- v.
type replacement struct {
	assignment
	call  value.Value
	steps []*replaceStep // from the variable outwards

	// For x[i] <- number: the subscripts as scalars, while epoch is the session's.
	finder cellFinder
	epoch  int
	pace   backoff
}

// replaceStep is one of those calls: as a getter, and as its replacement function.
type replaceStep struct {
	getter, setter inlined
	index          *indexStep // if the call is plain indexing
}

func (s *scope) replaceStep(call, right value.Value) *replaceStep {
	parts := call.Call()
	name, args := parts.Fn.Symbol(), value.Of(value.Sym("*tmp*")).Join(value.Items{Values: parts.Args[1:]})
	args.Names = slices.Clone(parts.Names)
	setter := value.Sym(name + "<-")
	if qualifier := parts.Fn.Callee(); (qualifier == "::" || qualifier == ":::") && parts.Fn.Len() == 3 {
		setter = value.CallOf(qualifier, parts.Fn.Call().Args[0], value.Sym(rootName(parts.Fn.Call().Args[1])+"<-"))
	}
	step := &replaceStep{
		getter: inlined{sym: s.in.symbol(name), call: callAt(parts.Fn, args, call)},
		setter: inlined{sym: s.in.symbol(name + "<-"), call: callAt(setter, args.With("value", right), call)},
	}
	if len(parts.Args) > 1 && parts.Names == nil && !slices.ContainsFunc(parts.Args, isDots) && !s.in.NoFastPaths {
		step.index = s.indexStep(name, call)
	}
	return step
}

// callAt returns a call that errors will place where another was written.
func callAt(fn value.Value, args value.Items, written value.Value) value.Value {
	call := value.NewCall(fn, args)
	call.Call().Pos = written.Pos()
	return call
}

// ownership decides whether a value reached from a variable may be changed in place.
type ownership struct {
	root     value.Value
	cell     *value.Value // that held root, if known; a subscript may assign to it
	unshared bool         // each step so far took an element from a container with one holder
}

// ownerOf starts at a variable, whose cell is nil if it is not known.
func ownerOf(root value.Value, cell *value.Value) ownership {
	return ownership{root, cell, root.HasOneHolder()}
}

func (o ownership) of(x value.Value) bool {
	return o.unshared && x.HasOneHolder() && o.root.HasOneHolder() && (o.cell == nil || *o.cell == o.root)
}

func (n *replacement) eval(e *Env) value.Value {
	var v value.Value
	if x := n.fast.try(e); math.IsNaN(x) {
		v = n.value.eval(e)
	} else {
		v = n.fast.model.WithNumber(x)
	}
	if n.epoch == e.in.epoch && v.IsUnboxed() {
		i, j := n.finder.find(e)
		if x := *n.in(e); x.HasOneHolder() && (n.finder.knows(x) || n.meet(x, e.in)) {
			if at := n.finder.position(i, j, x.Len()); at >= 0 && x.SetScalar(at, v) {
				e.in.invisible = n.tail
				return v
			}
		}
	}
	if v.IsUnboxed() && n.setInList(e, v) {
		e.in.invisible = n.tail
		return v
	}
	if v.IsUnboxed() && len(n.steps) == 1 && n.pace.isDue() {
		n.specialise(e)
	}
	return n.general(e, v)
}

func (n *replacement) meet(x value.Value, in *Interp) bool {
	isPlain := x.IsBoxedVector() && in.hasPlainCells(x, n.steps[0].setter.sym)
	if isPlain {
		n.finder.learn(x)
	}
	return isPlain
}

func (n *replacement) specialise(e *Env) {
	if n.epoch = 0; n.steps[0].index != nil && !n.steps[0].setter.sym.redefined {
		s := &specialiser{e: e, work: &specialising{}}
		if finder, ok := s.cellFinder(n.steps[0].index); ok && !s.work.isCostly {
			n.finder, n.epoch = finder, e.in.epoch
		}
	}
}

func (n *replacement) general(e *Env, v value.Value) value.Value {
	v.Hold()
	cell := n.in(e)
	x, owned := *cell, ownerOf(*cell, cell)
	if x.Kind() >= value.Promise {
		x, owned = n.current(e)
	}
	x.ForbidRecycling() // a subscript may assign to the variable
	if changed := n.replace(e, 0, x, v, owned); changed != *cell {
		store(n.find(e), changed)
	}
	v.Release()
	if n.tail {
		e.in.invisible = true
	}
	return v
}

// current returns the variable's value, which is owned only if the cell to be assigned is what holds it.
func (n *replacement) current(e *Env) (value.Value, ownership) {
	from := e
	if n.isSuper {
		from = e.parent
	}
	cell := from.lookup(n.sym)
	if cell == nil {
		e.in.push(n.call)
		panic(from.notFound("object '%s' not found", n.sym.name))
	}
	x, _ := e.in.read(cell, n.sym.name)
	if n.isSuper && cell != n.sym.attached || cell == e.cell(n.sym.name) {
		return x, ownerOf(x, cell)
	}
	return x, ownership{}
}

// replace returns x after the assignment through steps[level:].
func (n *replacement) replace(e *Env, level int, x, v value.Value, owned ownership) value.Value {
	step := n.steps[level]
	if level < len(n.steps)-1 {
		inner, innerOwned := step.get(e, x, owned)
		inner.ForbidRecycling()
		v = n.replace(e, level+1, inner, v, innerOwned)
	}
	if step.index != nil && !step.setter.sym.redefined && (!x.IsObject() || e.in.isPlain(x, step.setter.sym, e)) {
		return step.index.set(e, x, v, n.call, owned)
	}
	return step.callSetter(e, x, v, owned)
}

func (step *replaceStep) callSetter(e *Env, x, v value.Value, owned ownership) value.Value {
	setter := &step.setter
	if setter.asWritten == nil && setter.sym.name == "$<-" {
		args := setter.call.Call().Arguments()
		args.Values = []value.Value{args.Values[0], value.Str(rootName(args.Values[1])), args.Values[2]}
		setter.call = callAt(setter.call.Call().Fn, args, setter.call)
	}
	return setter.asCall(e).applyTo(e, x, &v, func() bool { return owned.of(x) })
}

func (step *replaceStep) get(e *Env, x value.Value, owned ownership) (value.Value, ownership) {
	if step.index == nil || step.getter.sym.redefined || e.in.hasClosureMethod(step.getter.sym, x, e) {
		return step.getter.asCall(e).applyTo(e, x, nil, nil), ownership{}
	}
	var inner value.Value
	switch {
	case e.in.isPlain(x, step.getter.sym, e):
		inner = step.index.get(e, x, step.getter.call)
	case step.index.kind == field:
		inner = step.getter.dispatch(e, x, value.Str(step.index.name))
	default:
		inner = step.getter.asCall(e).applyTo(e, x, nil, nil)
	}
	// A method written in R must see the old element, and a partly matched name is another element.
	exact := step.index.kind == element || step.index.kind == field && slices.Contains(x.Names(), step.index.name)
	switch {
	case e.in.hasClosureMethod(step.setter.sym, x, e):
		return inner, ownership{}
	case x.Kind() == value.Environment && AsEnv(x).label == nil: // the value of a locked binding is shared
		return inner, ownerOf(inner, AsEnv(x).cell(step.index.name))
	}
	owned.unshared = exact && x.IsList() && owned.of(x) && inner.HasOneHolder()
	return inner, owned
}
