package quadrature

import (
	"math"
	"testing"
)

func TestKnownIntegrals(t *testing.T) {
	for name, c := range map[string]struct {
		f              func(float64) float64
		from, to, want float64
	}{
		"smooth":      {math.Sin, 0, math.Pi, 2},
		"singular":    {func(x float64) float64 { return math.Log(x) / math.Sqrt(x) }, 0, 1, -4},
		"half a line": {math.Exp, 0, math.Inf(-1), -1},
		"whole line":  {func(x float64) float64 { return 1 / (1 + x*x) }, math.Inf(-1), math.Inf(1), math.Pi},
	} {
		got := Integrate(func(x []float64) []float64 {
			for i := range x {
				x[i] = c.f(x[i])
			}
			return x
		}, c.from, c.to, Request{RelTol: 1e-10, MaxPanels: 100})
		if got.Trouble != None || !(math.Abs(got.Value-c.want) <= got.Error && got.Error < 1e-9) {
			t.Errorf("%s: got %+v, want %g", name, got, c.want)
		}
	}
}
