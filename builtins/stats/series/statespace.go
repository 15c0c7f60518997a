package series

import (
	"math"
	"math/cmplx"
	"slices"

	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/linalg"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

// A process is an ARIMA model with its seasonal factors multiplied out. delta holds the weights on
// past observations that differencing subtracts.
type process struct{ phi, theta, delta []float64 }

// lagProduct returns the weights of the product of 1 + sign*a(B) and 1 + sign*b(B^period).
func lagProduct(a, b []float64, period int, sign float64) []float64 {
	out := value.Alloc[float64](len(a) + len(b)*period)
	copy(out, a)
	for j, weight := range b {
		out[(j+1)*period-1] += weight
		rmath.Axpy(sign*weight, a, out[(j+1)*period:][:len(a)])
	}
	return out
}

// weighPast returns the sum of the weights times the elements before x[t], as far back as x goes.
func weighPast(weights, x []float64, t int) (sum float64) {
	for j, w := range weights[:min(len(weights), t)] {
		sum += w * x[t-1-j]
	}
	return sum
}

// psiWeights returns the first n+1 weights of the moving average that the process equals.
func (p process) psiWeights(n int) []float64 {
	psi := value.Alloc[float64](n + 1)
	psi[0] = 1
	copy(psi[1:], p.theta)
	for t := range psi {
		psi[t] += weighPast(p.phi, psi, t)
	}
	return psi
}

// conditional returns the innovations if those up to skip are zero, and their mean square.
func (p process) conditional(x []float64, skip int) (residuals []float64, variance float64) {
	w := x
	if len(p.delta) > 0 {
		w = fit.Fill(len(x), func(t int) float64 { return x[t] - weighPast(p.delta, x, t) })
	}
	residuals = make([]float64, len(x))
	used := 0.0
	for t := skip; t < len(x); t++ {
		e := w[t] - weighPast(p.phi, w, t) - weighPast(p.theta, residuals, t)
		if residuals[t] = e; !math.IsNaN(e) {
			variance, used = variance+e*e, used+1
		}
	}
	return residuals, variance / used
}

// A kalman filter follows the state of a process (Durbin and Koopman 2001, section 3.3). The state
// is that of the ARMA part, followed by past observations.
type kalman struct {
	process
	shock, state []float64
	cov, spare   linalg.Matrix
}

func (p process) filter() *kalman {
	r := max(len(p.phi), len(p.theta)+1)
	n := r + len(p.delta)
	k := &kalman{p, make([]float64, r), make([]float64, n), linalg.New(n, n), linalg.New(n, n)}
	k.shock[0] = 1
	copy(k.shock[1:], p.theta)
	return k
}

// stationaryCovariance sums the effects of all past shocks on the state, doubling their number at each step.
func (k *kalman) stationaryCovariance() linalg.Matrix {
	r := len(k.shock)
	power, sum := linalg.New(r, r), linalg.Column(k.shock).Times(linalg.Column(k.shock).T())
	copy(power.Data, k.phi)
	for i := 1; i < r; i++ {
		power.Set(i-1, i, 1)
	}
	for step := 0; step < 60 && linalg.Norm(power.Data) > 1e-10; step++ {
		rmath.Axpy(1, power.Times(sum).Times(power.T()).Data, sum.Data)
		power = power.Times(power)
	}
	return sum
}

func (k *kalman) observe(state []float64) float64 {
	past := 0.0
	for j, weight := range k.delta {
		past += float64(weight * state[len(k.shock)+j])
	}
	return state[0] + past
}

// move takes a state one step forward, in place.
func (k *kalman) move(state []float64) {
	r, first := len(k.shock), state[0]
	for j, past := r, k.observe(state); j < len(state); j++ {
		state[j], past = past, state[j]
	}
	for j := range r - 1 {
		state[j] = state[j+1]
	}
	state[r-1] = 0
	for j, weight := range k.phi {
		state[j] += float64(weight * first)
	}
}

func (k *kalman) advance() {
	k.move(k.state)
	for j := range k.state {
		k.move(k.cov.Col(j))
		for i, x := range k.cov.Col(j) {
			k.spare.Set(j, i, x)
		}
	}
	k.cov, k.spare = k.spare, k.cov
	for j := range k.state {
		if k.move(k.cov.Col(j)); j < len(k.shock) {
			rmath.Axpy(k.shock[j], k.shock, k.cov.Col(j)[:len(k.shock)])
		}
	}
}

// spread stores the covariance of the state with the next observation, whose variance it returns.
func (k *kalman) spread(with []float64) float64 {
	for j := range with {
		with[j] = k.observe(k.cov.Col(j))
	}
	return k.observe(with)
}

// A gain is what an observation says about the state, whatever its value.
type gain struct {
	with              []float64 // its covariance with the part of the state that is uncertain
	variance, sd, log float64
	repeats           int // of the variance
}

func (g *gain) setVariance(variance float64) {
	if g.repeats++; variance != g.variance {
		g.variance, g.sd, g.log, g.repeats = variance, math.Sqrt(variance), rmath.Log(variance), 0
	}
}

// learn finds the gain of the next observation, and takes it out of the covariance.
func (k *kalman) learn(g *gain) {
	*g = gain{with: g.with[:len(k.state)]}
	g.setVariance(k.spread(g.with))
	for j, w := range g.with {
		rmath.Axpy(-w/g.variance, g.with, k.cov.Col(j))
	}
}

// learnInRun advances the covariance and learns, once a run of observations has made the past and the
// state's first element certain (Gardner, Harvey and Phillips 1980). It stops when the gain has reached its limit.
func (k *kalman) learnInRun(g *gain) {
	r, n, cov := len(k.shock), len(k.state), k.cov.Data
	if g.repeats > r {
		return
	}
	for j := 0; j < n && len(g.with) > r; j++ { // all but rounding error is gone from there already
		clear(k.cov.Col(j)[r*rmath.Bit(j < r):])
	}
	g.with = g.with[:r]
	copy(g.with, k.shock)
	for i := range r - 1 {
		g.with[i] += cov[n+i+1]
	}
	g.setVariance(g.with[0])
	for j, shock := range k.shock {
		share, column, shocks, with := g.with[j]/g.variance, cov[j*n:][j:r], k.shock[j:], g.with[j:]
		last := len(column) - 1
		if last > 0 {
			for i, next := range cov[(j+1)*(n+1):][:last] {
				column[i] = float64(shock*shocks[i]) - float64(share*with[i]) + next
			}
		}
		column[last] = float64(shock*shocks[last]) - float64(share*with[last])
	}
}

// endRun fills in the upper triangle of the covariance, which learnInRun leaves out.
func (k *kalman) endRun(length int) {
	if length <= len(k.delta)+1 {
		return
	}
	for j := range k.shock {
		for i := range j {
			k.cov.Set(i, j, k.cov.At(j, i))
		}
	}
}

// run filters x, giving the unknown starting values the variance diffuse. It returns the standardised
// innovations, their mean square, and the mean log of their relative variances.
func (k *kalman) run(x []float64, diffuse float64) (residuals []float64, variance, meanLog float64) {
	start := k.stationaryCovariance()
	for j := range k.state {
		if k.cov.Set(j, j, diffuse); j < start.Cols {
			copy(k.cov.Col(j), start.Col(j))
		}
	}
	residuals = fit.Repeat(value.NAFloat, len(x))
	g, used, unbroken := gain{with: make([]float64, len(k.state))}, 0.0, 0
	for t, y := range x {
		if unbroken > len(k.delta) && !math.IsNaN(y) {
			k.move(k.state)
			k.learnInRun(&g)
		} else if t > 0 {
			k.endRun(unbroken)
			k.advance()
		}
		if math.IsNaN(y) {
			unbroken = 0
			continue
		}
		if unbroken++; unbroken <= len(k.delta)+1 {
			k.learn(&g)
		}
		e := y - k.observe(k.state)
		if residuals[t] = e / g.sd; g.variance < 1e4 {
			variance, meanLog, used = variance+e*e/g.variance, meanLog+g.log, used+1
		}
		for j, w := range g.with {
			k.state[j] += float64(w / g.variance * e)
		}
	}
	k.endRun(unbroken)
	return residuals, variance / used, meanLog / used
}

// extendAR returns the coefficients of the next order, given its partial autocorrelation.
func extendAR(phi []float64, partial float64) []float64 {
	return append(fit.Fill(len(phi), func(j int) float64 { return phi[j] - partial*phi[len(phi)-1-j] }), partial)
}

// stationary maps any numbers to the coefficients of a stationary autoregression (Jones 1980).
func stationary(free []float64) (phi []float64) {
	for _, x := range free {
		phi = extendAR(phi, math.Tanh(x))
	}
	return phi
}

// unconstrained undoes stationary. Its result is not finite unless phi is stationary.
func unconstrained(phi []float64) []float64 {
	free := make([]float64, len(phi))
	for k := len(phi) - 1; k >= 0; k-- {
		free[k] = math.Atanh(phi[k])
		phi = fit.Fill(k, func(j int) float64 { return (phi[j] + phi[k]*phi[k-1-j]) / (1 - phi[k]*phi[k]) })
	}
	return free
}

// invertible returns the invertible moving average that has the same autocorrelations as theta.
func invertible(theta []float64) []float64 {
	if !fit.AllFinite(theta) || fit.AllFinite(unconstrained(value.Map(theta, func(x float64) float64 { return -x }))) {
		return theta
	}
	q := len(theta)
	companion := linalg.New(q, q)
	for i, x := range theta {
		if companion.Data[i] = -x; i > 0 {
			companion.Col(i)[i-1] = 1
		}
	}
	roots, _ := linalg.Eigen(companion, false)
	product := append([]complex128{1}, make([]complex128, q)...)
	for _, root := range roots {
		if cmplx.Abs(root) > 1 {
			root = 1 / root
		}
		for i, before := range slices.Clone(product[:q]) {
			product[i+1] -= root * before
		}
	}
	return value.Map(product[1:], func(z complex128) float64 { return real(z) })
}
