package rng

import (
	"math"
	"slices"
	"testing"
)

func seeded(seed int32) *Stream {
	s := new(Stream)
	s.Seed(seed)
	return s
}

func TestFirstDrawsAreRs(t *testing.T) {
	if u, z := seeded(1).Uniform(), seeded(1).Normal(); math.Abs(u-0.2655087) > 1e-7 || math.Abs(z+0.6264538) > 1e-7 {
		t.Errorf("got the uniform %g and the normal %g", u, z)
	}
	if got := seeded(1).Sample(10, 10, false); !slices.Equal(got, []int32{9, 4, 7, 1, 2, 5, 3, 10, 6, 8}) {
		t.Errorf("got the permutation %v", got)
	}
}

func TestBlocksEqualSingleDraws(t *testing.T) {
	for name, c := range map[string]struct {
		block  func(*Stream, []float64)
		single func(*Stream) float64
	}{
		"uniform":       {(*Stream).Uniforms, (*Stream).Uniform},
		"normal":        {(*Stream).Normals, (*Stream).Normal},
		"gamma":         {func(s *Stream, out []float64) { s.Gammas(out, []float64{1.2}, []float64{3}) }, func(s *Stream) float64 { return s.Gamma(1.2, 3) }},
		"exponential":   {(*Stream).Exponentials, (*Stream).Exponential},
		"beta":          {func(s *Stream, out []float64) { s.Betas(out, 7, 1.5) }, func(s *Stream) float64 { return s.Beta(7, 1.5) }},
		"t":             {func(s *Stream, out []float64) { s.Students(out, 3) }, func(s *Stream) float64 { return s.Normal() / math.Sqrt(s.MeanSquare(3)) }},
		"large Poisson": {func(s *Stream, out []float64) { s.Poissons(out, 11) }, func(s *Stream) float64 { return s.Poisson(11) }},
		"few trials":    {func(s *Stream, out []float64) { s.Binomials(out, 12, 0.7) }, func(s *Stream) float64 { return s.Binomial(12, 0.7) }},
		"coin":          {func(s *Stream, out []float64) { s.Binomials(out, 1, 0.7) }, func(s *Stream) float64 { return s.Binomial(1, 0.7) }},
		"one trial": {
			func(s *Stream, out []float64) { s.Bernoullis(out, slices.Repeat([]float64{0.7}, len(out))) },
			func(s *Stream) float64 { return s.Binomial(1, 0.7) },
		},
		"Poisson":  {func(s *Stream, out []float64) { s.Poissons(out, 9.5) }, func(s *Stream) float64 { return s.Poisson(9.5) }},
		"binomial": {func(s *Stream, out []float64) { s.Binomials(out, 500, 0.6) }, func(s *Stream) float64 { return s.Binomial(500, 0.6) }},
	} {
		together, apart, out := seeded(3), seeded(3), make([]float64, 30000)
		c.block(together, out)
		if i := slices.IndexFunc(out, func(x float64) bool { return x != c.single(apart) }); i >= 0 || *together != *apart {
			t.Errorf("%s: differs at draw %d, or leaves the stream elsewhere", name, i)
		}
	}
}

func TestVaryingParametersEqualSingleDraws(t *testing.T) {
	const n = 30000
	chances, sizes, means, large := make([]float64, n), make([]float64, n), make([]float64, n), make([]float64, n)
	seeded(1).Uniforms(chances)
	for i, u := range chances {
		sizes[i], means[i], large[i] = float64(1+i%200), 15*u, 10/u
	}
	for name, c := range map[string]struct {
		block  func(*Stream, []float64)
		single func(*Stream, int) float64
	}{
		"gamma":         {func(s *Stream, out []float64) { s.Gammas(out, means, sizes) }, func(s *Stream, i int) float64 { return s.Gamma(means[i], sizes[i]) }},
		"Poisson":       {func(s *Stream, out []float64) { s.PoissonsOf(out, means) }, func(s *Stream, i int) float64 { return s.Poisson(means[i]) }},
		"large Poisson": {func(s *Stream, out []float64) { s.PoissonsOf(out, large) }, func(s *Stream, i int) float64 { return s.Poisson(large[i]) }},
	} {
		together, apart, out := seeded(3), seeded(3), make([]float64, n)
		c.block(together, out)
		for i, x := range out {
			if x != c.single(apart, i) {
				t.Fatalf("%s: differs at draw %d", name, i)
			}
		}
		if *together != *apart {
			t.Errorf("%s leaves the stream elsewhere", name)
		}
	}
}

func TestOrdinalsEqualSingleDraws(t *testing.T) {
	for _, n := range []int{1, 2, 6, 64, 65, 1 << 15, 1<<15 + 40, 70000} {
		for shrink := range 2 {
			together, apart, out := seeded(4), seeded(4), make([]int32, n)
			together.ordinals(out, n, shrink)
			for i, got := range out {
				if want := apart.Index(n-i*shrink) + 1; int(got) != want {
					t.Fatalf("draw %d from %d: got %d, want %d", i, n, got, want)
				}
			}
			if *together != *apart {
				t.Errorf("%d draws leave the stream elsewhere", n)
			}
		}
	}
}
