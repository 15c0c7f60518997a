package maths

import (
	"math"

	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// besselLimit bounds arguments and orders, and with them the number of terms.
const besselLimit = 1e5

var bessel = []rt.Builtin{
	{
		Name: "besselI", Formals: "x, nu, expon.scaled = FALSE",
		Help: "Gives the modified Bessel function of the first kind.", Example: "besselI(1, 0)",
		Fn: func(c *rt.Call) value.Value { return mapBessel(c, besselI) },
	},
	{
		Name: "besselK", Formals: "x, nu, expon.scaled = FALSE",
		Help: "Gives the modified Bessel function of the second kind.", Example: "besselK(1, 0.5)",
		Fn: func(c *rt.Call) value.Value { return mapBessel(c, besselK) },
	},
	{
		Name: "besselJ", Aliases: "besselY", Formals: "x, nu",
		Help: "Gives the Bessel function of the first or second kind, of a whole order.", Example: "besselJ(1, 0)",
		Fn: func(c *rt.Call) value.Value {
			return mapBessel(c, func(x, nu float64, _ bool) float64 {
				if nu != math.Trunc(nu) {
					panic(c.Unsupported("a fractional order as the argument"))
				} else if c.Name() == "besselY" {
					return math.Yn(int(nu), x)
				}
				return math.Jn(int(nu), x)
			})
		},
	},
}

func mapBessel(c *rt.Call, f func(x, nu float64, scaled bool) float64) value.Value {
	xs, orders, scaled := c.Floats("x"), c.Floats("nu"), c.HasFormal("expon.scaled") && c.Bool("expon.scaled")
	out := value.Floats(vec.Zip(make([]float64, max(len(xs), len(orders))*min(len(xs), len(orders), 1)), xs, orders, func(x, nu float64) float64 {
		switch c.Poll(); {
		case math.IsNaN(x) || math.IsNaN(nu):
			return x + nu
		case x < 0:
			c.Warn("value out of range in '%s'", c.Name()[len("bessel"):])
			return math.NaN()
		case x > besselLimit || math.Abs(nu) > besselLimit:
			panic(c.Unsupported("a number above 1e5 as an argument"))
		}
		return f(x, nu, scaled)
	}))
	if out.Len() != len(xs) {
		return out
	}
	return vec.KeepShape(out, c.Arg("x"))
}

// besselI sums the ascending series (Abramowitz and Stegun 9.6.10), each term from its logarithm
// so that none overflows on the way.
func besselI(x, nu float64, scaled bool) float64 {
	if nu == math.Trunc(nu) {
		nu = math.Abs(nu)
	}
	if x == 0 {
		return math.Pow(0, nu)
	}
	shift, total := x*float64(value.BoolToInt(scaled)), 0.0
	for k := 0.0; ; k++ {
		logFactorial, _ := math.Lgamma(k + 1)
		logGamma, sign := math.Lgamma(k + nu + 1)
		term := math.Exp((2*k+nu)*math.Log(x/2) - logFactorial - logGamma - shift)
		if total += float64(sign) * term; k > x/2 && k > -nu && !(term > 1e-17*math.Abs(total)) {
			return total
		}
	}
}

// besselK integrates exp(-x cosh t) cosh(nu t) over t > 0 (Abramowitz and Stegun 9.6.24). The
// trapezoid rule is exact to rounding here, with a step well under the width of the peak.
func besselK(x, nu float64, scaled bool) float64 {
	if x == 0 {
		return math.Inf(1)
	}
	nu = math.Abs(nu)
	shift, step, peak := x*float64(value.BoolToInt(!scaled)), min(0.16, 0.4/math.Sqrt(math.Hypot(x, nu))), math.Asinh(nu/x)
	total, sinhStep, coshStep, decay := rmath.Exp(-shift)/2, math.Sinh(step/2), math.Cosh(step/2), rmath.Exp(-2*nu*step)
	sinh, cosh, mirrored := 0.0, 1.0, 1.0 // of t/2, and exp(-2 nu t), by their addition formulas
	for i := 1.0; ; i++ {
		t := i * step
		sinh, cosh, mirrored = sinh*coshStep+cosh*sinhStep, cosh*coshStep+sinh*sinhStep, mirrored*decay
		if int(i)%16 == 0 { // before rounding builds up
			sinh, cosh = math.Sinh(t/2), math.Cosh(t/2)
		}
		term := rmath.Exp(nu*t-2*x*sinh*sinh-shift) * (1 + mirrored) / 2
		if total += term; t > min(peak, 750) && !(term > 1e-18*total) {
			return total * step
		}
	}
}
