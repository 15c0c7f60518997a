package htest

import (
	"math"
	"slices"

	"mlr/builtins/internal/dist"
	"mlr/builtins/internal/linalg"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

var stratifiedTests = []rt.Builtin{{
	Name: "mantelhaen.test", Formals: "x, y = NULL, z = NULL, " + alternativeFormal + ", correct = TRUE, exact = FALSE, conf.level = 0.95",
	Help:    "Tests whether two factors are independent within each level of a third.",
	Example: "mantelhaen.test(array(c(10, 5, 4, 11, 8, 6, 5, 9), c(2, 2, 2)))",
	Fn:      mantelHaenszel,
}}

func readStrata(c *rt.Call) (strata []crossTable, name value.Value) {
	x, name := c.Arg("x"), dataName(c, "x")
	if x.Dim() == nil {
		if c.Arg("y").IsNull() || c.Arg("z").IsNull() {
			panic(value.Errorf("if 'x' is not an array, '%s' must be given", pick(c.Arg("y").IsNull(), "y", "z")))
		}
		x, name = c.Do("table", asGroups(c, x), asGroups(c, c.Arg("y")), asGroups(c, c.Arg("z"))), dataName(c, "x", "y", "z")
	}
	dim := x.Dim()
	switch {
	case len(dim) != 3:
		panic(value.Errorf("'x' must be a 3-dimensional array"))
	case slices.Min(dim) < 2:
		panic(value.Errorf("each dimension in table must be >= 2"))
	}
	for cells := range slices.Chunk(checkCounts(x).Floats(), dim[0]*dim[1]) {
		if strata = append(strata, newCrossTable(linalg.Matrix{Rows: dim[0], Cols: dim[1], Data: cells})); rmath.Sum(cells) < 2 {
			panic(value.Errorf("sample size in each stratum must be > 1"))
		}
	}
	return strata, name
}

func mantelHaenszel(c *rt.Call) value.Value {
	strata, name := readStrata(c)
	direction := readAlternative(c)
	gaps, covariance := departures(strata)
	if len(gaps) > 1 {
		solved := c.Do("solve", covariance.Value(nil, nil), value.Nums(gaps...))
		return finish(chisqOutcome("Cochran-Mantel-Haenszel M^2", rmath.Dot(gaps, solved.Floats()), value.Float(float64(len(gaps)))),
			"Cochran-Mantel-Haenszel test", name)
	}
	if c.Bool("exact") {
		sum := rmath.Sum(value.Map(strata, func(t crossTable) float64 { return t.Data[0] }))
		return finish(value.Named("statistic", named("S", sum)).Join(summedCorner(strata).infer(c, 1, direction, "common odds ratio", true)).
			With("alternative", direction.value()), "Exact conditional test of independence in 2 x 2 x k tables", name)
	}
	corrected := c.Bool("correct") && math.Abs(gaps[0]) >= 0.5
	z := (gaps[0] - pick(corrected, math.Copysign(0.5, gaps[0]), 0)) / math.Sqrt(covariance.Data[0])
	odds, se := commonOdds(strata)
	p := pick(direction == twoSided, dist.PChisq(z*z, 1, dist.Upper), direction.symmetricP(z, normalCDF))
	return finish(outcome(named("Mantel-Haenszel X-squared", z*z), named("df", 1), p).
		With("conf.int", normalInterval(rmath.Log(odds), se, rmath.Exp).at(readLevel(c), direction)).
		With("estimate", named("common odds ratio", odds)).With("null.value", named("common odds ratio", 1)).With("alternative", direction.value()),
		"Mantel-Haenszel chi-squared test "+pick(corrected, "with", "without")+" continuity correction", name)
}

// departures returns observed less expected counts, summed over strata and leaving out the last row
// and column, with their covariance under independence (Agresti 2002, section 7.5).
func departures(strata []crossTable) ([]float64, linalg.Matrix) {
	rows, size := strata[0].Rows-1, (strata[0].Rows-1)*(strata[0].Cols-1)
	gaps, covariance := make([]float64, size), linalg.New(size, size)
	for _, t := range strata {
		spread := func(margin []float64, i, j int) float64 { return margin[i] * (pick(i == j, t.total, 0) - margin[j]) }
		for a := range size {
			gaps[a] += t.At(a%rows, a/rows) - t.rows[a%rows]*t.columns[a/rows]/t.total
			for b := range size {
				covariance.Col(b)[a] += spread(t.rows, a%rows, b%rows) * spread(t.columns, a/rows, b/rows) / (t.total * t.total * (t.total - 1))
			}
		}
	}
	return gaps, covariance
}

// commonOdds returns the Mantel-Haenszel estimate, and the standard error of its logarithm
// (Robins, Breslow and Greenland 1986).
func commonOdds(strata []crossTable) (odds, se float64) {
	var r, s, pr, mixed, qs float64
	for _, t := range strata {
		along, across, p := t.Data[0]*t.Data[3]/t.total, t.Data[1]*t.Data[2]/t.total, (t.Data[0]+t.Data[3])/t.total
		r, s, pr, mixed, qs = r+along, s+across, pr+p*along, mixed+p*across+(1-p)*along, qs+(1-p)*across
	}
	return r / s, math.Sqrt(pr/(2*r*r) + mixed/(2*r*s) + qs/(2*s*s))
}

// summedCorner convolves the strata's distributions.
func summedCorner(strata []crossTable) corner {
	observed, mass := 0, []float64{1}
	for _, t := range strata {
		k := cornerOf(t)
		next := make([]float64, len(mass)+len(k.logMass)-1)
		for i, p := range k.masses(1) {
			rmath.Axpy(p, mass, next[i:][:len(mass)])
		}
		observed, mass = observed+k.observed, next
	}
	return corner{observed, value.Map(mass, rmath.Log)}
}
