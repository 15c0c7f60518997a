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

// The values are from arithmetic of 130 to 400 bits, and the studentized range's from 64-bit mantissas.
func TestExtremes(t *testing.T) {
	logLower, logUpper := Tail{Log: true}, Tail{Upper: true, Log: true}
	for i, c := range [][2]float64{
		{DGamma(1e-10, 1e-10, 1, true), -2.344863526512117e-09},
		{DWeibull(1e300, 0.5, 1e-10, true), -1e+155},
		{DBeta(0.0479, 10, 75.3, true), -0.007866462875078218},
		{DBeta(0.998952429917, 4e7, 5e4, false), 1.5114926156997979e-311},
		{PF(0.5, 1e308, 0.5, Lower), PF(0.5, inf, 0.5, Lower)},
		{PNoncentralT(2, 1e-310, 0.5, Lower), PNorm(-0.5, 0, 1, Lower)},
		{DF(1e-20, 2, 0.5, true), -5e-20},
		{DF(1e300, inf, 30, true), -11036.978914537625},
		{DF(1e-300, inf, 2, true), -9.999999999999999e+299},
		{PF(0.9984, 1e8, 1e8, Lower), 5.905448932023506e-16},
		{PF(1e307, 100, 1, logUpper), -353.67510308556905},
		{PBinom(5e9, 1e10, 0.5, Upper), 0.49999601057719606},
		{PBinom(49980000, 5e8, 0.1, Lower), 0.0014341709342102153},
		{DNegBinomMean(1030001, 1e10, 1e6, false), 1.2421806447209968e-197},
		{DNoncentralT(-30, 1e6, 3, false), 1.7128015823268127e-237},
		{DNoncentralT(1.5, 4, 3, false), 0.15140817952269633},
		{PNoncentralT(2, 30, 3, Lower), 0.16241420800393977},
		{PNoncentralT(2, 20, 8, Lower), 5.176763945489707e-09},
		{PNoncentralT(9, 60, 1, Upper), 1.3557603300241114e-10},
		{PNoncentralT(-2, 200, 3, Lower), 3.29749492381343e-07},
		{PNoncentralT(10, 4, -5, Upper), 1.3840090900101593e-12},
		{PNoncentralT(-3, 0.5, 30, logLower), -456.9412241668667},
		{PNoncentralT(-30, 1e6, 0.5, Lower), 1.6068169698505634e-204},
		{PNoncentralT(1e300, 4, 0.5, logUpper), -2761.003120161128},
		{PNoncentralT(1.1e5, 10, 1e5, Lower), 0.6030218107969266},
		{QNoncentralT(0.5000001, 1000, 1e-10, Upper), -2.506254758582958e-07},
		{QNoncentralT(-1e-100, 1e6, 3, logUpper), -18.27523418962054},
		{DBeta(0.0479747985023, 10, 75.3, true), 0.00033921742259942616},
		{DBeta(0.487045, 150.5, 120.25, true), -5.5184402220398385e-06},
		{DBeta(0.240335, 3, 3, true), -1.0741943748524137e-06},
		{DGamma(0.41142, 30, 0.01, true), -1.3352801728379726e-05},
		{DGamma(0.508528, 2, 0.2, true), 8.23772187789117e-07},
		{DGamma(1.13369, 200.3, 0.005, true), 5.406413097456132e-05},
		{PTukey(50, 2, 2, 1, Upper), 2 * PT(50/math.Sqrt2, 2, Upper)},
		{PTukey(5, 2, 120, 1, Upper), 2 * PT(5/math.Sqrt2, 120, Upper)},
		{exactTukey(8, 4, 12, 3, Upper), 0.0015122878317172727},
		{QTukey(0.9999, 2, 5, 1, Lower), math.Sqrt2 * QT(0.00005, 5, Upper)},
		{PTukey(15, 6, 120, 1, Upper), 9.055589658995357e-18},
		{PTukey(0.1, 20, 1000, 1, Lower), 1.2554915735484557e-26},
		{QTukey(1e-10, 3, 120, 1, Lower), 1.904625613776695e-05},
	} {
		if got, want := c[0], c[1]; !(math.Abs(got-want) <= 1e-12*math.Abs(want)) {
			t.Errorf("row %d: got %.16g, want %.16g", i+1, got, want)
		}
	}
	for _, x := range []float64{QNoncentralF(1e-300, 4, 1, 0.5, Upper), QNoncentralT(1e-300, 0.5, 0.5, Upper)} {
		if x != inf {
			t.Errorf("a quantile beyond the largest number is %g", x)
		}
	}
}
