package maths

import (
	"math"

	"mlr/builtins/internal/dist"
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

// besselI sums the ascending series (Abramowitz and Stegun 9.6.10) both ways from near its largest
// term, so that none overflows on the way.
func besselI(x, nu float64, scaled bool) float64 {
	if nu == math.Trunc(nu) {
		nu = math.Abs(nu)
	}
	if x == 0 {
		return math.Pow(0, nu)
	}
	square, peak := x*x/4, math.Floor((math.Hypot(x, nu)-nu)/2)
	if x < 30 && nu > -30 || x < -nu/2 { // the first term is near enough
		peak = 0
	}
	total := 1.0
	for k, term := peak+1, 1.0; k < 1-nu || math.Abs(term) > 1e-17*math.Abs(total); k++ {
		term *= square / (k * (k + nu))
		total += term
	}
	for k, term := peak, 1.0; k > 0 && (nu < 0 || term > 1e-17*total); k-- {
		term *= k * (k + nu) / square
		total += term
	}
	log, sign := math.Lgamma(nu + 1)
	if log = nu*rmath.Log(x/2) - log - x*float64(value.BoolToInt(scaled)); peak > 0 { // as two densities, whose logarithms do not cancel
		log, sign = dist.DGamma(x/2, peak+1, 1, true)+dist.DGamma(x/2, peak+nu+1, 1, true)+x*float64(value.BoolToInt(!scaled)), 1
	}
	half := rmath.Exp(log / 2)
	return float64(sign) * total * half * half
}

// besselK finds two orders under 3/2 by the methods of Temme (1975), and recurs upwards.
func besselK(x, nu float64, scaled bool) float64 {
	if x == 0 {
		return math.Inf(1)
	}
	steps := math.Round(math.Abs(nu))
	mu, shift := math.Abs(nu)-steps, x*float64(value.BoolToInt(scaled))
	var k, next float64
	if x <= 2 {
		k, next = besselKSeries(x, mu)
	} else {
		k, next = besselKRatios(x, mu)
		shift -= x
	}
	for i := 1.0; i <= steps; i++ {
		if k, next = next, k+2*(mu+i)/x*next; k > 1e100 && shift < 0 {
			k, next, shift = k*0x1p-300, next*0x1p-300, shift+300*math.Ln2
		}
	}
	half := rmath.Exp(shift / 2)
	return k * half * half
}

// besselKSeries returns K of orders mu and mu + 1, for a small x and a mu within 1/2 of 0.
func besselKSeries(x, mu float64) (k, next float64) {
	// The even and odd parts of the series of 1 / gamma(1 + mu) (Abramowitz and Stegun 6.1.34).
	even := rmath.Polynomial(mu*mu, -3.6968056186422057e-12, 1.0434267116911005e-10, 5.0020076444692229e-9, -2.0563384169776071e-7, -1.2504934821426707e-6,
		1.2805028238811619e-4, -1.1651675918590651e-3, -9.6219715278769736e-3, 0.16653861138229149, -0.65587807152025388, 1)
	odd := rmath.Polynomial(mu*mu, 5.100370287454476e-13, 7.7822634399050713e-12, -1.1812745704870201e-9, 6.1160951044814158e-9, 1.1330272319816959e-6,
		-2.0134854780788239e-5, -2.1524167411495097e-4, 7.2189432466630995e-3, -0.042197734555544337, -0.042002635034095236, 0.57721566490153286)
	log := math.Ln2 - rmath.Log(x)
	f, power := even*log-odd, 1.0
	if mu != 0 {
		power = rmath.Exp(mu * log)
		f = math.Pi / math.Sin(math.Pi*mu) * (even*math.Sinh(mu*log) - odd*mu*(power+1/power)/2)
	}
	p, q := power/(even+mu*odd)/2, 1/(power*(even-mu*odd))/2
	k, next = f, p
	for i := 1.0; math.Abs(f)+p+q > 1e-17*k; i++ {
		weight := x * x / (4 * i * (i*i - mu*mu))
		f, p, q = (i*f+p+q)*weight, p*((i+mu)*weight), q*((i-mu)*weight)
		k, next = k+f, next+p-i*f
	}
	return k, 2 * next / x
}

// besselKRatios returns exp(x) times K of orders mu and mu + 1, for a larger x, by Miller's backward recurrence.
func besselKRatios(x, mu float64) (k, next float64) {
	last, beyond, total := 1e-250, 0.0, 1e-250 // the terms grow from there like a factorial
	for i := math.Floor(10 + 170/x); i > 0; i-- {
		weight := (i-0.5)*(i-0.5) - mu*mu
		last, beyond = 2*(x+i)*last-(weight+2*i)*beyond, last
		total = last + total*(weight/i)
	}
	k = math.Sqrt(math.Pi/(2*x)) * last / total
	return k, k * (x + mu + 0.5 - (0.25-mu*mu)*beyond/last) / x
}
