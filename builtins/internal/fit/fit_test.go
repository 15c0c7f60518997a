package fit

import (
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"mlr/builtins/internal/linalg"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

func near(t *testing.T, what string, got, want []float64, tolerance float64) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("%s: got %d numbers, want %d", what, len(got), len(want))
	}
	for i := range got {
		if !(math.Abs(got[i]-want[i]) <= tolerance*(1+math.Abs(want[i]))) {
			t.Fatalf("%s[%d] = %v, want %v", what, i, got[i], want[i])
		}
	}
}

func randomMatrix(rows, cols int) linalg.Matrix {
	source := rand.New(rand.NewPCG(1, 2))
	return linalg.Matrix{Rows: rows, Cols: cols, Data: Fill(rows*cols, func(int) float64 { return source.NormFloat64() + 1 })}
}

func TestAliasedColumnMovesToTheEnd(t *testing.T) {
	q := Decompose(linalg.Matrix{Rows: 4, Cols: 4, Data: []float64{1, 1, 1, 1, 1, 2, 3, 4, 2, 3, 4, 5, 1, 4, 9, 16}}, Tolerance)
	if q.Rank != 3 || !slices.Equal(q.Pivot, []int{0, 1, 3, 2}) {
		t.Fatalf("rank %d, pivot %v", q.Rank, q.Pivot)
	}
	coef := q.Coef([]float64{6, 17, 34, 57})
	near(t, "coef", Take(coef, q.Kept()), []float64{1, 2, 3}, 1e-12)
	if !value.IsNA(coef[2]) {
		t.Errorf("the aliased coefficient is %v", coef[2])
	}
}

func TestTallRouteGivesHouseholderFactors(t *testing.T) {
	x := randomMatrix(3000, 7)
	want, got := Decompose(x.Clone(), Tolerance), &QR{Matrix: x.Clone(), Aux: make([]float64, 7), Rank: 7}
	if !got.decomposeTall(Tolerance) {
		t.Fatal("declined a well-conditioned matrix")
	}
	near(t, "factors", got.Data, want.Data, 1e-12)
	near(t, "aux", got.Aux, want.Aux, 1e-12)

	rmath.Axpy(1e4, x.Col(0), x.Col(1))
	if dependent := (&QR{Matrix: x.Clone()}); dependent.decomposeTall(Tolerance) || !slices.Equal(dependent.Data, x.Data) {
		t.Error("did not leave nearly dependent columns alone")
	}
}

func logisticModel(x linalg.Matrix, y []float64) *GLM {
	link, _ := LinkNamed("logit")
	variance, _ := VarianceNamed("mu(1-mu)")
	return &GLM{
		Family: Family{Link: link, Variance: variance}, Control: Control{Epsilon: 1e-12, MaxIter: 25, Poll: func() {}, Warner: value.Quiet{}},
		X: x, Y: y, Weights: Repeat(1, len(y)), Eta: make([]float64, len(y)),
	}
}

func TestLogisticRegressionOfATable(t *testing.T) {
	f := logisticModel(linalg.Matrix{Rows: 8, Cols: 2, Data: append(Repeat(1, 8), 0, 0, 0, 0, 1, 1, 1, 1)}, []float64{1, 0, 0, 0, 1, 1, 1, 0}).Fit()
	near(t, "log odds", f.Coef, []float64{-math.Log(3), math.Log(9)}, 1e-10)
}

func TestFitDoesNotDependOnCores(t *testing.T) {
	x := randomMatrix(40000, 6)
	y := Fill(x.Rows, func(i int) float64 { return float64(value.BoolToInt(x.At(i, 1) > float64(i%3))) })
	run := func(cores int) []float64 {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		f := logisticModel(x, y).Fit()
		q, _ := f.Decomposition()
		return slices.Concat(f.Coef, q.Data, []float64{f.Deviance})
	}
	near(t, "fit", run(4), run(1), 0)
}

func TestSmoothersReproducePolynomials(t *testing.T) {
	x := Fill(30, func(i int) float64 { return float64(i) / 29 })
	line, parabola := value.Map(x, func(a float64) float64 { return 2 - 3*a }), value.Map(x, square)
	near(t, "lowess", Lowess(x, line, 0.5, 0, 0), line, 1e-12)
	local := &Loess{X: linalg.Column(x), Weights: Repeat(1, 30), Span: 0.5, Degree: 2}
	local.Interpolate(0.2)
	near(t, "loess", local.Predict(local.X, parabola), parabola, 1e-12)
	_, fitted, leverages := NewSmoothingSpline(x, line, Repeat(1, 30), x[1:29]).Solve(100)
	near(t, "spline", fitted, line, 1e-6)
	near(t, "degrees of freedom", []float64{rmath.Sum(leverages)}, []float64{2}, 1e-3)
}

func TestALargeFitThatDescendsNeedsNoDecomposition(t *testing.T) {
	const n = 1000
	link, _ := LinkNamed("log")
	variance, _ := VarianceNamed("mu")
	x := linalg.Column(Repeat(1, n)).Beside(linalg.Column(Fill(n, func(i int) float64 { return float64(i % 2) })))
	y := Fill(n, func(i int) float64 { return float64(1 + i%4) })
	model := GLM{Family: Family{Link: link, Variance: variance}, Control: Control{Epsilon: 1e-8, MaxIter: 25, Poll: func() {}},
		X: x, Y: y, Weights: Repeat(1, n), Eta: link.Forward.Of(y)}
	if f := model.Fit(); f.qr != nil || math.Abs(f.Coef[1]-math.Log(1.5)) > 1e-9 {
		t.Errorf("decomposed: %v; coefficients %v", f.qr != nil, f.Coef)
	}
}
