package fit

import "mlr/runtime/rmath"

// Variance is a variance function with the deviance that it implies (McCullagh and Nelder 1989,
// table 9.1).
type Variance struct {
	Of       Mapping
	Deviance func(dst, y, mu, weights []float64) // of each observation
	Valid    func(mu []float64) bool
}

func deviance(unit func(y, mu float64) float64) func(dst, y, mu, weights []float64) {
	return func(dst, y, mu, weights []float64) {
		for i := range dst {
			dst[i] = weights[i] * unit(y[i], mu[i])
		}
	}
}

// VarianceNamed returns a variance function by its formula, as R's quasi names them.
func VarianceNamed(name string) (Variance, bool) {
	switch name {
	case "constant":
		return Variance{mapping(func(float64) float64 { return 1 }), deviance(func(y, mu float64) float64 { return square(y - mu) }), always}, true
	case "mu(1-mu)":
		return Variance{binomialVariance, binomialDeviance, inUnitInterval}, true
	case "mu":
		return Variance{func(dst, mu []float64) { copy(dst, mu) }, poissonDeviance, all(positive)}, true
	case "mu^2":
		return Variance{mapping(square), deviance(func(y, mu float64) float64 {
			if y == 0 {
				return max(0, 2*(rmath.Log(mu)-1)) // the true value is infinite; this is what R's quasi family reports
			}
			return -2 * (rmath.Log(y/mu) - (y-mu)/mu)
		}), all(positive)}, true
	case "mu^3":
		return Variance{mapping(func(mu float64) float64 { return rmath.Pow(mu, 3) }), inverseGaussianDeviance, always}, true
	}
	return Variance{}, false
}

// NegativeBinomial returns the variance function mu + mu^2/theta.
func NegativeBinomial(theta float64) Variance {
	return Variance{
		mapping(func(mu float64) float64 { return mu + mu*mu/theta }),
		deviance(func(y, mu float64) float64 {
			return 2 * (y*rmath.Log(max(1, y)/mu) - (y+theta)*rmath.Log((y+theta)/(mu+theta)))
		}),
		all(positive),
	}
}

func binomialVariance(dst, mu []float64) {
	rmath.Sub.To(dst, []float64{1}, mu)
	rmath.Mul.To(dst, dst, mu)
}

func inUnitInterval(mu []float64) bool {
	for _, p := range mu {
		if !(p > 0 && p < 1) {
			return false
		}
	}
	return true
}

// binomialDeviance takes the one logarithm that an outcome of 0 or 1 needs in a single pass.
func binomialDeviance(dst, y, mu, weights []float64) {
	for i, p := range mu {
		dst[i] = float64(y[i]*p) + float64((1-y[i])*(1-p))
	}
	rmath.Div.To(dst, []float64{1}, dst)
	rmath.LogTo(dst, dst)
	for i, share := range y {
		if share*(1-share) != 0 {
			dst[i] = float64(share*rmath.Log(share/mu[i])) + float64((1-share)*rmath.Log((1-share)/(1-mu[i])))
		}
		dst[i] *= 2 * weights[i]
	}
}

func poissonDeviance(dst, y, mu, weights []float64) {
	for i, count := range y {
		if dst[i] = 1; count > 0 {
			dst[i] = count / mu[i]
		}
	}
	rmath.LogTo(dst, dst)
	for i, count := range y {
		dst[i] = 2 * weights[i] * (float64(count*dst[i]) - (count - mu[i]))
	}
}

func inverseGaussianDeviance(dst, y, mu, weights []float64) {
	for i := range dst {
		dst[i] = weights[i] * square(y[i]-mu[i]) / (y[i] * square(mu[i]))
	}
}
