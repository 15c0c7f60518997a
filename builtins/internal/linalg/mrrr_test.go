package linalg

import (
	"math"
	"math/rand/v2"
	"testing"
)

// awkwardSymmetric returns a matrix whose eigenvalues repeat, cluster or span many sizes.
func awkwardSymmetric(random *rand.Rand, kind, n int) Matrix {
	a, level, gap := New(n, n), random.Float64(), math.Pow(10, -16*random.Float64())
	for j := range n {
		for i := j; i < n; i++ {
			x := 0.0
			switch {
			case kind == 0: // equal correlations, slightly disturbed
				x = level + gap*random.NormFloat64()
				if i == j {
					x++
				}
			case kind == 1: // graded
				x = random.NormFloat64() * math.Pow(gap, float64(i+j)/float64(n))
			case kind == 2 && i == j: // Wilkinson's, in pieces glued together
				x = math.Abs(float64(i%7 - 3))
			case kind == 2 && i == j+1 && i%7 == 0:
				x = gap
			case kind == 2 && i == j+1:
				x = 1
			case kind == 3: // sparse and of small integers
				x = float64(random.IntN(8) / 6)
			case kind == 4 && i%3 == j%3: // equal blocks
				x = level
			}
			a.Col(j)[i], a.Col(i)[j] = x, x
		}
	}
	return a
}

func TestSmallEigenvectorsAreOrthogonalAndTrue(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 500 {
		n := 3 + random.IntN(largestMRRR-2)
		a := awkwardSymmetric(random, trial%5, n)
		values, vectors := SymmetricEigen(a, true)
		images, products := Multiply(a, vectors), CrossProduct(vectors, vectors)
		for k, unit := range Identity(n, n).Data {
			if !(math.Abs(products.Data[k]-unit) < 1e-11 && math.Abs(images.Data[k]-values[k/n]*vectors.Data[k]) <= 1e-12*a.Norm1()) {
				t.Errorf("trial %d, order %d, element %d: product %g, residual %g", trial, n, k, products.Data[k], images.Data[k]-values[k/n]*vectors.Data[k])
				break
			}
		}
	}
}
