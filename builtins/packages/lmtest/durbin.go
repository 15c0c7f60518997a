package lmtest

import (
	"math"

	"mlr/builtins/internal/dist"
	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/linalg"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// differences returns the change from each row of m to the next.
func differences(m linalg.Matrix) linalg.Matrix {
	rows := vec.Positions(m.Rows)
	out := m.TakeRows(rows[1:])
	rmath.Axpy(-1, m.TakeRows(rows[:m.Rows-1]).Data, out.Data)
	return out
}

func durbinWatson(c *rt.Call, r regression) value.Items {
	q, e := r.qr(), r.residuals()
	statistic := fit.SumSquares(differences(linalg.Column(e)).Data, nil) / fit.SumSquares(e, nil)
	var below, above float64
	if c.Arg("exact").IsNull() && q.Rows < 100 || !c.Arg("exact").IsNull() && c.Bool("exact") {
		steps := differences(q.Q(q.Rows).Columns(vec.Positions(q.Rows)[q.Rank:]))
		roots, _ := linalg.SymmetricEigen(steps.Cross(steps), false)
		below = negativeChance(fit.Difference(roots, fit.Repeat(statistic, len(roots))))
		above = 1 - below
	} else {
		mean, sd := durbinWatsonMoments(q)
		below, above = dist.PNorm(statistic, mean, sd, dist.Lower), dist.PNorm(statistic, mean, sd, dist.Upper)
	}
	p, side := sided(c, below, above)
	return value.Named("statistic", named("DW", statistic)).With("method", value.Str("Durbin-Watson test")).
		With("alternative", value.Str("true autocorrelation is "+[]string{"greater than", "not", "less than"}[side]+" 0")).
		With("p.value", p)
}

// durbinWatsonMoments returns the statistic's mean and standard deviation (Durbin and Watson 1971).
func durbinWatsonMoments(q *fit.QR) (mean, sd float64) {
	n, df, steps := float64(q.Rows), float64(q.Rows-q.Rank), differences(q.Q(q.Rank))
	ends := fit.SumSquares(steps.Row(0), nil) + fit.SumSquares(steps.Row(steps.Rows-1), nil)
	first := 2*(n-1) - fit.SumSquares(steps.Data, nil)
	second := 2*(3*n-4) - 2*(fit.SumSquares(differences(steps).Data, nil)+ends) + fit.SumSquares(steps.Cross(steps).Data, nil)
	mean = first / df
	return mean, math.Sqrt(2 / (df * (df + 2)) * (second - first*mean))
}

// negativeChance returns the probability that a weighted sum of independent chi-squared variables
// on 1 degree of freedom is negative. It inverts the moment generating function along the line
// through its saddle point, which keeps small probabilities accurate (Rice 1980).
func negativeChance(weights []float64) float64 {
	least := weights[len(weights)-1]
	if least >= 0 {
		return 0
	}
	// logTerm is the logarithm of E exp(-sQ) / s, as a modulus and an angle.
	logTerm := func(re, im float64) (modulus, angle float64) {
		modulus, angle = -math.Log(math.Hypot(re, im)), -math.Atan2(im, re)
		for _, w := range weights {
			modulus, angle = modulus-math.Log(math.Hypot(1+2*w*re, 2*w*im))/2, angle-math.Atan2(2*w*im, 1+2*w*re)/2
		}
		return modulus, angle
	}
	saddle, lowest := 0.0, math.Inf(1)
	for share := 0.01; share < 0.95; share += 0.01 {
		if modulus, _ := logTerm(-share/(2*least), 0); modulus < lowest {
			saddle, lowest = -share/(2*least), modulus
		}
	}
	const step = 0.02
	return fit.Total(4000, func(k int) float64 {
		im := saddle * math.Exp(float64(k)*step-40)
		modulus, angle := logTerm(saddle, im)
		return math.Exp(modulus) * math.Cos(angle) * im
	}) * step / math.Pi
}
