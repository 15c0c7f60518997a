package runtime

import (
	"math"

	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// A for loop whose rounds depend on each other only through totals and stored elements runs a block
// of rounds at a time. Its expressions become terms that vary with the round. Each total then takes
// its amounts in the original order, so it has the same bits.
//
// The first and last rounds always run as ordinary nodes. The first gives every variable its kind,
// and the last leaves the temporary ones with their final values.

// batch is the form of such a loop.
type batch struct {
	*fusion
	accounts []*account
	hasNames bool // an amount may be a named number
	epoch    int
	gate     gate

	kind     value.Kind // of the loop's variable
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

// run does as many rounds as it can from one up to another, and returns the next to do.
func (b *batch) run(e *Env, sequence value.Value, numbers vec.Range, from, to int) int {
	if b.isBusy || !b.gate.opens(e) {
		return from
	}
	b.sequence, b.numbers, b.round, b.isBusy = sequence, numbers, from, true
	if b.opensAccounts(e) && b.bind(e) {
		for b.round < to && !e.in.attention.Load() && b.block(e, min(blockLength, to-b.round)) {
			b.round = min(b.round+blockLength, to)
		}
	}
	b.gate.note(b.round == from)
	b.sequence, b.isBusy = value.Null, false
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

// block does n rounds, or declines before it has changed anything.
func (b *batch) block(e *Env, n int) bool {
	rounds := &stretch{space: b.reserve(&e.in.blockSpace), n: n}
	b.fusion.block(rounds, nil)
	for _, t := range b.root.operands {
		if rmath.HasNaN(rounds.of(t)) {
			return false
		}
	}
	for _, a := range b.accounts {
		a.settle(e, rounds)
	}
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
		c.amountStep, c.positionStep = -min(len(c.amounts)-1, 1), -min(len(c.positions)-1, 1)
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

// cells is a vector that a batch reads or stores by position.
type cells struct {
	cellFinder
	kind value.Kind
}

func (c *cells) meet(x value.Value) bool {
	isPlain := x.IsBoxedVector() && x.Kind() == c.kind && !x.IsObject()
	if isPlain {
		c.learn(x)
	}
	return isPlain
}

// positions turns subscripts into 0-based positions, or NaN.
func (c *cells) positions(dst []float64, x Operands) {
	rows, height := x[0], float64(c.rows)
	rowStep := -min(len(rows)-1, 1)
	if !c.isMatrix {
		for k := range dst {
			dst[k] = offset(rows[k&rowStep], height)
		}
		return
	}
	cols, width := x[1], float64(c.cols)
	colStep := -min(len(cols)-1, 1)
	for k := range dst {
		dst[k] = offset(rows[k&rowStep], height) + height*offset(cols[k&colStep], width)
	}
}

func offset(subscript, extent float64) float64 {
	if subscript >= 1 && subscript <= extent {
		return float64(int(subscript) - 1)
	}
	return giveUp
}

// take gives the elements at those positions.
func (c *cells) take(dst []float64, x Operands) {
	if c.kind == value.Double {
		data := value.Data[float64](c.vector)
		for k, at := range x[0] {
			if dst[k] = at; at >= 0 {
				dst[k] = data[int(at)]
			}
		}
		return
	}
	data := value.Data[int32](c.vector)
	for k, at := range x[0] {
		if dst[k] = at; at >= 0 {
			dst[k] = value.IntToFloat(data[int(at)])
		}
	}
}

// choosing is if and else in each round. A NaN in the branch that is not taken does no harm.
var choosing = &Kernel{Block: func(dst []float64, x Operands) {
	test, yes, no := x[0], x[1], x[2]
	testStep, yesStep, noStep := -min(len(test)-1, 1), -min(len(yes)-1, 1), -min(len(no)-1, 1)
	for i := range dst {
		taken := yes[i&yesStep]
		outcomes := [4]float64{math.NaN(), taken, taken, no[i&noStep]}
		dst[i] = outcomes[vec.Order(test[i&testStep], 0)]
	}
}}
