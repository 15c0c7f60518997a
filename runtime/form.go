package runtime

import (
	"math"
	"slices"

	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// shape is what a form expects of a value.
type shape struct {
	sort     valueSort
	kind     value.Kind
	isColumn bool // a matrix of one column and several rows
}

type valueSort uint8

const (
	unseen       valueSort = iota
	bareNumber             // one number without attributes
	namedNumber            // one number with a name, such as par[1]
	numberVector           // two or more, with no attributes but names, dim and dimnames
	bareText               // one string without attributes
	otherValue
)

func shapeOf(v value.Value) shape {
	s, attrs := shape{sort: otherValue, kind: v.Kind()}, v.Attrs()
	switch {
	case v.IsMarker():
		s.sort = unseen
	case v.Kind() == value.Character && v.Len() == 1 && attrs == nil:
		s.sort = bareText
	case !v.IsNumber():
	case v.Len() == 1 && attrs == nil:
		s.sort = bareNumber
	case v.Len() == 1 && len(attrs) == 1 && attrs[0].Name == "names":
		s.sort = namedNumber
	case v.Len() > 1 && vec.HasOnlyShape(v):
		dim := v.Attr("dim")
		s.sort, s.isColumn = numberVector, dim.Len() == 2 && dim.IntAt(1) == 1
	}
	return s
}

// form is the specialised version of an expression: a scalar, a term, or else only a fetch.
type form struct {
	scalar           // if run is set
	term   *term     // a vector of numbers
	fetch  valueFunc // if set, gives the value as it stands

	isPlain   bool // it is no faster than the node, and of use only as an operand
	isLiteral bool // it always gives the same
	draws     bool
	size      int // in nodes, of a scalar that a batch computes again wherever its variable is read
}

// scalar is a scalarFunc with the kind that its result stands for. A constant, or a variable whose
// place holds an unboxed value of that kind, can be read without the call.
type scalar struct {
	run   scalarFunc
	model value.Value // an unboxed value of the kind
	names *naming     // of a named number
	place
	constant             float64
	hasPlace, isConstant bool
}

// naming holds the attributes of the named number that a scalar has just read.
type naming struct{ attrs []value.Attr }

func computed(kind value.Kind, run scalarFunc) form {
	return form{scalar: scalar{model: value.ZeroScalar(kind), run: run}}
}

func (f form) kind() value.Kind {
	if f.term != nil {
		return f.term.kind
	}
	return f.model.Kind()
}

func (f form) varies() bool { return f.term != nil && f.term.varies }

func (f form) isVector() bool { return f.term != nil && !f.term.varies }

// valueFunc returns the form as one that gives a value.
func (f form) valueFunc() valueFunc {
	run, model, names := f.run, f.model, f.names
	switch {
	case f.fetch != nil:
		return f.fetch
	case f.term != nil:
		return newFusion(f.term).vector
	}
	return func(e *Env) value.Value {
		x := run(e)
		switch {
		case math.IsNaN(x):
			return unbound
		case names != nil:
			named := e.in.spares.take(model.Kind(), 1)
			named.SetScalar(0, model.WithNumber(x))
			return named.WithAttrs(names.attrs)
		}
		return model.WithNumber(x)
	}
}

// specialiser builds forms from the values that e holds now, and the shapes that nodes have seen.
type specialiser struct {
	e        *Env
	root     node
	work     *specialising
	reads    *[]read // if they are wanted
	isUnsure bool    // the ordinary nodes might not reach the present one
}

// specialising is what the specialisers of a root and of the functions that it calls share.
type specialising struct {
	size      int
	isCostly  bool
	functions []*pureFunction
	repeats   int      // calls of a function already among those, as any recursion is
	loop      *planner // if they are making a batch
}

const maxFormNodes = 400

func (s *specialiser) form(n node) (form, bool) {
	f, ok := s.operand(n)
	return f, ok && !f.varies()
}

// operand is form for an element-wise operation, which may also vary with the round of a batch.
func (s *specialiser) operand(n node) (form, bool) {
	if s.work.size++; s.work.size > maxFormNodes {
		return form{}, false
	}
	switch n := n.(type) {
	case *constant:
		return s.constant(n.value), true
	case *variable:
		return s.variable(n)
	case *binary:
		return s.binary(n)
	case *unary:
		return s.unary(n)
	case *shortCircuit:
		return s.shortCircuit(n)
	case *ifElse:
		return s.choice(n.test, n.then, n.otherwise)
	case *indexNode:
		return s.index(n)
	case *callNode:
		return s.call(n)
	}
	return form{}, false
}

// numbers specialises the operands of an element-wise operation. The ordinary nodes are sure to
// evaluate only so many of the first.
func (s *specialiser) numbers(sure int, nodes ...node) ([]form, bool) {
	forms := make([]form, len(nodes))
	for i, n := range nodes {
		if i == sure {
			s = s.maybe()
		}
		var ok bool
		if forms[i], ok = s.operand(n); !ok || forms[i].run == nil && forms[i].term == nil {
			return nil, false
		}
	}
	return forms, canCombine(forms)
}

// canCombine reports whether no whole vector meets a number that varies with the round.
func canCombine(forms []form) bool {
	return !slices.ContainsFunc(forms, form.varies) || !slices.ContainsFunc(forms, form.isVector)
}

func hasTerm(forms []form) bool {
	return slices.ContainsFunc(forms, func(f form) bool { return f.term != nil })
}

// over returns the form of t applied to operands.
func (t *term) over(operands ...form) form {
	t.operands, t.varies = termsOf(operands...), slices.ContainsFunc(operands, form.varies)
	for _, operand := range t.operands {
		t.size += 1 + operand.size
	}
	return form{term: t}
}

// maybe returns the specialiser for a part that is not always evaluated.
func (s *specialiser) maybe() *specialiser {
	return &specialiser{e: s.e, work: s.work, reads: s.reads, isUnsure: true}
}

// scalar specialises n where one number is needed, and its name is not.
func (s *specialiser) scalar(n node) (scalar, bool) {
	f, ok := s.form(n)
	return f.scalar, ok && f.run != nil
}

func (s *specialiser) constant(v value.Value) form {
	fetch := func(*Env) value.Value { return v }
	if !v.IsUnboxed() {
		return form{fetch: fetch, isLiteral: true}
	}
	x := v.Number()
	return form{scalar: scalar{run: func(*Env) float64 { return x }, model: v, constant: x, isConstant: true}, fetch: fetch, isLiteral: true}
}

// placeOf is a variable's place, or the global cell that it is sure to mean while the epoch lasts.
func (s *specialiser) placeOf(p place, sym *symbol) place {
	if p.cell == &nowhere && s.e.layout.relyOnGlobal() {
		return place{cell: &sym.global}
	}
	return p
}

func (s *specialiser) noteRead(n *variable) {
	at := s.placeOf(n.place, n.sym)
	if s.reads == nil || at.cell == &n.sym.global {
		return
	}
	r := read{n, at.cell == nil && !s.isUnsure}
	if !slices.ContainsFunc(*s.reads, func(earlier read) bool { return earlier.sym == n.sym && (earlier.mayForce || !r.mayForce) }) {
		*s.reads = append(*s.reads, r)
	}
}

func (s *specialiser) variable(n *variable) (form, bool) {
	if s.changes(n.sym) {
		f, isKnown := s.work.loop.known[n.sym]
		s.work.size += f.size
		return f, isKnown && s.e == s.work.loop.s.e
	}
	s.noteRead(n)
	at, seen := s.placeOf(n.place, n.sym), shapeOf(n.peek(s.e))
	f, ok := s.leaf(n.expr, seen, func(e *Env) value.Value {
		if v := *at.in(e); v.Kind() < value.Promise {
			return v
		}
		return n.peek(e)
	})
	if seen.sort == bareNumber {
		model, general := f.model, f.run
		f.place, f.hasPlace = at, at.cell != &nowhere
		f.run = func(e *Env) float64 {
			if v := at.in(e); v.IsLike(model) {
				return v.Number()
			}
			return general(e)
		}
	}
	return f, ok
}

// leaf returns the form of a value that is read or made whole.
func (s *specialiser) leaf(expr value.Value, seen shape, fetch valueFunc) (f form, ok bool) {
	switch seen.sort {
	case bareNumber:
		model := value.ZeroScalar(seen.kind)
		f = computed(seen.kind, func(e *Env) float64 {
			if v := fetch(e); v.IsLike(model) || shapeOf(v) == seen {
				return v.FloatAt(0)
			}
			return giveUp
		})
	case namedNumber:
		names := &naming{}
		f = computed(seen.kind, func(e *Env) float64 {
			v := fetch(e)
			if names.attrs = v.Attrs(); shapeOf(v) != seen {
				return giveUp
			}
			return v.FloatAt(0)
		})
		f.names = s.named(names)
	case numberVector:
		f.term, s.work.isCostly = &term{expr: expr, kind: seen.kind, fetch: fetch}, true
	}
	f.fetch, f.isPlain = fetch, true
	return f, seen.sort != unseen
}

func (s *specialiser) named(names *naming) *naming {
	if s.work.loop != nil {
		s.work.loop.hasNames = true
	}
	return names
}

func (s *specialiser) binary(n *binary) (form, bool) {
	if (n.op == vec.Eq || n.op == vec.Ne) && !n.sym.redefined && s.isText(n.x.node) && s.isText(n.y.node) {
		return s.sameText(n)
	}
	operands, ok := s.numbers(2, n.x.node, n.y.node)
	if !ok || n.sym.redefined {
		return form{}, false
	}
	x, y := operands[0], operands[1]
	kind := n.op.ResultKind(x.kind(), y.kind())
	if hasTerm(operands) {
		return (&term{expr: n.call, kind: kind, op: n.op, isBasic: n.op <= vec.Div && kind == value.Double}).over(x, y), true
	}
	f := computed(kind, compileOperation(n.op, x.scalar, y.scalar, kind))
	if x.isConstant && y.isConstant {
		if folded := f.run(s.e); !math.IsNaN(folded) {
			return s.constant(f.model.WithNumber(folded)), true
		}
	}
	if f.names = x.names; f.names == nil {
		f.names = y.names
	}
	return f, true
}

func (s *specialiser) unary(n *unary) (form, bool) {
	if n.negate {
		return s.binary(&binary{x: n.x, y: operand{node: &constant{value.Int(-1)}}, op: vec.Mul, inlined: n.inlined})
	}
	return s.binary(&binary{x: n.x, y: operand{node: &constant{value.False}}, op: vec.Eq, inlined: n.inlined})
}

// check is something that must still be true for a form to hold.
type check func(e *Env) bool

func allHold(checks []check, e *Env) bool {
	for _, holds := range checks {
		if !holds(e) {
			return false
		}
	}
	return true
}

// checked returns f, made to give up unless the checks hold.
func (f form) checked(checks []check) form {
	run, fetch := f.run, f.fetch
	switch {
	case len(checks) == 0:
	case f.term != nil && fetch == nil:
		f.term.checks = checks
	case run != nil && fetch == nil:
		f.run = func(e *Env) float64 {
			if !allHold(checks, e) {
				return giveUp
			}
			return run(e)
		}
	}
	return f
}
