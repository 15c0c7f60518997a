package minimize

import (
	"math"
	"testing"
)

var rosenbrock = Problem{
	F: func(x []float64) float64 { return 100*(x[1]-x[0]*x[0])*(x[1]-x[0]*x[0]) + (1-x[0])*(1-x[0]) },
	Gradient: func(g, x []float64) {
		g[0], g[1] = -400*x[0]*(x[1]-x[0]*x[0])-2*(1-x[0]), 200*(x[1]-x[0]*x[0])
	},
}

func TestRosenbrock(t *testing.T) {
	start, long := []float64{-1.2, 1}, DefaultSettings()
	long.MaxIterations = 500
	box := Box{Lower: []float64{-2, -2}, Upper: []float64{0.5, 2}}
	for name, c := range map[string]struct {
		got  Result
		x, y float64
	}{
		"Nelder-Mead": {NelderMead(rosenbrock, start, SimplexFactors{1, 0.5, 2}, long), 1.000260, 1.000506},
		"BFGS":        {BFGS(rosenbrock, start, long), 1, 1},
		"bounded":     {Bounded(rosenbrock, start, box, 5, 1e-9, long), 0.5, 0.25},
	} {
		if !(math.Hypot(c.got.X[0]-c.x, c.got.X[1]-c.y) < 1e-5) {
			t.Errorf("%s stopped at %v", name, c.got.X)
		}
	}
}

func TestOneVariable(t *testing.T) {
	if x := Brent(math.Cos, 0, 5, 1e-8); math.Abs(x-math.Pi) > 1e-7 {
		t.Errorf("the cosine is least at %g", x)
	}
	if zero := Root(math.Cos, 0, 3, 1, math.Cos(3), 1e-12, 100); math.Abs(zero.X-math.Pi/2) > 1e-12 || !zero.Converged {
		t.Errorf("the cosine is zero at %+v", zero)
	}
}
