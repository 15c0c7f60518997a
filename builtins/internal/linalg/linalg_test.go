package linalg

import (
	"math"
	"math/cmplx"
	"math/rand/v2"
	"testing"

	"mlr/runtime/rmath"
)

func randomMatrix(random *rand.Rand, rows, cols int) Matrix {
	m := New(rows, cols)
	for i := range m.Data {
		m.Data[i] = random.NormFloat64()
	}
	return m
}

func plainProduct(a, b Matrix) Matrix {
	c := New(a.Rows, b.Cols)
	for j := range b.Cols {
		for p := range a.Cols {
			for i, x := range a.Col(p) {
				c.Data[i+j*c.Rows] += x * b.At(p, j)
			}
		}
	}
	return c
}

func assertNear(t *testing.T, what string, got, want Matrix) {
	t.Helper()
	for i, x := range want.Data {
		if !(math.Abs(got.Data[i]-x) < 1e-8) {
			t.Fatalf("%s, %d by %d: element %d is %v and not %v", what, want.Rows, want.Cols, i, got.Data[i], x)
		}
	}
}

func TestProductsOfEveryShape(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	extent := func() int { return random.IntN(2 << random.IntN(9)) }
	shapes := [][3]int{{30, 7, 9000}, {5, 5, 9000}, {1000, 1, 100}, {3, 30000, 4}}
	for range 150 {
		shapes = append(shapes, [3]int{extent(), extent(), extent()})
	}
	for _, shape := range shapes {
		a, b := randomMatrix(random, shape[0], shape[2]), randomMatrix(random, shape[2], shape[1])
		want, square, at := plainProduct(a, b), plainProduct(a, a.T()), a.T()
		assertNear(t, "product", Multiply(a, b), want)
		assertNear(t, "cross product", CrossProduct(at, b), want)
		assertNear(t, "transposed cross product", TCrossProduct(a, b.T()), want)
		assertNear(t, "symmetric product", TCrossProduct(a, a), square)
		assertNear(t, "symmetric cross product", CrossProduct(at, at), square)
	}
}

func TestFactorsSolveTheirSystems(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for n := 1; n < 300; n += 1 + n/8 {
		a, b := randomMatrix(random, n, n), randomMatrix(random, n, random.IntN(2*n+5))
		lu := NewLU(a)
		assertNear(t, "solution", Multiply(a, lu.Solve(b)), b)
		inverse := lu.Inverse()
		assertNear(t, "inverse", Multiply(a, inverse), Identity(n, n))
		exact := 1 / (a.Norm1() * inverse.Norm1())
		if estimate := lu.ReciprocalCondition(); estimate < 0.999*exact || estimate > 5*exact || lu.IsSurelyRegular(estimate) {
			t.Errorf("order %d: the reciprocal condition is %v, and was estimated as %v", n, exact, estimate)
		}

		tall := randomMatrix(random, 2*n, n)
		square := CrossProduct(tall, tall)
		r, _ := Cholesky(square)
		assertNear(t, "Cholesky factor", CrossProduct(r, r), square)
		assertNear(t, "back substitution", Multiply(r, SolveTriangular(r, b, true, false)), b)
		assertNear(t, "transposed substitution", CrossProduct(r, SolveTriangular(r, b, true, true)), b)
		assertNear(t, "transposed lower substitution", Multiply(r, SolveTriangular(r.T(), b, false, true)), b)
		square.Data[n/2*(n+1)] = -1
		if _, failed := Cholesky(square); failed != n/2+1 {
			t.Errorf("order %d: minor %d failed", n, failed)
		}
	}
}

func TestSingularVectorsRebuildTheMatrix(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for _, shape := range [][2]int{{600, 5}, {300, 110}, {110, 300}, {40, 30}, {30, 40}, {26, 26}, {150, 140}} {
		for _, stretch := range []float64{1, 1e4} {
			a := randomMatrix(random, shape[0], shape[1])
			a.Data[0] *= stretch
			rank := min(a.Rows, a.Cols)
			d, u, v := SVD(a, rank, rank)
			assertNear(t, "left vectors", CrossProduct(u, u), Identity(rank, rank))
			assertNear(t, "right vectors", CrossProduct(v, v), Identity(rank, rank))
			for i := range u.Data {
				u.Data[i] *= d[i/u.Rows]
			}
			assertNear(t, "rebuilt matrix", TCrossProduct(u, v), a)
		}
	}
}

func TestEigenvectorsRebuildTheMatrix(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for _, shape := range [][2]int{{33, 40}, {70, 3}, {129, 129}, {260, 300}, {260, 20}} {
		for _, scale := range []float64{1, 1e-200, 1e200} {
			factor := randomMatrix(random, shape[0], shape[1])
			a := TCrossProduct(factor, factor)
			scaled := a.Clone()
			rmath.Scale(scaled.Data, scale)
			values, vectors := SymmetricEigen(scaled, true)
			assertNear(t, "eigenvectors", CrossProduct(vectors, vectors), Identity(a.Rows, a.Rows))
			weighted := vectors.Clone()
			for j, x := range values {
				rmath.Scale(weighted.Col(j), x/scale)
			}
			assertNear(t, "rebuilt matrix", TCrossProduct(weighted, vectors), a)
		}
	}
}

func TestEigenvectorsOfMatricesThatAreNotSymmetric(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	for _, n := range []int{76, 97, 130} {
		cycle, chain, factor := New(n, n), New(n, n), randomMatrix(random, n, 3)
		for i := range n {
			cycle.Col((i + 1) % n)[i] = 1
			chain.Col(min(i+1, n-1))[i], chain.Col(max(i-1, 0))[i] = 0.4, 0.6
		}
		for _, a := range []Matrix{randomMatrix(random, n, n), cycle, chain, Multiply(factor, randomMatrix(random, 3, n))} {
			values, vectors := Eigen(a, true)
			for j, x := range values {
				length := 0.0
				for i, z := range vectors[j*n:][:n] {
					miss := x * z
					for k, y := range vectors[j*n:][:n] {
						miss -= complex(a.At(i, k), 0) * y
					}
					if length = math.Hypot(length, cmplx.Abs(z)); !(cmplx.Abs(miss) < 1e-12) {
						t.Fatalf("order %d: vector %d is out by %v", n, j, miss)
					}
				}
				if math.Abs(length-1) > 1e-14 {
					t.Fatalf("order %d: vector %d has length %v", n, j, length)
				}
			}
		}
	}
}
