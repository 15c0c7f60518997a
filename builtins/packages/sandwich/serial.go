package sandwich

import (
	"math"

	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/stats/formula"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var serial = []rt.Builtin{
	model.Refusing("order.by", estimator("NeweyWest", ", lag = NULL, order.by = NULL, prewhite = TRUE, adjust = FALSE",
		"Returns Newey and West's covariance for serially correlated errors.",
		func(c *rt.Call, s *scores) value.Value {
			u, recolour := s.whitened(c)
			lag := math.Floor(s.neweyWestBandwidth(u))
			if !c.Arg("lag").IsNull() {
				lag = float64(c.Count("lag"))
			}
			return s.longRun(c, u, recolour, func(k float64) float64 { return max(0, 1-k/(lag+1)) })
		})),
	model.Refusing("order.by kernel weights", estimator("bwNeweyWest",
		`, order.by = NULL, kernel = "Bartlett", weights = NULL, prewhite = TRUE`, "Returns Newey and West's automatic bandwidth.", func(c *rt.Call, s *scores) value.Value {
			u, _ := s.whitened(c)
			return value.Float(s.neweyWestBandwidth(u))
		})),
	model.Refusing("order.by weights", estimator("vcovHAC", ", order.by = NULL, prewhite = FALSE, weights, adjust = TRUE",
		"Returns Andrews's covariance for serially correlated errors.",
		quadraticSpectral)),
	model.Refusing("order.by bw kernel approx",
		estimator("kernHAC", `, order.by = NULL, prewhite = TRUE, bw, kernel = "Quadratic Spectral", approx = "AR(1)", adjust = TRUE`,
			"Returns Andrews and Monahan's prewhitened covariance.", quadraticSpectral)),
}

// whitened returns the scores, or with prewhite their residuals from an autoregression of order 1,
// and the matrix that undoes that filter (Andrews and Monahan 1992).
func (s *scores) whitened(c *rt.Call) (u, recolour linalg.Matrix) {
	filter := linalg.Identity(s.Cols, s.Cols)
	if c.Int("prewhite") > 1 {
		panic(c.Unsupported("prewhitening of a higher order"))
	}
	if !c.Bool("prewhite") {
		return s.Matrix, filter
	}
	rows := vec.Positions(s.Rows)
	q, u := fit.Decompose(s.TakeRows(rows[:s.Rows-1]), fit.Tolerance), s.TakeRows(rows[1:])
	for j := range u.Cols {
		rmath.Axpy(-1, q.Coef(u.Col(j)), filter.Col(j))
		copy(u.Col(j), q.Resid(u.Col(j)))
	}
	return u, fit.Inverse(filter.T())
}

func (s *scores) longRun(c *rt.Call, u, recolour linalg.Matrix, weight func(lag float64) float64) value.Value {
	meat := u.Cross(u)
	for lag := 1; lag < u.Rows; lag++ {
		c.Poll()
		for cell, w := 0, weight(float64(lag)); w != 0 && cell < len(meat.Data); cell++ {
			a, b := u.Col(cell%u.Cols), u.Col(cell/u.Cols)
			meat.Data[cell] += w * (rmath.Dot(a[lag:], b) + rmath.Dot(b[lag:], a))
		}
	}
	return s.wrap(recolour.Times(meat).Times(recolour.T()).Scaled(s.adjustment(c.Bool("adjust"))))
}

// slopes returns the columns that choose a bandwidth: all but the intercept, unless it is alone.
func (s *scores) slopes(u linalg.Matrix) linalg.Matrix {
	return u.Columns(fit.Where(u.Cols, func(j int) bool { return s.names[j] != formula.Intercept || u.Cols == 1 }))
}

// neweyWestBandwidth is the rule of Newey and West (1994) for the Bartlett kernel.
func (s *scores) neweyWestBandwidth(u linalg.Matrix) float64 {
	u = s.slopes(u)
	h, n := u.Apply(fit.Repeat(1, u.Cols)), float64(s.Rows)
	level, slope := rmath.Dot(h, h), 0.0
	for lag := 1; lag <= min(len(h), int(float64(4-(s.Rows-u.Rows))*math.Pow(n/100, 2.0/9))); lag++ {
		level += 2 * rmath.Dot(h[lag:], h)
		slope += 2 * float64(lag) * rmath.Dot(h[lag:], h)
	}
	return 1.1447 * math.Cbrt(slope*slope/(level*level)*n)
}

// quadraticSpectral takes its bandwidth from an autoregression of each score (Andrews 1991).
func quadraticSpectral(c *rt.Call, s *scores) value.Value {
	u, recolour := s.whitened(c)
	var curvature, level float64
	for j, slopes := 0, s.slopes(u); j < slopes.Cols; j++ {
		x := slopes.Col(j)
		q := fit.Decompose(linalg.Column(fit.Repeat(1, len(x)-1)).Beside(linalg.Column(x[:len(x)-1])), fit.Tolerance)
		rho, variance := q.Coef(x[1:])[1], fit.SumSquares(q.Resid(x[1:]), nil)
		curvature += 4 * rho * rho * variance * variance / math.Pow(1-rho, 8)
		level += variance * variance / math.Pow(1-rho, 4)
	}
	bandwidth := 1.3221 * math.Pow(float64(u.Rows)*curvature/level, 0.2)
	return s.longRun(c, u, recolour, func(lag float64) float64 {
		y := 6 * math.Pi * lag / bandwidth / 5
		return 3 / (y * y) * (math.Sin(y)/y - math.Cos(y))
	})
}
