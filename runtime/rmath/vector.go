package rmath

import "math"

// Each function here lets a kernel do as much as it can, and does the rest itself.

// Dot and Axpy fuse whole groups of sixteen and not the rest, and Dot folds its lanes in this
// order, because then a QR decomposition has the same bits as under the reference R.

// Dot returns the inner product of x and the first len(x) elements of y.
func Dot(x, y []float64) (sum float64) {
	whole := len(x) &^ 15
	if y = y[:len(x)]; whole > 0 {
		var l [16]float64
		dotLanes(&l, x[:whole], y)
		sum = (((l[0] + l[2]) + (l[4] + l[6])) + ((l[8] + l[10]) + (l[12] + l[14]))) +
			(((l[1] + l[3]) + (l[5] + l[7])) + ((l[9] + l[11]) + (l[13] + l[15])))
	}
	for i := whole; i < len(x); i++ {
		sum += float64(x[i] * y[i])
	}
	return sum
}

func dotLanesPortable(lanes *[16]float64, x, y []float64) {
	for i, v := range x {
		lanes[i%16] = math.FMA(v, y[i], lanes[i%16])
	}
}

// Axpy adds a times x to the first len(x) elements of y.
func Axpy(a float64, x, y []float64) {
	whole := len(x) &^ 15
	y = y[:len(x)]
	for i := axpyKernel(a, x[:whole], y); i < whole; i++ {
		y[i] = math.FMA(a, x[i], y[i])
	}
	for i := whole; i < len(x); i++ {
		y[i] += float64(a * x[i])
	}
}

// SqrtTo stores the square root of each element of x in dst, which may be x.
func SqrtTo(dst, x []float64) {
	for i := sqrtKernel(dst[:len(x)], x); i < len(x); i++ {
		dst[i] = math.Sqrt(x[i])
	}
}

// Polynomial evaluates two or more coefficients, highest power first, with no fused multiply-add.
func Polynomial(x float64, coefficients []float64) float64 {
	sum := coefficients[0]
	for _, c := range coefficients[1:] {
		sum = float64(sum*x) + c
	}
	return sum
}

// PolynomialTo stores the Polynomial of each element of x in dst, which may be x.
func PolynomialTo(dst, x, coefficients []float64) {
	for i := polynomialKernel(dst[:len(x)], x, coefficients); i < len(x); i++ {
		dst[i] = Polynomial(x[i], coefficients)
	}
}

// ExpTo stores the exponential of each element of x in dst, which may be x.
func ExpTo(dst, x []float64) {
	for i := 0; i < len(x); i++ {
		if i += expKernel(dst[i:len(x)], x[i:]); i < len(x) {
			dst[i] = Exp(x[i])
		}
	}
}

// LogTo stores the logarithm of each element of x in dst, which may be x.
func LogTo(dst, x []float64) {
	for i := 0; i < len(x); i++ {
		if i += logKernel(dst[i:len(x)], x[i:]); i < len(x) {
			dst[i] = Log(x[i])
		}
	}
}

// Basic is one of the four basic operations.
type Basic uint8

// The basic operations.
const (
	Add Basic = iota
	Sub
	Mul
	Div
)

// To stores x op y in dst, which may be x or y. Each operand has one element or as many as dst.
func (op Basic) To(dst, x, y []float64) {
	xMask, yMask := stepMask(x, dst), stepMask(y, dst)
	for i := op.kernel(dst, x, y); i < len(dst); i++ {
		switch a, b := x[i&xMask], y[i&yMask]; op {
		case Add:
			dst[i] = a + b
		case Sub:
			dst[i] = a - b
		case Mul:
			dst[i] = a * b
		default:
			dst[i] = a / b
		}
	}
}

// stepMask is all ones for an operand as long as dst, and 0 for a scalar.
func stepMask(operand, dst []float64) int {
	if len(operand) < len(dst) {
		return 0
	}
	return -1
}

// HasNaN reports whether any element of x is NaN.
func HasNaN(x []float64) bool { return math.IsNaN(Dot(x, x)) }
