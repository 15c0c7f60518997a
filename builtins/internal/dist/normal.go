package dist

import (
	"math"

	"mlr/runtime/rmath"
)

// DNorm is the normal density.
func DNorm(x, mean, sd float64, log bool) float64 {
	if sd <= 0 || isInf(sd) {
		return degenerateDensity(x == mean, sd, log)
	}
	z := (x - mean) / sd
	if log {
		return logNormalDensity(z, rmath.Log(sd))
	}
	return invRoot2Pi * rmath.Exp(-0.5*z*z) / sd
}

// logNormalDensity is the log of the normal density at z standard deviations from the mean.
func logNormalDensity(z, logSD float64) float64 { return -(logRoot2Pi + float64(0.5*z*z) + logSD) }

// degenerateDensity is the density of a family whose scale is not a positive finite number.
func degenerateDensity(atCentre bool, scale float64, log bool) float64 {
	switch {
	case scale < 0:
		return nan
	case scale == 0 && atCentre:
		return inf
	}
	return zero(log)
}

// PNorm is the normal distribution function.
func PNorm(x, mean, sd float64, t Tail) float64 {
	z := (x - mean) / sd
	switch {
	case sd > 0 && !isInf(x):
		return standardNormal(z, t)
	case sd < 0 || math.IsNaN(x-mean+sd) && !isInf(sd):
		return nan
	}
	return t.edge(x >= mean)
}

// standardNormal uses Cody's (1969) rational approximations.
func standardNormal(z float64, t Tail) float64 {
	if t.Upper {
		z = -z
	}
	y := math.Abs(z)
	switch {
	case y <= normalQuartile:
		return logIf(centralNormal(z), t.Log)
	case y > 1e170:
		return Tail{Log: t.Log}.edge(z > 0)
	}
	large, small := halfSquare(y)
	if t.Log && z < 0 {
		return large + small + rmath.Log(normalTailRatio(y))
	}
	switch p := rmath.Exp(large) * rmath.Exp(small) * normalTailRatio(y); {
	case z < 0:
		return p
	case t.Log:
		return math.Log1p(-p)
	default:
		return 1 - p
	}
}

const normalQuartile = 0.67448975

// Cody's coefficients, for the centre in powers of z^2 and for the shoulders in powers of |z|.
var (
	centreTop    = []float64{0.065682337918207449113, 2.2352520354606839287, 161.02823106855587881, 1067.6894854603709582, 18154.981253343561249}
	centreBottom = []float64{1, 47.20258190468824187, 976.09855173777669322, 10260.932208618978205, 45507.789335026729956}
	shoulderTop  = []float64{
		1.0765576773720192317e-8, 0.39894151208813466764, 8.8831497943883759412, 93.506656132177855979, 597.27027639480026226,
		2494.5375852903726711, 6848.1904505362823326, 11602.651437647350124, 9842.7148383839780218,
	}
	shoulderBottom = []float64{
		1, 22.266688044328115691, 235.38790178262499861, 1519.377599407554805, 6485.558298266760755,
		18615.571640885098091, 34900.952721145977266, 38912.003286093271411, 19685.429676859990727,
	}
)

const normalShoulder = 4 * math.Sqrt2

func centralNormal(z float64) float64 {
	return 0.5 + z*rmath.Polynomial(z*z, centreTop...)/rmath.Polynomial(z*z, centreBottom...)
}

// normalTailRatio returns the chance beyond y, over exp(-y^2/2).
func normalTailRatio(y float64) float64 {
	if y <= normalShoulder {
		return rmath.Polynomial(y, shoulderTop...) / rmath.Polynomial(y, shoulderBottom...)
	}
	s := 1 / (y * y)
	top := ((((0.02307344176494017303*s+0.21589853405795699)*s+0.1274011611602473639)*s+0.022235277870649807)*s+0.001421619193227893466)*s + 2.9112874951168792e-5
	bottom := ((((s+1.28426009614491121)*s+0.468238212480865118)*s+0.0659881378689285515)*s+0.00378239633202758244)*s + 7.29751555083966205e-5
	return (invRoot2Pi - s*top/bottom) / y
}

// halfSquare splits -y^2/2 into a large part that is exact and a small one.
func halfSquare(y float64) (large, small float64) {
	head := math.Trunc(y*16) / 16
	return -head * (head / 2), -(y - head) * (y + head) / 2
}

// QNorm is the normal quantile function.
func QNorm(p, mean, sd float64, t Tail) float64 {
	if x, ok := t.boundary(p, -inf, inf); ok {
		return x
	}
	if sd < 0 {
		return nan
	}
	q := t.lower(p) - 0.5
	if math.Abs(q) <= 0.425 {
		return mean + sd*centralQuantile(q)
	}
	side := t.flipIf(q > 0)
	logP := p
	if side.Upper || !t.Log {
		logP = rmath.Log(side.lower(p))
	}
	z := tailQuantile(logP)
	if logP < -729 { // past the range of the approximation, Newton's method takes over
		z = math.Sqrt(-logP) * math.Sqrt2
		for i := 0; i < 4 && z < 1e10; i++ {
			z += (standardNormal(-z, Tail{Log: true}) - logP) / (z + 1/z)
		}
	}
	return mean + sd*math.Copysign(z, q)
}

// DLogNormal is the log-normal density.
func DLogNormal(x, meanLog, sdLog float64, log bool) float64 {
	if sdLog <= 0 || x <= 0 {
		return degenerateDensity(rmath.Log(x) == meanLog, sdLog, log)
	}
	z := (rmath.Log(x) - meanLog) / sdLog
	if log {
		return logNormalDensity(z, rmath.Log(x*sdLog))
	}
	return invRoot2Pi * rmath.Exp(-0.5*z*z) / (x * sdLog)
}

// PLogNormal is the log-normal distribution function.
func PLogNormal(x, meanLog, sdLog float64, t Tail) float64 {
	return PNorm(rmath.Log(max(x, 0)), meanLog, sdLog, t)
}

// QLogNormal is the log-normal quantile function.
func QLogNormal(p, meanLog, sdLog float64, t Tail) float64 {
	return rmath.Exp(QNorm(p, meanLog, sdLog, t))
}
