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
	return 0.5 + z*rmath.Polynomial(z*z, centreTop)/rmath.Polynomial(z*z, centreBottom)
}

// normalTailRatio returns the chance beyond y, over exp(-y^2/2).
func normalTailRatio(y float64) float64 {
	if y <= normalShoulder {
		return rmath.Polynomial(y, shoulderTop) / rmath.Polynomial(y, shoulderBottom)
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

// StandardQuantile is the standard normal quantile of a p strictly between 0 and 1, by Wichura's
// (1988) algorithm AS 241. Normal draws come from it, so no step may be fused or reordered.
func StandardQuantile(p float64) float64 {
	q := p - 0.5
	if math.Abs(q) <= 0.425 {
		return centralQuantile(q)
	}
	return math.Copysign(tailQuantile(rmath.Log(min(p, 0.5-p+0.5))), q)
}

func centralQuantile(q float64) float64 {
	r := 0.180625 - float64(q*q)
	return q * septic(r, 2509.0809287301226727, 33430.575583588128105, 67265.770927008700853, 45921.953931549871457,
		13731.693765509461125, 1971.5909503065514427, 133.14166789178437745, 3.387132872796366608) /
		septic(r, 5226.495278852854561, 28729.085735721942674, 39307.89580009271061, 21213.794301586595867,
			5394.1960214247511077, 687.1870074920579083, 42.313330701600911252, 1)
}

func tailQuantile(logP float64) float64 {
	r := math.Sqrt(-logP)
	if r <= 5 {
		r -= 1.6
		return septic(r, 7.7454501427834140764e-4, 0.0227238449892691845833, 0.24178072517745061177, 1.27045825245236838258,
			3.64784832476320460504, 5.7694972214606914055, 4.6303378461565452959, 1.42343711074968357734) /
			septic(r, 1.05075007164441684324e-9, 5.475938084995344946e-4, 0.0151986665636164571966, 0.14810397642748007459,
				0.68976733498510000455, 1.6763848301838038494, 2.05319162663775882187, 1)
	}
	r -= 5
	return septic(r, 2.01033439929228813265e-7, 2.71155556874348757815e-5, 0.0012426609473880784386, 0.026532189526576123093,
		0.29656057182850489123, 1.7848265399172913358, 5.4637849111641143699, 6.6579046435011037772) /
		septic(r, 2.04426310338993978564e-15, 1.4215117583164458887e-7, 1.8463183175100546818e-5, 7.868691311456132591e-4,
			0.0148753612908506148525, 0.13692988092273580531, 0.59983220655588793769, 1)
}

// septic evaluates a polynomial, highest power first. The conversions forbid fused multiply-adds.
func septic(x, a, b, c, d, e, f, g, h float64) float64 {
	return float64((float64((float64((float64((float64((float64((float64(a*x)+b)*x)+c)*x)+d)*x)+e)*x)+f)*x)+g)*x) + h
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
