package exact

import (
	"math"
	"slices"

	"mlr/builtins/internal/linalg"
	"mlr/builtins/internal/tape"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var matrixRules = map[string]rule{
	"%*%":        func(t *tracer, result []float64) *tape.Node { return t.matrixProduct(false, false, len(result)) },
	"crossprod":  func(t *tracer, result []float64) *tape.Node { return t.matrixProduct(true, false, len(result)) },
	"tcrossprod": func(t *tracer, result []float64) *tape.Node { return t.matrixProduct(false, true, len(result)) },
	"rowSums":    margin(true, false), "rowMeans": margin(true, true), "colSums": margin(false, false), "colMeans": margin(false, true),
	"outer": outerProduct, "solve": solution, "backsolve": triangularSolution, "forwardsolve": triangularSolution, "chol": cholesky,
	"det": determinant, "determinant": modulus, "mahalanobis": mahalanobis, "dmvnorm": multivariateNormal,
}

func (t *tracer) transposed(x value.Value, transpose bool) *tape.Node {
	if !transpose || !x.IsMatrix() {
		return t.node(x)
	}
	return t.Take(t.node(x), linalg.Transpose(vec.Positions(x.Len()), x.Dim()[0], x.Dim()[1]))
}

// matrixProduct finds the shapes from the three sizes: rows*inner, inner*cols and rows*cols.
func (t *tracer) matrixProduct(transposeLeft, transposeRight bool, size int) *tape.Node {
	x, y := t.c.Arg("x"), t.c.Arg("y")
	if y.IsNull() {
		y = x
	}
	inner := int(math.Round(math.Sqrt(float64(x.Len()) * float64(y.Len()) / float64(size))))
	return t.Multiply(t.transposed(x, transposeLeft), t.transposed(y, transposeRight), x.Len()/inner, inner, y.Len()/inner)
}

func margin(byRow, average bool) rule {
	return func(t *tracer, result []float64) *tape.Node {
		if !t.c.Arg("x").IsMatrix() || t.c.Bool("na.rm") {
			return nil
		}
		x, weight := t.arg("x"), 1.0
		count := x.Len() / len(result)
		if average {
			weight /= float64(count)
		}
		weights := tape.Constant(slices.Repeat([]float64{weight}, count)...)
		if byRow {
			return t.Multiply(x, weights, len(result), count, 1)
		}
		return t.Multiply(weights, x, 1, count, len(result))
	}
}

func outerProduct(t *tracer, result []float64) *tape.Node {
	x, op := t.arg("X"), slices.Index(vec.OpNames[:vec.Mod], rt.NameOf(t.c.Expr("FUN")))
	if op < 0 {
		return nil
	}
	each := value.Map(vec.Positions(len(result)), func(i int) int { return i / x.Len() })
	return t.Binary(vec.Op(op), x, t.Take(t.arg("Y"), each))
}
