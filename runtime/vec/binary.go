package vec

import (
	"slices"

	"mlr/runtime/value"
)

// Binary applies an operator with R's recycling and attribute rules. It may reuse the storage of
// an operand that nothing holds, so Go code that needs a fresh operand again must Share it.
func Binary(ctx Context, op Op, a, b value.Value) value.Value {
	if a.IsUnboxed() && b.IsUnboxed() {
		if result, ok := op.Scalar(a, b); ok {
			return result
		}
	}
	if result, ok := withLoneCell(op, a, b); ok {
		return result
	}
	if op.IsComparison() && isLoneString(a) && isLoneString(b) {
		return value.Lgl(op.compareStrings(a.Strings()[0], b.Strings()[0]))
	}
	a, b = checkOperands(op, a, b)
	if !a.HasAttrs() && !b.HasAttrs() {
		return elementwise(ctx, op, a, b, recycledLength(ctx, a, b)).Unbox()
	}
	if op.IsArithmetic() {
		if a.Len() == 1 && b.Len() > 1 && !a.Attr("dim").IsNull() {
			b = b.WithoutAttrs("names")
		}
		a, b = dropLoneDim(ctx, a, b, "array-vector"), dropLoneDim(ctx, b, a, "vector-array")
	}
	checkShapes(a, b)
	n := recycledLength(ctx, a, b)
	attrs := resultAttrs(op, a, b, n)
	return elementwise(ctx, op, a, b, n).WithAttrs(attrs)
}

// withLoneCell is arithmetic on a plain number and a double of one element, such as a quadratic form.
func withLoneCell(op Op, a, b value.Value) (value.Value, bool) {
	cell, other := a, b
	if a.IsUnboxed() {
		cell, other = b, a
	}
	if op > Pow || !other.IsUnboxed() || cell.Kind() != value.Double || !cell.HasAttrs() || cell.Len() != 1 {
		return value.Null, false
	}
	x, out := op.Float(a.FloatAt(0), b.FloatAt(0)), resultRoom(value.Double, 1, cell)
	value.Data[float64](out)[0] = x
	return out.WithAttrsOf(cell), true
}

func isLoneString(v value.Value) bool {
	return v.Kind() == value.Character && v.Len() == 1 && !v.HasAttrs()
}

func elementwise(ctx Context, op Op, a, b value.Value, n int) value.Value {
	switch {
	case op.IsArithmetic():
		return arithmetic(ctx, op, a, b, n)
	case op.IsComparison():
		return compare(ctx, op, a, b, n)
	}
	return logic(op, a, b, n)
}

func isArithmeticOperand(v value.Value) bool {
	return v.IsNull() || v.IsNumber() || v.Kind() == value.Complex
}

func checkOperands(op Op, a, b value.Value) (value.Value, value.Value) {
	switch {
	case op.IsComparison():
		return comparand(op, a, b), comparand(op, b, a)
	case isArithmeticOperand(a) && isArithmeticOperand(b):
	case op.IsArithmetic():
		panic(value.Errorf("non-numeric argument to binary operator"))
	case a.Kind() != value.Raw || b.Kind() != value.Raw:
		panic(value.Errorf("operations are possible only for numeric, logical or complex types"))
	}
	return a, b
}

func recycledLength(ctx Context, a, b value.Value) int {
	short, long := min(a.Len(), b.Len()), max(a.Len(), b.Len())
	if short == 0 {
		return 0
	}
	if short > 1 && long%short != 0 {
		ctx.Warn("longer object length is not a multiple of shorter object length")
	}
	return long
}

func dropLoneDim(ctx Context, array, other value.Value, order string) value.Value {
	if array.Len() != 1 || other.Len() == 1 || array.Attr("dim").IsNull() || !other.Attr("dim").IsNull() {
		return array
	}
	if other.Len() > 0 {
		ctx.Warn("Recycling array of length 1 in %s arithmetic is deprecated.\n  Use c() or as.vector() instead.", order)
	}
	return array.WithoutAttrs("dim", "dimnames")
}

func checkShapes(a, b value.Value) {
	left, right := a.Attr("dim"), b.Attr("dim")
	if !left.IsNull() && !right.IsNull() && !slices.Equal(left.Ints(), right.Ints()) {
		panic(value.Errorf("non-conformable arrays").WithHint("the left side is %s and the right side is %s", Shape(a), Shape(b)))
	}
	if left.IsNull() {
		a, b, left = b, a, right
	}
	if !left.IsNull() && a.Len() > 0 && b.Len() > a.Len() {
		panic(value.Errorf("dims [product %d] do not match the length of object [%d]", a.Len(), b.Len()))
	}
}

func isShapeAttr(name string) bool { return name == "names" || name == "dim" || name == "dimnames" }

// HasOnlyShape reports whether v's attributes are at most names, or else dim and dimnames.
func HasOnlyShape(v value.Value) bool {
	for _, attr := range v.Attrs() {
		if attr.Name != "dim" && attr.Name != "dimnames" && (attr.Name != "names" || len(v.Attrs()) > 1) {
			return false
		}
	}
	return true
}

// resultAttrs takes attributes from the operands as long as the result, the left one first.
// Comparison and logic keep only the shape.
func resultAttrs(op Op, a, b value.Value, n int) []value.Attr {
	if op.IsArithmetic() && !b.HasAttrs() && a.Len() == n {
		return a.Attrs()
	} else if op.IsArithmetic() && !a.HasAttrs() && b.Len() == n {
		return b.Attrs()
	}
	var attrs []value.Attr
	isArray := !a.Attr("dim").IsNull() || !b.Attr("dim").IsNull()
	for _, operand := range [...]value.Value{a, b} {
		for _, attr := range operand.Attrs() {
			wanted := op.IsArithmetic() || isShapeAttr(attr.Name) || attr.Name == "tsp"
			taken := slices.ContainsFunc(attrs, func(other value.Attr) bool { return other.Name == attr.Name })
			if wanted && !taken && operand.Len() == n && (attr.Name != "names" || !isArray) {
				attrs = append(attrs, attr)
			}
		}
	}
	return attrs
}

// KeepShape gives out the names, dim and dimnames of model.
func KeepShape(out, model value.Value) value.Value {
	var attrs []value.Attr
	for _, attr := range model.Attrs() {
		if isShapeAttr(attr.Name) {
			attrs = append(attrs, attr)
		}
	}
	return out.WithAttrs(attrs)
}

// Zip stores f of each pair of elements in out, recycling x and y.
func Zip[T, U any](out []U, x, y []T, f func(T, T) U) []U {
	i, j := 0, 0
	for k := range out {
		out[k] = f(x[i], y[j])
		if i++; i == len(x) {
			i = 0
		}
		if j++; j == len(y) {
			j = 0
		}
	}
	return out
}

// Recycle returns a bare vector of n elements of v, repeated as needed; NAs if v is empty.
func Recycle(v value.Value, n int) value.Value {
	if v.Len() == 0 {
		return value.NewNA(max(v.Kind(), value.Logical), n)
	}
	out, filled := value.NewUnset(v.Kind(), n), min(n, v.Len())
	out.CopyFrom(0, v, 0, filled)
	for ; filled < n; filled *= 2 {
		out.CopyFrom(filled, out, 0, min(filled, n-filled))
	}
	return out
}
