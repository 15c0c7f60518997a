package runtime

import (
	"math"
	"slices"

	"mlr/runtime/value"
	"mlr/runtime/vec"
)

func (s *specialiser) call(n *callNode) (form, bool) {
	if n.sym == nil || n.hasDots || slices.ContainsFunc(n.exprs, value.Value.IsMissing) {
		return form{}, false
	}
	fn := s.e.peekFunction(n.sym)
	if fn.IsNull() || s.changes(n.sym) {
		return form{}, false
	}
	b, isBuiltin := fn.Function().Definition.(*builtin)
	if !isBuiltin {
		return s.closure(n, fn)
	}
	p := &Pattern{s: s, b: b, call: n, plan: n.match(&b.formals, s.e.in)}
	if n.sym.redefined { // the name is also a variable somewhere, which the epoch does not watch
		p.checks = append(p.checks, func(e *Env) bool { return e.peekFunction(n.sym) == fn })
	}
	if b.generic != nil && b.Group == "" && b.Flags&Primitive == 0 {
		p.checks = append(p.checks, withoutMethods(b))
	}
	if p.plan == nil || len(n.args) == 0 {
		return form{}, false
	}
	if f, ok := p.direct(); ok {
		return f.checked(p.checks), true
	}
	if b.Flags&Pure == 0 {
		return form{}, false
	}
	return p.pure(fn)
}

// match returns which argument each formal takes, or nil if that is an error.
func (n *callNode) match(f *formals, in *Interp) (p *plan) {
	in.quietly(func() value.Value {
		p = f.planFor(&argList{values: n.exprs, names: n.names})
		return value.Null
	})
	return p
}

// direct returns the form of a builtin whose record gives its meaning on numbers.
func (p *Pattern) direct() (form, bool) {
	b, n := p.b, p.call
	switch isSingle := n.isPlain && len(n.args) == 1; {
	case b.Scalar != nil && isSingle:
		return p.mapped()
	case b.Measure != nil && isSingle:
		x, ok := p.s.form(n.args[0].asNode())
		if !ok {
			return form{}, false
		}
		return computed(value.Integer, measured(x.valueFunc(), b.Measure)), true
	case b.Pair != nil && n.isPlain && !isSingle:
		return p.folded()
	case b.Rows != nil && n.isPlain && len(n.args) == 2 && n.seen.isColumn:
		return p.product()
	case b.Reduce != nil:
		return p.reduced()
	case b.Kernel != nil:
		if k := b.Kernel(p); k != nil {
			return p.kernel(k)
		}
	}
	return form{}, false
}

func (p *Pattern) mapped() (form, bool) {
	operands, ok := p.s.numbers(1, p.call.args[0].asNode())
	if !ok {
		return form{}, false
	}
	x, kind := operands[0], p.resultKind(operands...)
	if x.term != nil {
		return (&term{expr: p.call.call, kind: kind, apply: p.b.Map}).over(x), true
	}
	f := computed(kind, remembering(p.b.Scalar, x.scalar))
	f.names = x.names
	return f, true
}

func (p *Pattern) folded() (form, bool) {
	operands, ok := p.s.numbers(1, value.Map(p.call.args, func(arg argNode) node { return arg.asNode() })...)
	if !ok || slices.ContainsFunc(operands, form.isVector) {
		return form{}, false
	}
	result, pair := operands[0], p.b.Pair
	for _, next := range operands[1:] {
		if kind := max(result.kind(), next.kind(), value.Integer); result.varies() || next.varies() {
			result = (&term{kind: kind, kernel: &Kernel{Scalar: func(x, y, _, _ float64) float64 { return pair(x, y) }}}).over(result, next)
		} else {
			result = computed(kind, paired(pair, result.run, next.run))
		}
	}
	return result, true
}

func (p *Pattern) reduced() (form, bool) {
	p.Flag("na.rm") // either way, since a missing value gives up
	nodes, ok := p.operands(p.b.names[:1])
	if !ok || len(nodes) != 1 {
		return form{}, false
	}
	x, ok := p.s.form(nodes[0])
	if !ok || x.term == nil || p.b.Reduce.Kind(x.kind()) == value.Nil {
		return form{}, false
	}
	if x.isPlain && x.kind() == value.Logical { // there is nothing to fuse, and Fn may stop early
		return form{}, false
	}
	kind, fused, reduce := p.b.Reduce.Kind(x.kind()), newFusion(x.term), p.b.Reduce.Of
	if kind == value.Integer {
		return computed(kind, func(e *Env) float64 { return vec.StrictInteger(fused.reduce(e, reduce)) }), true
	}
	return computed(kind, func(e *Env) float64 { return fused.reduce(e, reduce) }), true
}

func (p *Pattern) kernel(k *Kernel) (form, bool) {
	nodes, ok := p.operands(k.Formals)
	if !ok || k.Draw != nil && (p.call != p.s.root || p.call.seen.sort != bareNumber) {
		return form{}, false
	}
	operands, ok := p.kernelOperands(k, nodes)
	if !ok {
		return form{}, false
	}
	kind := p.resultKind(operands...)
	if k.Converts != nil {
		// Merely stripping a vector is best left to Fn, which need not copy it.
		kind, ok = k.Converts(operands[0].kind()), p.call != p.s.root || !operands[0].isPlain || !operands[0].isVector()
	} else if k.Chooses {
		kind, ok = operands[1].kind(), operands[1].kind() == operands[2].kind()
	}
	if hasTerm(operands) {
		f := (&term{expr: p.call.call, kind: kind, kernel: k}).over(operands...)
		if k.Chooses && f.varies() {
			f.term.kernel = choosing
		} else if f.varies() && k.Converts == nil && p.s.work.loop.mask != nil {
			f.term.operands, f.term.sieve = append(f.term.operands, p.s.work.loop.mask), new(sieve)
		}
		return f, ok && k.Draw == nil && (operands[0].term != nil || !k.Chooses || f.varies())
	}
	if k.Draw != nil {
		return form{fetch: drawing(k, operands, p.checks), draws: true}, true
	}
	f := computed(kind, scalarKernel(k, operands))
	if k.Converts == nil {
		f.names = operands[0].names
	}
	return f, ok
}

func (p *Pattern) kernelOperands(k *Kernel, nodes []node) ([]form, bool) {
	if !k.Chooses {
		return p.s.numbers(1, nodes...) // the order of the rest is the builtin's own affair
	}
	operands, ok := p.s.alternatives(nodes[0], nodes[1], nodes[2])
	for i := 1; ok && i < len(operands); i++ {
		// A fusion computes both branches, so it must not take on a slow one that has never been needed.
		ok = !operands[i].isVector() || !operands[i].term.hasKernel() || speculationOf(nodes[i]).hasRun()
	}
	return operands, ok
}

func (p *Pattern) resultKind(operands ...form) value.Kind {
	if p.b.KeepsIntegers {
		return slices.Max(append(value.Map(operands, form.kind), value.Integer))
	}
	return value.Double
}

// scalarOperands computes the operands of a kernel. Those that it lacks are 0.
type scalarOperands [len(Operands{})]struct {
	run      scalarFunc
	constant float64
}

func newScalarOperands(operands []form) *scalarOperands {
	var all scalarOperands
	for i, f := range operands {
		if all[i].constant = f.constant; !f.isConstant {
			all[i].run = f.run
		}
	}
	return &all
}

func (all *scalarOperands) at(i int, e *Env) float64 {
	if all[i].run == nil {
		return all[i].constant
	}
	return all[i].run(e)
}

func scalarKernel(k *Kernel, operands []form) scalarFunc {
	if k.Chooses {
		return scalarChoice(operands[0].run, operands[1].run, operands[2].run)
	}
	x := newScalarOperands(operands)
	return func(e *Env) float64 { return k.at(x.at(0, e), x.at(1, e), x.at(2, e), x.at(3, e)) }
}

// drawing is the one form with a side effect. It can only be a root, and draws last of all.
func drawing(k *Kernel, operands []form, checks []check) valueFunc {
	x := newScalarOperands(operands)
	return func(e *Env) value.Value {
		if a, b, c, d := x.at(0, e), x.at(1, e), x.at(2, e), x.at(3, e); !math.IsNaN(a+b+c+d) && e.in.tracer == nil && allHold(checks, e) {
			if v, ok := k.Draw(e.in, a, b, c, d); ok {
				return v
			}
		}
		return unbound
	}
}

// maxLiteralLength bounds what is kept of a call on constants, such as c(-1, 1) or 1:6.
const maxLiteralLength = 1024

// pure returns the form that runs the builtin itself: once if its arguments are constants, and
// otherwise as an operand of something faster.
func (p *Pattern) pure(fn value.Value) (form, bool) {
	s, fetches, isLiteral := p.s, make([]valueFunc, len(p.call.args)), true
	for i := range fetches {
		f, ok := s.form(p.call.args[i].asNode())
		if !ok {
			return form{}, false
		}
		fetches[i], isLiteral, s = f.valueFunc(), isLiteral && f.isLiteral, s.maybe()
	}
	fetch := p.running(fn, fetches)
	if isLiteral && p.call.seenLength <= maxLiteralLength && p.call.seen.sort != unseen {
		if v := fetch(s.e); !v.IsMarker() {
			f, ok := s.leaf(p.call.call, shapeOf(v), keeping(v.Share(), p.checks))
			f.isPlain, f.isLiteral = false, len(p.checks) == 0
			return f, ok
		}
	}
	if p.b.Quick != nil && p.call.isPlain && len(fetches) == 1 && p.call.seen.sort == bareNumber && p.call.seen.kind == value.Logical {
		return computed(value.Logical, testing(p.b.Quick, fetches[0])).checked(p.checks), true
	}
	s.work.isCostly = true
	return s.leaf(p.call.call, p.call.seen, fetch)
}

// testing is a question about one value, such as is.null(x).
func testing(quick func(*Interp, []value.Value) (value.Value, bool), fetch valueFunc) scalarFunc {
	args := make([]value.Value, 1)
	return func(e *Env) float64 {
		if args[0] = fetch(e); args[0].IsMarker() || args[0].IsObject() || e.in.tracer != nil {
			return giveUp
		}
		answer, ok := quick(e.in, args)
		if args[0] = value.Null; ok && answer.IsLike(value.True) {
			return answer.Number()
		}
		return giveUp
	}
}

func keeping(v value.Value, checks []check) valueFunc {
	return func(e *Env) value.Value {
		if !allHold(checks, e) {
			return unbound
		}
		return v
	}
}

func (p *Pattern) running(fn value.Value, fetches []valueFunc) valueFunc {
	n, b, checks := p.call, p.b, p.checks
	return func(e *Env) value.Value {
		in, args := e.in, e.in.newArgs()
		args.names, args.exprs = n.names, n.exprs
		for _, fetch := range fetches {
			v := fetch(e)
			if args.pushFor(v, true); v.IsMarker() || v.IsObject() || in.tracer != nil || !allHold(checks, e) {
				in.releaseArgs(args)
				return unbound
			}
		}
		return in.quietly(func() value.Value { return n.finishBuiltin(e, fn, b, args) })
	}
}

// remembering applies f and keeps the latest result, since loops often repeat an argument.
//
//go:noinline
func remembering(f func(float64) float64, arg scalar) scalarFunc {
	last := &struct{ x, result float64 }{giveUp, giveUp}
	inSlot, slot, run := arg.source() == fromSlot, arg.slot, arg.run
	return func(e *Env) float64 {
		x, ok := 0.0, false
		if inSlot {
			x, ok = e.slots[slot].UnboxedFloat()
		}
		if !ok {
			x = run(e)
		}
		if math.Float64bits(x) != math.Float64bits(last.x) {
			if math.IsNaN(x) {
				return x
			}
			last.x, last.result = x, f(x)
		}
		return last.result
	}
}

func paired(f func(x, y float64) float64, x, y scalarFunc) scalarFunc {
	return func(e *Env) float64 { return f(x(e), y(e)) }
}

func measured(fetch valueFunc, measure func(value.Value) (int, bool)) scalarFunc {
	return func(e *Env) float64 {
		if x := fetch(e); x.IsVector() && !x.IsObject() {
			if size, ok := measure(x); ok {
				return float64(size)
			}
		}
		return giveUp
	}
}
