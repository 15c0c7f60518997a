package rmath

import (
	"math"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func sample(n int, scale float64) []float64 {
	random, x := rand.New(rand.NewPCG(1, uint64(n))), make([]float64, n)
	for i := range x {
		x[i] = scale * random.NormFloat64()
	}
	return x
}

func sameBits(a, b float64) bool { return math.Float64bits(a) == math.Float64bits(b) }

func TestKernelsMatchTheirTwins(t *testing.T) {
	special := []float64{0, -1, 1, math.NaN(), math.Inf(1), math.Inf(-1), 5e-324, 705, -740}
	x := slices.Concat(sample(5001, 30), special, sample(999, 1e-3))
	positive := make([]float64, len(x))
	ExpTo(positive, x)
	sines := slices.Concat(sample(3000, 0.5), special, make([]float64, 8), slices.Repeat([]float64{math.Copysign(0, -1)}, 8))
	for name, c := range map[string]struct {
		vector func(dst, x []float64)
		scalar func(float64) float64
		input  []float64
	}{"exp": {ExpTo, Exp, x}, "log": {LogTo, Log, append(positive, x...)}, "tanh": {TanhTo, Tanh, x}, "sqrt": {SqrtTo, math.Sqrt, positive},
		"sin": {SinTo, Sin, x}, "cos": {CosTo, Cos, x}, "tan": {TanTo, Tan, x}, "atan": {AtanTo, Atan, x}, "asin": {AsinTo, Asin, sines}, "acos": {AcosTo, Acos, sines},
		"log1p":   {Log1pTo, Log1p, append(positive, x...)},
		"nearest": {Nearest.To, math.RoundToEven, x}, "down": {Down.To, math.Floor, x}, "up": {Up.To, math.Ceil, x}, "toward zero": {TowardZero.To, math.Trunc, x},
		"polynomial": {func(dst, x []float64) { PolynomialTo(dst, x, positive[:7]) }, func(x float64) float64 { return Polynomial(x, positive[:7]...) }, x}} {
		got := make([]float64, len(c.input))
		c.vector(got, c.input)
		for i, v := range c.input {
			if !sameBits(got[i], c.scalar(v)) {
				t.Fatalf("%s(%v): the kernel gives %v and its twin %v", name, v, got[i], c.scalar(v))
			}
		}
	}
}

// The generator takes registers from 16 up when it runs short, and only AVX-512 has them.
func TestKernelsKeepToTheirRegisters(t *testing.T) {
	text, err := os.ReadFile("kernels_amd64.s")
	if err != nil {
		t.Fatal(err)
	}
	high := regexp.MustCompile(`\b[XY](1[6-9]|[23]\d)\b`)
	for kernel := range strings.SplitSeq(string(text), "\nTEXT ") {
		if name, _, _ := strings.Cut(kernel, "("); !strings.HasSuffix(name, "AVX512") && high.MatchString(kernel) {
			t.Errorf("%s uses %s", name, high.FindString(kernel))
		}
	}
}

func TestLanesMatchTheirTwins(t *testing.T) {
	x := sample(1024, 1)
	var sums, losses [2][8]float64
	sumLanes(&sums[0], &losses[0], x)
	sumLanesPortable(&sums[1], &losses[1], x)
	if sums[0] != sums[1] || losses[0] != losses[1] {
		t.Errorf("sums %v, losses %v", sums, losses)
	}
}

func TestColumnKernelsMatchTheirTwins(t *testing.T) {
	const stride, count = 101, 19
	x, weights := sample(stride*(count+1), 1), sample(2*count, 1)
	turns := make([][2]float64, count)
	for j := range turns {
		turns[j] = [2]float64(weights[2*j:])
	}
	for n := range stride {
		if got, want := Dot(x[:n], x[stride:]), dotPortable(x[:n], x[stride:]); got != want {
			t.Errorf("Dot of %d: got %v, want %v", n, got, want)
		}
		got, want := slices.Clone(x), slices.Clone(x)
		Axpy(0.3, x[stride:][:n], got)
		axpyPortable(0.3, x[stride:][:n], want)
		AddMultiples(got[:n], -0.7, x, stride, weights, 2, count)
		addMultiplesPortable(want[:n], -0.7, x, stride, weights, 2, count)
		AddInFours(got[:n&^3], -0.7, x, stride, weights[:n%count])
		addInFoursPortable(want[:n&^3], -0.7, x, stride, weights[:n%count])
		Rotate(got, n, stride, turns)
		rotatePortable(want, n, stride, turns)
		for i := range 4 * TransposeFour(got, 5, x, stride, n) {
			want[i%4+i/4*5] = x[i/4+i%4*stride]
		}
		if !slices.Equal(got, want) {
			t.Errorf("the kernels differ from their twins on %d rows", n)
		}
	}
}

func TestEveryTileSumsInOrder(t *testing.T) {
	const depth = 37
	for _, tile := range usableTiles {
		a, b, c := sample(tile.Rows*depth, 1), sample(tile.Cols*depth, 1), make([]float64, tile.Rows*tile.Cols)
		tile.Add(depth, 1, a, tile.Rows, b, tile.Cols, 1, c, tile.Rows)
		for cell, got := range c {
			want := 0.0
			for p := range depth {
				want = math.FMA(a[p*tile.Rows+cell%tile.Rows], b[p*tile.Cols+cell/tile.Rows], want)
			}
			if got != want {
				t.Fatalf("%dx%d tile, cell %d: got %v, want %v", tile.Rows, tile.Cols, cell, got, want)
			}
		}
	}
}

func TestCorrectlyRoundedValues(t *testing.T) {
	for name, c := range map[string][2]float64{
		"exp(1)": {Exp(1), math.E}, "log(2)": {Log(2), math.Ln2}, "log(10)": {Log(10), math.Ln10}, "log(1)": {Log(1), 0},
		"2^0.5": {Pow(2, 0.5), math.Sqrt2}, "10^22": {Pow(10, 22), 1e22}, "10^-5": {Pow(10, -5), 1e-5}, "(-3)^5": {Pow(-3, 5), -243},
		"2^-1074": {Pow(2, -1074), 5e-324}, "2^1024": {Pow(2, 1024), math.Inf(1)}, "10^308": {Pow(10, 308), 1e308},
		"log(5e-324)": {Log(5e-324), -1074 * math.Ln2}, "log10(1e15)": {Log10(1e15), 15}, "sin(pi)": {Sin(math.Pi), 1.2246467991473532e-16},
		"sum": {Sum(append(slices.Repeat([]float64{0.1}, 100), 1e17, -1e17)), 10}, "round": {Round(0.15, 1), 0.1}, "mod": {Mod(-5, 3), 1},
	} {
		if c[0] != c[1] {
			t.Errorf("%s = %v, want %v", name, c[0], c[1])
		}
	}
}

func BenchmarkVectors(b *testing.B) {
	x, dst := sample(1000, 1), make([]float64, 1000)
	ExpTo(x, x)
	for name, f := range map[string]func(){
		"exp": func() { ExpTo(dst, x) }, "log": func() { LogTo(dst, x) }, "sum": func() { Sum(x) }, "add": func() { Add.To(dst, x, x[:1]) },
		"scalar log": func() {
			for i, v := range x {
				dst[i] = Log(v)
			}
		},
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				f()
			}
		})
	}
}

func TestPairKernelsMatchTheirTwins(t *testing.T) {
	special := slices.Repeat([]float64{0, -1, 1, 2, math.NaN(), math.Inf(1), math.Inf(-1), 5e-324, 1e300, 0.5, 3}, 3)
	x, positive := slices.Concat(sample(2001, 3), special), make([]float64, 2001+len(special))
	ExpTo(positive, x)
	powers, orders := make([]float64, len(x)), make([]int32, len(x))
	operands := [][]float64{x, positive, slices.Concat(special, sample(2001, 50)), {1}, {0}, {3}, {-4}, {0.3}, {1e300}, {math.NaN()}}
	for _, a := range operands {
		for _, b := range operands {
			PowTo(powers, a, b)
			Classify(orders, a, b, [4]int32{0, 1, 2, 3})
			wide := make([]float64, len(x))
			Classify(wide, a, b, [4]float64{0, 1, 2, 3})
			for i := range x {
				left, right := a[i%len(a)], b[i%len(b)]
				if !sameBits(powers[i], Pow(left, right)) || int(orders[i]) != Bit(left <= right)+2*Bit(left >= right) || wide[i] != float64(orders[i]) {
					t.Fatalf("%v and %v: the kernels give %v and %d", left, right, powers[i], orders[i])
				}
			}
		}
	}
}

func TestDrawingKernelsMatchTheirTwins(t *testing.T) {
	x, state := sample(64, 1), make([]int32, 65)
	for i := range 60 { // the last few stay zero
		state[i] = int32(math.Float64bits(x[i]))
	}
	uniforms, septics, twisted := make([]float64, 64), make([]float64, 64), slices.Clone(state)
	UniformsTo(uniforms, state[:64])
	PolynomialTo(septics, x, x[:8])
	Twist(twisted, state[1:])
	for i := range x {
		pair := []int32{state[i], state[i+1]}
		if Twist(pair, state[i+1:]); twisted[i] != pair[0] || uniforms[i] != Uniform(Temper(state[i])) || septics[i] != Septic(x[i], (*[8]float64)(x)) {
			t.Fatalf("element %d differs", i)
		}
	}
}

func TestConversionsKeepMissingValues(t *testing.T) {
	x := []float64{-1.9, math.NaN(), 1 << 31, 1<<31 - 0.5, -1 << 31, math.Inf(-1), -0.5, 7, math.NaN(), 2.5}
	whole, back := make([]int32, len(x)), make([]float64, len(x))
	Narrow(whole, x)
	if Widen(back, whole, 99); !slices.Equal(back, []float64{-1, 99, 99, 1<<31 - 1, 99, 99, 0, 7, 99, 2}) {
		t.Errorf("got %v", back)
	}
}

func TestTrigonometryIsAccurate(t *testing.T) {
	for _, x := range sample(5000, 1) {
		for name, pair := range map[string][2]float64{"sin": {Sin(x), math.Sin(x)}, "cos": {Cos(x), math.Cos(x)}, "tanh": {Tanh(x), math.Tanh(x)},
			"atan": {Atan(x), math.Atan(x)}, "asin": {Sin(Asin(x / 9)), x / 9}, "acos": {Cos(Acos(x / 9)), x / 9}, "tan": {Tan(x / 9), math.Tan(x / 9)}} {
			if math.Abs(pair[0]-pair[1]) > 3e-16 {
				t.Fatalf("%s(%v) = %v, want %v", name, x, pair[0], pair[1])
			}
		}
	}
}

func TestMaskKernelsMatchPlainLoops(t *testing.T) {
	for n := range 70 {
		x := sample(n, 100)
		mask, whole := make([]int32, n), make([]int32, n)
		Classify(mask, x, []float64{20}, [4]int32{0, 1, 0, 0})
		Narrow(whole, x)
		want := slices.DeleteFunc(slices.Clone(x), func(v float64) bool { return v >= 20 })
		got, gotWhole := make([]float64, len(want)+CompressSlack), make([]int32, len(want)+CompressSlack)
		Compress(got, x, mask)
		Compress(gotWhole, whole, mask)
		if !slices.Equal(got[:len(want)], want) || !slices.EqualFunc(gotWhole[:len(want)], want, func(a int32, b float64) bool { return a == int32(b) }) {
			t.Fatalf("of %v, kept %v and %v", x, got, gotWhole)
		}
		if ones, hasNA := Tally(mask); ones != len(want) || hasNA {
			t.Fatalf("%v has %d ones, and NA is %v", mask, ones, hasNA)
		}
		if ones, hasNA := Tally(slices.Insert(mask, n/3, math.MinInt32)); ones != len(want) || !hasNA {
			t.Fatalf("with an NA, %v has %d ones, and NA is %v", mask, ones, hasNA)
		}
	}
}

func TestTotalsMatchAccumulators(t *testing.T) {
	var totals Totals
	var want [11]Accumulator
	for row := range slices.Chunk(sample(40*len(want), 1), len(want)) {
		totals.AddEach(row)
		for i, v := range row {
			if want[i].Add(v); totals.At(i) != want[i] {
				t.Fatalf("sum %d is %v, want %v", i, totals.At(i), want[i])
			}
		}
	}
}

func TestLogarithmsOfPowersAreWhole(t *testing.T) {
	for k := -1074; k < 1024; k++ {
		if got := Log2(math.Ldexp(1, k)); got != float64(k) {
			t.Errorf("log2(2^%d) = %v", k, got)
		}
	}
	for k := -307; k < 309; k++ {
		if got := Log10(math.Pow10(k)); got != float64(k) {
			t.Errorf("log10(1e%d) = %v", k, got)
		}
	}
}

func TestRemaindersAreExact(t *testing.T) {
	divisors := slices.Concat(sample(40, 1), []float64{0.1, -0.1, 1, 1e-17, 1e300, math.Inf(1), math.Inf(-1)})
	for _, y := range divisors {
		for _, x := range slices.Concat(sample(50, 1e3), sample(20, 1e-17), sample(20, 1e16), []float64{0, 0.3, -0.3, 1, 7 * y}) {
			want := math.Mod(x, y)
			if want != 0 && (want < 0) != (y < 0) {
				want += y
			}
			if got := Mod(x, y); got != want && (want != y || got != 0) && !math.IsInf(x, 0) {
				t.Fatalf("%v %%%% %v = %v, want %v", x, y, got, want)
			}
		}
	}
}
