package runtime

import (
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// A for loop whose rounds depend on each other only through totals and stored elements runs a block
// of rounds at a time. Its expressions become terms that vary with the round. Each total then takes
// its amounts in the original order, so it has the same bits.
//
// The first round runs as ordinary nodes, and gives every variable its kind. So does the round at
// which a batch stops. The batch has tried that one too, so it is sure to reach its end and bring
// the temporary variables up to date before anything can look at them.

// batch is the form of such a loop.
type batch struct {
	*fusion
	accounts []*account
	hasNames bool // an amount may be a named number
	epoch    int
	gate     gate

	kind    value.Kind // of the loop's variable
	indexed []*cells

	// These last for one run.
	env      *Env
	sequence value.Value
	numbers  vec.Range // if sequence is NULL
	round    int       // the first of the running block
}

// leastRounds is the length of loop from which a batch pays.
const leastRounds = 24

// account is a variable that outlives a round: a total, or a vector whose elements are stored.
type account struct {
	target
	cells   *cells // nil for a total
	entries []entry
}

// entry is one change to an account in each round.
type entry struct {
	op       vec.Op
	replaces bool // in place of op
	amount   *term
	position *term // in a vector, or -1 in a round that changes nothing
}

// suits reports whether b, which may be nil, still holds for a loop over numbers of this kind.
func (b *batch) suits(e *Env, kind value.Kind) bool {
	return b != nil && b.epoch == e.in.epoch && b.kind == kind
}

// run does as many rounds as it can from the given one, short of the last, and returns the next to do.
func (b *batch) run(e *Env, sequence value.Value, numbers vec.Range, from int) int {
	if b.isBusy || !b.gate.opens(e) {
		return from
	}
	b.env, b.sequence, b.numbers, b.round, b.isBusy = e, sequence, numbers, from, true
	if b.opensAccounts(e) && b.bind(e) {
		for end := numbers.Len - 1; b.round < end-1 && !e.in.attention.Load(); {
			if !b.block(e, min(blockLength, end-b.round)) {
				break
			}
		}
	}
	b.gate.note(b.round == from)
	for _, c := range b.indexed {
		c.vector = value.Null
	}
	b.env, b.sequence, b.isBusy = nil, value.Null, false
	return b.round
}

func (b *batch) opensAccounts(e *Env) bool {
	for _, a := range b.accounts {
		x := *a.in(e)
		if a.cells != nil {
			if !x.HasOneHolder() {
				return false
			}
		} else if seen := shapeOf(x); seen.kind != value.Double || seen.sort != namedNumber && (seen.sort != bareNumber || b.hasNames) {
			return false
		}
	}
	return true
}

// outside returns fetch, made to give up at the loop's own environment, whose variables lag behind.
func (b *batch) outside(fetch valueFunc) valueFunc {
	return func(e *Env) value.Value {
		if x := fetch(e); AsEnv(x) != b.env {
			return x
		}
		return unbound
	}
}

// count gives the loop's variable for the running block.
func (b *batch) count(dst []float64, _ Operands) {
	if !b.sequence.IsNull() {
		for i := range dst {
			dst[i] = b.sequence.FloatAt(b.round + i)
		}
		return
	}
	from, step := b.numbers.From, b.numbers.Step
	for i := range dst {
		dst[i] = from + step*float64(b.round+i)
	}
}

// block tries n rounds and does all but the last of them, or declines before it has changed anything.
func (b *batch) block(e *Env, n int) bool {
	rounds := &stretch{space: b.reserve(&e.in.blockSpace), n: n}
	b.fusion.block(rounds, nil)
	for _, t := range b.root.operands {
		if rmath.HasNaN(rounds.of(t)) {
			return false
		}
	}
	rounds.n--
	for _, a := range b.accounts {
		a.settle(e, rounds)
	}
	b.round += rounds.n
	return true
}

// column is the amounts and positions of an entry in a block. A step is 0 if there is only one.
type column struct {
	entry
	amounts, positions       []float64
	amountStep, positionStep int
}

func (c *column) after(x float64, round int) float64 {
	switch amount := c.amounts[round&c.amountStep]; {
	case c.replaces:
		return amount
	case c.op == vec.Add:
		return x + amount
	case c.op == vec.Sub:
		return x - amount
	case c.op == vec.Mul:
		return x * amount
	default:
		return x / amount
	}
}

func (a *account) settle(e *Env, rounds *stretch) {
	columns := make([]column, 0, 4)
	for _, entry := range a.entries {
		c := column{entry: entry, amounts: rounds.of(entry.amount)}
		if a.cells != nil {
			c.positions = rounds.of(entry.position)
		}
		c.amountStep, c.positionStep = rmath.StepMask(c.amounts), rmath.StepMask(c.positions)
		columns = append(columns, c)
	}
	switch cell := a.in(e); {
	case a.cells == nil:
		store(cell, value.Float(total(cell.FloatAt(0), columns, rounds.n)).WithAttrsOf(*cell))
	case cell.Kind() == value.Double:
		change(value.Data[float64](*cell), columns, rounds.n)
	default:
		change(value.Data[int32](*cell), columns, rounds.n)
	}
}

func total(x float64, columns []column, rounds int) float64 {
	for round := range rounds {
		for i := range columns {
			x = columns[i].after(x, round)
		}
	}
	return x
}

func change[T int32 | float64](data []T, columns []column, rounds int) {
	for round := range rounds {
		for i := range columns {
			c := &columns[i]
			if at := int(c.positions[round&c.positionStep]); at >= 0 {
				data[at] = T(c.after(float64(data[at]), round))
			}
		}
	}
}
