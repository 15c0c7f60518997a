package order

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// awkwardSample draws from one of several laws with ties, long tails and extreme values.
func awkwardSample(random *rand.Rand, n int) []float64 {
	extremes := []float64{0, math.Copysign(0, -1), 5e-324, 1e-323, 1, 1 + 0x1p-52, math.MaxFloat64, -math.MaxFloat64, math.Inf(1), math.Inf(-1), math.NaN()}
	laws := []func() float64{
		random.NormFloat64,
		func() float64 { return math.Exp(100 * random.NormFloat64()) },
		func() float64 { return float64(random.IntN(5)) },
		func() float64 { return float64(random.Int32()) * float64(1-2*random.IntN(2)) },
		func() float64 { return 5e-324 * float64(random.IntN(50)) },
		func() float64 { return extremes[random.IntN(len(extremes))] },
		math.NaN,
	}
	usual, rare, x := laws[random.IntN(len(laws))], laws[random.IntN(len(laws))], make([]float64, n)
	for i := range x {
		if x[i] = usual(); random.IntN(20) == 0 {
			x[i] = rare()
		}
	}
	return x
}

func (k Key) compare(i, j int) int {
	x, y := k.Value.FloatAt(i), k.Value.FloatAt(j)
	reversed := k.Decreasing
	if math.IsNaN(x) || math.IsNaN(y) {
		reversed = !k.NAFirst
	}
	if reversed {
		return cmp.Compare(y, x)
	}
	return cmp.Compare(x, y)
}

func TestSortsAgreeWithComparing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 400 {
		n, keys := random.IntN(1<<random.IntN(16)), make([]Key, 2)
		for i := range keys {
			keys[i] = Key{Value: value.Floats(awkwardSample(random, n)), Decreasing: random.IntN(2) == 0, NAFirst: random.IntN(2) == 0}
			if random.IntN(3) == 0 {
				keys[i].Value = value.Ints(keys[i].Value.Ints())
			}
		}
		want := vec.Positions(n)
		slices.SortStableFunc(want, func(i, j int) int { return cmp.Or(keys[0].compare(i, j), keys[1].compare(i, j)) })
		if !slices.Equal(By(keys...), want) {
			t.Fatalf("%d rows are out of order", n)
		}
		if got := Positions(keys[0]).Ints(); !slices.IsSortedFunc(got, func(i, j int32) int { return cmp.Or(keys[0].compare(int(i-1), int(j-1)), int(i-j)) }) {
			t.Fatalf("%d positions are out of order", n)
		}
		x := slices.DeleteFunc(awkwardSample(random, n), math.IsNaN)
		sorted := slices.Sorted(slices.Values(x))
		if SortFloats(x); !slices.Equal(x, sorted) {
			t.Fatalf("%d numbers are out of order", len(x))
		}
	}
}

func TestCountBelow(t *testing.T) {
	sorted := []float64{1, 2, 2, 2, 3, 5, 5, 8, 9, 9, 9, 12}
	for n := range len(sorted) + 1 {
		for x := 0.0; x < 14; x++ {
			below, _ := slices.BinarySearch(sorted[:n], x)
			atMost, _ := slices.BinarySearch(sorted[:n], x+0.5)
			if CountBelow(sorted[:n], x, false) != below || CountBelow(sorted[:n], x, true) != atMost {
				t.Errorf("%v among %v", x, sorted[:n])
			}
		}
	}
}

func TestTextsSortAndMatch(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for round := range 40 {
		pieces, texts := []string{"a", "A", "b", "_", "longer stem ", "é"}[:2+round%5], make([]string, 1<<(round%13))
		for i := range texts {
			for range random.IntN(12) {
				texts[i] += pieces[random.IntN(len(pieces))]
			}
		}
		v := value.Strings(texts)
		if !slices.IsSortedFunc(v.Take(By(Key{Value: v})).Strings(), vec.Collate) || !slices.IsSorted(v.Take(By(Key{Value: v, Bytewise: true})).Strings()) {
			t.Fatalf("%d texts of %q are out of order", len(texts), pieces)
		}
		for i, found := range Match(v, v) {
			if int(found) != slices.Index(texts, texts[i])+1 {
				t.Fatalf("text %d was found at %d", i, found)
			}
		}
	}
}

func TestCountingAtTheEndsOfTheIntegers(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for _, least := range []int32{value.NAInt, -20, math.MaxInt32 - 38} { // the first and last ranges hold NA
		for _, n := range []int{50, 70000} {
			ints := make([]int32, n)
			for i := range ints {
				ints[i] = least + random.Int32N(40)
			}
			want := slices.DeleteFunc(slices.Sorted(slices.Values(ints)), func(x int32) bool { return x == value.NAInt })
			for _, decreasing := range []bool{false, true} {
				got, _ := SortInts(ints, decreasing)
				ordered := value.Ints(ints).Take(By(Key{Value: value.Ints(ints), Decreasing: decreasing, NAFirst: true})).Ints()
				if !slices.Equal(got, want) || !slices.Equal(ordered[n-len(want):], want) {
					t.Errorf("%d integers from %d are out of order", n, least)
				}
				slices.Reverse(want)
			}
		}
	}
}
