package runtime

import (
	"math"
	"slices"

	"mlr/runtime/value"
)

// pureFunction is a closure whose body is a scalar form: it sets its own variables to numbers,
// branches and returns a number. A call needs no promise, no entry on the stack and no matching.
type pureFunction struct {
	code    *code
	formals []shape
	model   value.Value
	body    scalarFunc

	envs      []*Env // one for each depth of recursion
	depth     int
	hasFailed bool // within the outermost call, so that the rest of it is quick
}

// pureCall is one call of a pureFunction.
type pureCall struct {
	*pureFunction
	place
	sym  *symbol
	fn   value.Value // the closure that was last called, which may be any with the same code
	home *Env

	numbers []numberArgument
	others  []otherArgument
}

type numberArgument struct {
	run   scalarFunc
	model value.Value
	slot  int
}

type otherArgument struct {
	fetch valueFunc
	slot  int
}

func (s *specialiser) closure(n *callNode, fn value.Value) (form, bool) {
	c, _ := fn.Function().Definition.(*code)
	if c.compiled == nil || c.compiled.guarded || c.dotsAt < len(c.names) {
		return form{}, false
	}
	call := &pureCall{place: s.placeOf(n.place, n.sym), sym: n.sym}
	sample, repeats := c.layout.newEnv(s.e.in), s.work.repeats
	sample.parent = AsEnv(fn.Function().Env)
	if !call.takeArguments(s, n, c, sample) {
		return form{}, false
	}
	if call.pureFunction = s.function(c, sample, n.seen); call.pureFunction == nil || !call.meet(s.e) {
		return form{}, false
	}
	if loop := s.work.loop; loop != nil && loop.mask != nil && s.work.repeats > repeats {
		return form{}, false // a batch would make the call even if no round does
	}
	s.work.isCostly = true
	return computed(call.model.Kind(), call.compile()), true
}

// takeArguments specialises the arguments, and gives the sample environment values like theirs. A call
// computes them all, so one that may recurse, at a cost without bound, must be sure to be used.
func (call *pureCall) takeArguments(s *specialiser, n *callNode, c *code, sample *Env) bool {
	matched := n.match(&c.formals, s.e.in)
	if matched == nil {
		return false
	}
	var strict []bool // needed only for a lone argument, whose order cannot matter
	if len(n.args) == 1 {
		strict, _ = c.strictFormals()
	}
	for slot, source := range matched.source {
		arg, from := c.defaultNodes[slot], s.maybe()
		switch {
		case source >= 0:
			if arg = n.args[source]; strict != nil && strict[slot] {
				from = s
			}
		case arg.node != nil || arg.expr.IsMissing():
			call.others, sample.slots[slot] = append(call.others, otherArgument{nil, slot}), missingArg
			continue
		}
		repeats := s.work.repeats
		f, ok := from.form(arg.asNode())
		switch {
		case s.work.repeats > repeats && !s.isSureToRead(c, slot, []node{c.compiled.node}):
			return false
		case ok && f.run != nil && f.names == nil:
			call.numbers, sample.slots[slot] = append(call.numbers, numberArgument{f.run, f.model, slot}), f.model
		case ok && arg.variable != nil && f.fetch != nil && !s.changes(arg.variable.sym):
			call.others, sample.slots[slot] = append(call.others, otherArgument{f.fetch, slot}), arg.variable.peek(s.e)
		default:
			return false
		}
	}
	return true
}

// isSureToRead reports whether every path through what remains of c's body reads a formal.
func (s *specialiser) isSureToRead(c *code, slot int, list []node) bool {
	if s.work.size++; len(list) == 0 || s.work.size > maxFormNodes {
		return false
	}
	along := func(nodes ...node) bool { return s.isSureToRead(c, slot, nodes) }
	before := func(first ...node) bool { return along(append(first, list[1:]...)...) }
	switch n := list[0].(type) {
	case *block:
		return before(value.Map(n.statements, statement.asNode)...)
	case *returnNode:
		return along(n.value)
	case *ifElse:
		return along(n.test) || before(n.then) && before(n.otherwise)
	}
	first := newStrictness(c)
	first.follow(list[0])
	return first.used[slot] || !slices.Contains(first.assigned, slot) && before()
}

// function specialises a body for arguments like those in sample, or returns nil.
func (s *specialiser) function(c *code, sample *Env, result shape) *pureFunction {
	formals := value.Map(sample.slots[:len(c.names)], shapeOf)
	for _, f := range s.work.functions {
		if f.code == c && slices.Equal(f.formals, formals) {
			s.work.repeats++
			return f
		}
	}
	if result.sort != bareNumber {
		return nil
	}
	f := &pureFunction{code: c, formals: formals, model: value.ZeroScalar(result.kind), body: alwaysGiveUp}
	s.work.functions = append(s.work.functions, f)
	body, ok := (&specialiser{e: sample, work: s.work}).statements([]node{c.compiled.node}, result.kind)
	if !ok {
		return nil
	}
	f.body = body
	return f
}

func alwaysGiveUp(*Env) float64 { return giveUp }

// statements specialises what remains of a body, whose result must be a number of the given kind.
func (s *specialiser) statements(list []node, kind value.Kind) (scalarFunc, bool) {
	if s.work.size++; s.work.size > maxFormNodes {
		return nil, false
	}
	rest := list[1:]
	switch n := list[0].(type) {
	case *block:
		return s.statements(append(value.Map(n.statements, statement.asNode), rest...), kind)
	case *returnNode:
		return s.statements([]node{n.value}, kind)
	case *ifElse:
		return s.branches(n, rest, kind)
	case *assignment:
		return s.localAssignment(n, rest, kind)
	case invisibleNull:
		if len(rest) > 0 {
			return s.statements(rest, kind)
		}
	}
	result, ok := s.scalar(list[0])
	return result.run, ok && len(rest) == 0 && result.model.Kind() == kind && result.names == nil
}

// branches lets one branch give up, since it is often a call of stop.
func (s *specialiser) branches(n *ifElse, rest []node, kind value.Kind) (scalarFunc, bool) {
	test, ok := s.scalar(n.test)
	if !ok {
		return nil, false
	}
	var runs [2]scalarFunc
	ok = false
	for i, branch := range []node{n.then, n.otherwise} {
		runs[i] = alwaysGiveUp
		before := slices.Clone(s.e.slots)
		if run, isPure := s.statements(append([]node{branch}, rest...), kind); isPure {
			runs[i], ok = run, true
		}
		s.e.slots = before
	}
	return scalarChoice(test.run, runs[0], runs[1]), ok
}

func (s *specialiser) localAssignment(n *assignment, rest []node, kind value.Kind) (scalarFunc, bool) {
	number, ok := s.scalar(n.value)
	if !ok || n.cell != nil || len(rest) == 0 || number.names != nil {
		return nil, false
	}
	s.e.slots[n.slot] = number.model
	next, ok := s.statements(rest, kind)
	return assigning(n.slot, number.model, number.run, next), ok
}

//go:noinline
func assigning(slot int, model value.Value, run, next scalarFunc) scalarFunc {
	return func(e *Env) float64 {
		x := run(e)
		if math.IsNaN(x) {
			return x
		}
		e.slots[slot] = model.WithNumber(x)
		return next(e)
	}
}

// meet reports whether the name still means a closure with the same code.
func (call *pureCall) meet(e *Env) bool {
	fn := e.peekFunction(call.sym)
	if fn.Kind() != value.Closure || fn.Function().Definition != value.Definition(call.code) {
		return false
	}
	home := AsEnv(fn.Function().Env)
	if home != e.in.Global && call.code.layout.seesGlobal {
		return false
	}
	call.fn, call.home = fn, home
	return true
}

//go:noinline
func (call *pureCall) compile() scalarFunc {
	f, locals := call.pureFunction, len(call.code.names)
	return func(e *Env) float64 {
		in := e.in
		if f.hasFailed || in.depth+f.depth >= in.maxDepth || in.interrupted.Load() || !call.in(e).Is(call.fn) && !call.meet(e) {
			return f.fail()
		}
		if f.depth == len(f.envs) {
			f.envs = append(f.envs, f.code.layout.newEnv(in))
		}
		env := f.envs[f.depth]
		if f.depth++; env.parent != call.home {
			env.parent = call.home
		}
		x := 0.0
		for i := range call.numbers {
			arg := &call.numbers[i]
			if x = arg.run(e); math.IsNaN(x) {
				break
			}
			if slot := &env.slots[arg.slot]; !slot.SetLike(arg.model, x) {
				*slot = arg.model.WithNumber(x)
			}
		}
		for i := locals; i < len(env.slots); i++ {
			env.slots[i] = unbound
		}
		if call.others != nil && !math.IsNaN(x) {
			x = call.runWithOthers(e, env)
		} else if !math.IsNaN(x) {
			x = f.body(env)
		}
		if f.depth--; math.IsNaN(x) {
			return f.fail()
		}
		return x
	}
}

func (f *pureFunction) fail() float64 {
	f.hasFailed = f.depth > 0
	return giveUp
}

func (call *pureCall) runWithOthers(e, env *Env) float64 {
	x, isComplete := giveUp, true
	for _, arg := range call.others {
		if env.slots[arg.slot] = missingArg; arg.fetch != nil {
			env.slots[arg.slot] = arg.fetch(e)
			isComplete = isComplete && !env.slots[arg.slot].IsMarker()
		}
	}
	if isComplete {
		x = call.body(env)
	}
	for _, arg := range call.others {
		env.slots[arg.slot] = unbound
	}
	return x
}
