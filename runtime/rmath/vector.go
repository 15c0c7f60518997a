package rmath

import (
	"math"
	"unsafe"
)

// Each function here lets a kernel do as much as it can, and does the rest itself.

// HasNaN reports whether x has an NA or NaN. Nothing else makes a sum of squares NaN.
func HasNaN(x []float64) bool { return math.IsNaN(Dot(x, x)) }

// SqrtTo stores the square root of each element of x in dst, which may be x.
func SqrtTo(dst, x []float64) {
	for i := sqrtKernel(dst[:len(x)], x); i < len(x); i++ {
		dst[i] = math.Sqrt(x[i])
	}
}

// Rounding is a way to choose a whole number.
type Rounding uint8

// The ways of rounding. Nearest takes a half to the even side.
const (
	Nearest Rounding = iota
	Down
	Up
	TowardZero
)

// To stores each element of x, rounded, in dst, which may be x.
func (r Rounding) To(dst, x []float64) {
	round := [...]func(float64) float64{math.RoundToEven, math.Floor, math.Ceil, math.Trunc}[r]
	for i := r.kernel(dst[:len(x)], x); i < len(x); i++ {
		dst[i] = round(x[i])
	}
}

// mapWith applies a kernel that stops at a special case, which f then takes.
func mapWith(dst, x []float64, f func(float64) float64, kernel func(dst, x []float64) int) {
	for i := 0; i < len(x); i++ {
		if i += kernel(dst[i:len(x)], x[i:]); i < len(x) {
			dst[i] = f(x[i])
		}
	}
}

// Log1pTo stores the Log1p of each element of x in dst, which may be x.
func Log1pTo(dst, x []float64) { mapWith(dst, x, Log1p, log1pKernel) }

// Polynomial evaluates two or more coefficients, highest power first, with no fused multiply-add.
func Polynomial(x float64, coefficients ...float64) float64 {
	sum := coefficients[0]
	for _, c := range coefficients[1:] {
		sum = float64(sum*x) + c
	}
	return sum
}

// PolynomialTo stores the Polynomial of each element of x in dst, which may be x.
func PolynomialTo(dst, x, coefficients []float64) {
	for i := polynomialKernel(dst[:len(x)], x, coefficients); i < len(x); i++ {
		dst[i] = Polynomial(x[i], coefficients...)
	}
}

// ExpTo stores the exponential of each element of x in dst, which may be x.
func ExpTo(dst, x []float64) { mapWith(dst, x, Exp, expKernel) }

// LogTo stores the logarithm of each element of x in dst, which may be x.
func LogTo(dst, x []float64) { mapWith(dst, x, Log, logKernel) }

// PowTo stores x^y in dst, which may be x or y. Each operand has one element or as many as dst.
func PowTo(dst, x, y []float64) {
	xMask, yMask := StepMask(x), StepMask(y)
	for i := 0; i < len(dst); {
		i += powKernel(dst[i:], x[i&xMask:], y[i&yMask:])
		for end := min(i+16, len(dst)); i < end; i++ { // special cases seldom come alone
			dst[i] = Pow(x[i&xMask], y[i&yMask])
		}
	}
}

// Classify stores one of four answers for each pair: for when either is NaN, and for when x is below,
// above or at y. Each operand has one element or as many as dst.
func Classify[T int32 | float64](dst []T, x, y []float64, answers [4]T) {
	xMask, yMask := StepMask(x), StepMask(y)
	for i := classifyKernel(dst, x, y, &answers); i < len(dst); i++ {
		a, b := x[i&xMask], y[i&yMask]
		dst[i] = answers[(Bit(a <= b)+2*Bit(a >= b))&3]
	}
}

// Widen stores integers as doubles, with missing for the least integer.
func Widen(dst []float64, x []int32, missing float64) {
	for i := widenKernel(dst[:len(x)], x, missing); i < len(x); i++ {
		dst[i] = Choose(x[i] == math.MinInt32, missing, float64(x[i]))
	}
}

// Narrow truncates doubles, and gives the least integer for any that does not fit.
func Narrow(dst []int32, x []float64) {
	for i := narrowKernel(dst[:len(x)], x); i < len(x); i++ {
		if dst[i] = math.MinInt32; math.Abs(x[i]) < 1<<31 {
			dst[i] = int32(x[i])
		}
	}
}

// Bit returns 1 for true and 0 for false, for loops that would mispredict a branch.
func Bit(b bool) int { return int(*(*uint8)(unsafe.Pointer(&b))) }

// Choose returns yes or no without a branch.
func Choose(isYes bool, yes, no float64) float64 {
	mask := -uint64(Bit(isYes))
	return math.Float64frombits(math.Float64bits(yes)&mask | math.Float64bits(no)&^mask)
}

// Septic is Polynomial for degree seven, unrolled.
func Septic(x float64, c *[8]float64) float64 {
	return float64((float64((float64((float64((float64((float64((float64(c[0]*x)+c[1])*x)+c[2])*x)+c[3])*x)+c[4])*x)+c[5])*x)+c[6])*x) + c[7]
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
	xMask, yMask := StepMask(x), StepMask(y)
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

// StepMask turns a position in a result into one in an operand, which has one element or one for each.
func StepMask(operand []float64) int { return -Bit(len(operand) != 1) }

// Window returns a stretch of such an operand. One with at most one element stands for every position.
func Window(operand []float64, from, to int) []float64 {
	if len(operand) <= 1 {
		return operand
	}
	return operand[from:to]
}

// Scale multiplies x by a number, in place.
func Scale(x []float64, by float64) {
	Mul.To(x, x, []float64{by})
}
