package dist

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestClosedForms(t *testing.T) {
	for name, c := range map[string][2]float64{
		"normal tail":       {PNorm(-30, 0, 1, Lower), math.Erfc(30/math.Sqrt2) / 2},
		"t with 1 df":       {PT(-1e6, 1, Lower), math.Atan(1e-6) / math.Pi},
		"t with 2 df":       {QT(0.9, 2, Lower), 0.8 / math.Sqrt(2*0.9*0.1)},
		"chi-squared, 1 df": {PChisq(200, 1, Upper), math.Erfc(10)},
		"gamma, shape 2":    {PGamma(900, 2, 1, Tail{Upper: true, Log: true}), math.Log(901) - 900},
		"beta, tiny shape":  {PBeta(0.5, 1e-12, 1, Upper), -math.Expm1(-1e-12 * math.Ln2)},
		"binomial":          {PBinom(1, 1000, 0.5, Lower), math.Ldexp(1001, -1000)},
		"rank sum":          {RankSum(2, 3).P(1, Lower), 0.2},
		"signed rank":       {SignedRank(3).D(3, false), 0.25},
		"inversions":        {Inversions(3).P(1, Lower), 0.5},
		"Kolmogorov, n = 1": {KolmogorovTwoSided(0.75, 1), 0.5},
	} {
		if got, want := c[0], c[1]; !(math.Abs(got-want) <= 1e-12*math.Abs(want)) {
			t.Errorf("%s: got %.16g, want %.16g", name, got, want)
		}
	}
}

func TestQuantilesInvertProbabilities(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	shape := func() float64 { return math.Exp(9*random.Float64() - 1) }
	for range 2000 {
		a, b, logP, tail := shape(), shape(), -math.Exp(7*random.Float64()-3), Tail{Upper: random.IntN(2) == 0, Log: true}
		for name, got := range map[string]float64{
			"gamma": PGamma(QGamma(logP, a, b, tail), a, b, tail),
			"t":     PT(QT(logP, a, tail), a, tail),
			"F":     PF(QF(logP, a, b, tail), a, b, tail),
		} {
			if !(math.Abs(got-logP) <= 1e-11*-logP) {
				t.Fatalf("%s(%g, %g) %+v: %.16g came back as %.16g", name, a, b, tail, logP, got)
			}
		}
	}
}
