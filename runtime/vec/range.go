package vec

import (
	"math"
	"slices"
	"sync"

	"mlr/runtime/value"
)

// Range is the sequence from:to before it is stored.
type Range struct {
	From, Step float64
	Len        int
	IsInteger  bool
}

// NewRange checks the operands of R's : operator.
func NewRange(ctx Context, from, to value.Value) Range {
	first, last := rangeEnd(ctx, from), rangeEnd(ctx, to)
	const fuzz = 0x1p-23 // lets an end that is short by rounding still be reached
	length := math.Floor(math.Abs(last-first) + 1 + fuzz)
	if !(length < 1<<52) {
		panic(value.Errorf("result would be too long a vector"))
	}
	isInteger := first == math.Trunc(first) && max(math.Abs(first), math.Abs(last)) <= math.MaxInt32
	return Range{first, math.Copysign(1, last-first), int(length), isInteger}
}

func rangeEnd(ctx Context, v value.Value) float64 {
	if x, ok := v.UnboxedNumber(); ok && !math.IsNaN(x) {
		return x
	}
	if v.Len() == 0 {
		panic(value.Errorf("argument of length 0"))
	}
	if v.Len() > 1 {
		ctx.Warn("numerical expression has %d elements: only the first used", v.Len())
	}
	if !v.IsVector() || math.IsNaN(Floats(ctx, v)[0]) {
		panic(value.Errorf("NA/NaN argument"))
	}
	return Floats(ctx, v)[0]
}

// At returns element i.
func (r *Range) At(i int) value.Value {
	x := r.From + r.Step*float64(i)
	if r.IsInteger {
		return value.Int32(int32(x))
	}
	return value.Float(x)
}

// Vector returns the whole sequence.
func (r Range) Vector() value.Value { return r.vectorIn(value.NewUnset) }

// counting holds the first whole numbers. Short ranges are views of it, so they cost nothing to make
// and are known for what they are when used as subscripts.
var counting = sync.OnceValue(func() *[1 << 13]int32 {
	table := new([1 << 13]int32)
	for i := range table {
		table[i] = int32(i)
	}
	return table
})

// leastView is the length from which a view is better than a vector that can be recycled.
const leastView = 10

// Shared is Vector for a caller that will not change the result.
func (r Range) Shared(allocate func(value.Kind, int) value.Value) value.Value {
	if r.IsInteger && r.Step > 0 && r.Len >= leastView && r.From >= 0 && int(r.From)+r.Len <= len(counting()) {
		return value.Ints(slices.Clip(counting()[int(r.From):][:r.Len])).Share()
	}
	return r.vectorIn(allocate)
}

// isRun reports whether numbers count up from a positive one.
func isRun(numbers []int32) bool {
	if len(numbers) == 0 || numbers[0] <= 0 {
		return false
	}
	if len(numbers) >= leastView && int(numbers[0]) < len(counting()) && &numbers[0] == &counting()[numbers[0]] {
		return true
	}
	for i := 1; i < len(numbers); i++ {
		if numbers[i] != numbers[i-1]+1 {
			return false
		}
	}
	return true
}

// runWithin returns where a subscript starts, if it is a run within a vector of length n.
func runWithin(index value.Value, n int) (start int, ok bool) {
	if index.Kind() != value.Integer || index.IsUnboxed() || !isRun(index.Ints()) {
		return 0, false
	}
	start = int(index.IntAt(0)) - 1
	return start, start+index.Len() <= n
}

// vectorIn is Vector with its own source of vectors to fill.
func (r Range) vectorIn(allocate func(value.Kind, int) value.Value) value.Value {
	if r.IsInteger {
		v := allocate(value.Integer, r.Len)
		out, next, step := v.Ints(), int32(r.From), int32(r.Step)
		for i := range out {
			out[i], next = next, next+step
		}
		return v.Unbox()
	}
	out := value.AllocUnset[float64](r.Len)
	for i := range out {
		out[i] = r.From + r.Step*float64(i)
	}
	return value.Floats(out)
}

// Sequence returns the integers 1 to n.
func Sequence(n int) value.Value { return Range{1, 1, n, true}.Vector() }

// FillCycles fills out with n numbers from first, each run times over, again and again.
func FillCycles[T int | int32](out []T, n, run int, first T) {
	done := 0
	for k := 0; k < n && done < len(out); k++ {
		for end := min(len(out), done+run); done < end; done++ {
			out[done] = first + T(k)
		}
	}
	for done > 0 && done < len(out) {
		done += copy(out[done:], out[:done])
	}
}

// Positions returns 0 to n-1.
func Positions(n int) []int {
	positions := value.AllocUnset[int](n)
	for i := range positions {
		positions[i] = i
	}
	return positions
}
