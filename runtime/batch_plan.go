package runtime

import (
	"maps"
	"math"
	"slices"

	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// planner makes a batch from the body of a loop.
type planner struct {
	*batch
	s        *specialiser
	assigned map[*symbol]bool // every variable that the loop changes
	known    map[*symbol]form // the temporary ones that this round has set so far
	mask     *term            // true in the rounds that reach the present node, or nil for all
	columns  []*term          // that must not be NaN
	checks   []check
}

func planBatch(loop *forLoop, e *Env, kind value.Kind) *batch {
	p := &planner{batch: &batch{epoch: e.in.epoch, kind: kind}, assigned: map[*symbol]bool{loop.variable.sym: true}}
	p.s = &specialiser{e: e, work: &specialising{loop: p}, isUnsure: true}
	counter := &term{kind: kind, kernel: &Kernel{Block: p.count}, varies: true}
	p.known = map[*symbol]form{loop.variable.sym: {term: counter}}
	if !p.declare(loop.body) || !p.statement(loop.body) || len(p.accounts) == 0 {
		return nil
	}
	for _, a := range p.accounts {
		if _, isTemporary := p.known[a.sym]; isTemporary {
			return nil
		}
	}
	p.fusion = newFusion(&term{operands: append(p.columns, counter), apply: func(_, _ []float64) {}, checks: p.checks})
	return p.batch
}

// declare notes what n assigns, and reports whether it is made only of statements that may do.
func (p *planner) declare(n node) bool {
	switch n := n.(type) {
	case *block:
		return !slices.ContainsFunc(n.statements, func(s statement) bool { return !p.declare(s.node) })
	case *ifElse:
		return p.declare(n.then) && p.declare(n.otherwise)
	case *assignment:
		p.assigned[n.sym] = true
		return n.cell != &nowhere
	case *replacement:
		return p.declare(&n.assignment) && len(n.steps) == 1 && n.steps[0].index != nil && !n.steps[0].setter.sym.redefined
	case invisibleNull:
		return true
	}
	return false
}

func (p *planner) statement(n node) bool {
	switch n := n.(type) {
	case *block:
		return !slices.ContainsFunc(n.statements, func(s statement) bool { return !p.statement(s.node) })
	case *ifElse:
		return p.branches(n)
	case *assignment:
		return p.assignment(n)
	case *replacement:
		return p.replacement(n)
	}
	return true
}

// number specialises an expression that gives one number in each round.
func (p *planner) number(n node) (form, bool) {
	f, ok := p.s.operand(n)
	return f, ok && (f.run != nil || f.varies())
}

func constantTerm(x float64) *term {
	return &term{kind: value.Double, run: func(*Env) float64 { return x }, isConstant: true}
}

func choiceTerm(test, yes, no *term) *term {
	return &term{kind: yes.kind, kernel: choosing, operands: []*term{test, yes, no}, varies: true}
}

func negation(test *term) *term { return choiceTerm(test, constantTerm(0), constantTerm(1)) }

// column returns t in the rounds that reach the present statement, and a harmless number in the rest.
func (p *planner) column(t *term, otherwise float64) *term {
	if p.mask != nil {
		t = choiceTerm(p.mask, t, constantTerm(otherwise))
	}
	p.columns = append(p.columns, t)
	return t
}

// within runs plan for a part of an expression that is reached if test has this outcome. p may be nil.
func (p *planner) within(test form, outcome bool, plan func()) {
	if p == nil || test.isVector() {
		plan()
		return
	}
	outer := p.mask
	if p.mask = termsOf(test)[0]; !outcome {
		p.mask = negation(p.mask)
	}
	if outer != nil {
		p.mask = choiceTerm(outer, p.mask, constantTerm(0))
	}
	plan()
	p.mask = outer
}

func (p *planner) branches(n *ifElse) bool {
	test, ok := p.number(n.test)
	if !ok {
		return false
	}
	flag, outer, before := termsOf(test)[0], p.mask, p.known
	masks := [2]*term{p.column(flag, 0), p.column(negation(flag), 0)}
	var after [2]map[*symbol]form
	for i, branch := range []node{n.then, n.otherwise} {
		if p.mask, p.known = masks[i], maps.Clone(before); !p.statement(branch) {
			return false
		}
		after[i] = p.known
	}
	p.mask = outer
	return p.join(flag, after[0], after[1])
}

// join takes the temporary variables from two branches, which must both have set the same ones.
func (p *planner) join(flag *term, then, otherwise map[*symbol]form) bool {
	for sym, yes := range then {
		no, isSet := otherwise[sym]
		if !isSet || no.kind() != yes.kind() {
			return false
		}
		if yes.term == nil || yes.term != no.term {
			both := termsOf(yes, no)
			p.known[sym] = form{term: choiceTerm(flag, both[0], both[1])}
		}
	}
	return len(then) == len(otherwise)
}

func (p *planner) assignment(n *assignment) bool {
	if _, isTemporary := p.known[n.sym]; !isTemporary {
		isTotal := func(operand node) bool { v, ok := operand.(*variable); return ok && v.sym == n.sym }
		if entries, ok := p.entries(n.value, isTotal); ok {
			a := p.account(n.target)
			a.entries = append(a.entries, entries...)
			return a.cells == nil
		}
	}
	before := p.s.work.size
	f, ok := p.number(n.value)
	if ok {
		if f.run != nil && !f.isConstant {
			f.size = p.s.work.size - before
		}
		p.column(termsOf(f)[0], 0)
		p.known[n.sym] = f
	}
	return ok
}

// entries reads an expression such as total + a - b as one change after another.
func (p *planner) entries(n node, isTotal func(node) bool) ([]entry, bool) {
	step, ok := n.(*binary)
	if !ok || step.op > vec.Div || step.sym.redefined {
		return nil, false
	}
	var earlier []entry
	amount := step.y.node
	switch {
	case isTotal(step.x.node):
	case isTotal(amount) && (step.op == vec.Add || step.op == vec.Mul):
		amount = step.x.node
	default:
		if earlier, ok = p.entries(step.x.node, isTotal); !ok {
			return nil, false
		}
	}
	f, ok := p.number(amount)
	if !ok || p.hasNames && amount == step.x.node { // the amount's name would replace the total's
		return nil, false
	}
	neutral := [...]float64{vec.Add: math.Copysign(0, -1), vec.Sub: 0, vec.Mul: 1, vec.Div: 1}[step.op]
	return append(earlier, entry{op: step.op, amount: p.column(termsOf(f)[0], neutral)}), true
}

func (p *planner) account(t target) *account {
	i := slices.IndexFunc(p.accounts, func(a *account) bool { return a.sym == t.sym })
	if i < 0 {
		i, p.accounts = len(p.accounts), append(p.accounts, &account{target: t})
	}
	return p.accounts[i]
}

func (p *planner) replacement(n *replacement) bool {
	x, written := *n.in(p.s.e), n.call.Call().Args[0]
	c, position := p.positions(n.steps[0].index, x.Kind(), func(e *Env) value.Value { return *n.in(e) })
	a := p.account(n.target)
	if position == nil || !x.IsNumber() || a.cells == nil && a.entries != nil {
		return false
	}
	entries, isUpdate := p.entries(n.value, func(operand node) bool {
		read, ok := operand.(*indexNode)
		return ok && !read.sym.redefined && vec.Identical(read.call, written)
	})
	if !isUpdate {
		f, ok := p.number(n.value)
		if !ok || f.kind() > x.Kind() {
			return false
		}
		entries = []entry{{replaces: true, amount: p.column(termsOf(f)[0], 0)}}
	}
	a.cells, position = c, p.column(position, -1)
	for _, change := range entries {
		change.position = position
		a.entries = append(a.entries, change)
	}
	return !isUpdate || x.Kind() == value.Double
}

// positions returns the term for the cell that each round picks from a vector, or nil.
func (p *planner) positions(step *indexStep, kind value.Kind, fetch valueFunc) (*cells, *term) {
	if len(step.indices) == 0 || len(step.indices) > 2 {
		return nil, nil
	}
	c, t := &cells{kind: kind}, &term{kind: value.Double, varies: true}
	for _, index := range step.indices {
		f, ok := p.number(index.node)
		if !ok || f.kind() == value.Logical {
			return nil, nil
		}
		t.operands = append(t.operands, termsOf(f)...)
	}
	c.isMatrix, t.kernel = len(step.indices) == 2, &Kernel{Block: c.positions}
	p.indexed = append(p.indexed, c)
	p.checks = append(p.checks, func(e *Env) bool { return c.meet(fetch(e)) })
	return c, t
}

// element is x[i] or x[i, j] of a vector that the loop leaves alone, where a subscript varies.
func (p *planner) element(n *indexNode) (form, bool) {
	container, ok := p.s.form(n.x.node)
	if !ok || container.fetch == nil || n.seen.sort != bareNumber {
		return form{}, false
	}
	c, position := p.positions(n.step, n.seen.kind, func(e *Env) value.Value {
		if x := container.fetch(e); n.step.givesBareElement(x) {
			return x
		}
		return unbound
	})
	if position == nil {
		return form{}, false
	}
	return form{term: &term{kind: c.kind, kernel: &Kernel{Block: c.take}, operands: []*term{position}, varies: true}}, true
}

// changes reports whether the loop being planned, if any, assigns to the variable that s means by sym.
func (s *specialiser) changes(sym *symbol) bool {
	loop := s.work.loop
	if loop == nil || !loop.assigned[sym] {
		return false
	}
	slot := s.e.layout.slot(sym.name)
	return s.e == loop.s.e || slot < 0 || s.e.slots[slot] == unbound
}

// readsRound reports whether n mentions a variable that the present round has set.
func (p *planner) readsRound(expr value.Value) bool {
	if call := expr.Call(); call != nil {
		return slices.ContainsFunc(call.Args, p.readsRound)
	}
	return expr.Symbol() != "" && p.known[p.s.e.in.symbol(expr.Symbol())].varies()
}
