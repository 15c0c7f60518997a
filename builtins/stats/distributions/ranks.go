package distributions

import (
	"math"
	"slices"
	"sync"

	"mlr/builtins/internal/dist"
	"mlr/builtins/internal/rng"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

var rankStatistics = slices.Concat(
	tabulated(family{
		name: "signrank", title: "Wilcoxon signed-rank", formals: "n", example: "n = 10",
		arity: 1, counts: true, size: "nn", law: law{draw: drawSignedRank},
	}, func(v params) *dist.Symmetric { return dist.SignedRank(int(v.a)) }),
	tabulated(family{
		name: "wilcox", title: "Wilcoxon rank-sum", formals: "m, n", example: "m = 4, n = 6",
		arity: 2, counts: true, size: "nn", law: law{draw: drawRankSum},
	}, func(v params) *dist.Symmetric { return dist.RankSum(int(v.a), int(v.b)) }),
)

// tabulated returns the records of a family that is read from tables, which last for one call.
func tabulated(f family, build func(params) *dist.Symmetric) []rt.Builtin {
	list := records([]family{f})
	for i, role := range roles {
		list[i].Kernel = nil
		list[i].Fn = func(c *rt.Call) value.Value {
			_, args := f.parameters(c)
			args[0] = c.At(0)
			return tableLaw(f.arity, build).evaluate(c, f.readQuery(c, role.kind), args[:f.arity+1])
		}
	}
	return list
}

func tableLaw(arity int, build func(params) *dist.Symmetric) *law {
	var lock sync.Mutex
	tables := map[params]*dist.Symmetric{}
	read := func(v params, from func(*dist.Symmetric) float64) float64 {
		v = params{a: math.Round(v.a), b: math.Round(v.b)}
		if v.a < 1 || arity == 2 && v.b < 1 || v.a+v.b > math.MaxInt32 {
			return math.NaN()
		}
		lock.Lock()
		defer lock.Unlock()
		if tables[v] == nil {
			if tables[v] = build(v); tables[v] == nil {
				return math.NaN()
			}
		}
		return from(tables[v])
	}
	return &law{
		density: func(x float64, v params, log bool) float64 {
			return read(v, func(s *dist.Symmetric) float64 { return s.D(x, log) })
		},
		cdf: func(x float64, v params, t dist.Tail) float64 {
			return read(v, func(s *dist.Symmetric) float64 { return s.P(x, t) })
		},
		quantile: func(p float64, v params, t dist.Tail) float64 {
			return read(v, func(s *dist.Symmetric) float64 { return s.Q(p, t) })
		},
	}
}

// mostRanks bounds the sample sizes of the generators, whose work grows with them.
const mostRanks = 1e8

func drawSignedRank(s *rng.Stream, v params) float64 {
	if v.a < 0 || v.a > mostRanks {
		return math.NaN()
	}
	sum := 0.0
	for rank := 1.0; rank <= math.Round(v.a); rank++ {
		sum += rank * math.Round(s.Uniform())
	}
	return sum
}

func drawRankSum(s *rng.Stream, v params) float64 {
	m, n := math.Round(v.a), math.Round(v.b)
	switch {
	case m < 0 || n < 0 || m+n > mostRanks:
		return math.NaN()
	case m == 0:
		return 0
	}
	sum := -n * (n + 1) / 2
	for _, rank := range s.Sample(int(m+n), int(n), false) {
		sum += float64(rank)
	}
	return sum
}
