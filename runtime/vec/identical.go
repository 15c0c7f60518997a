package vec

import (
	"math"
	"slices"

	"mlr/runtime/value"
)

// Identical is R's identical with its default arguments.
func Identical(a, b value.Value) bool {
	if a == b {
		return true
	}
	return a.Kind() == b.Kind() && a.Len() == b.Len() && SameAttrs(a, b) && sameContent(a, b)
}

// SameAttrs reports whether two values have identical attributes, in any order.
func SameAttrs(a, b value.Value) bool {
	return len(a.Attrs()) == len(b.Attrs()) && !slices.ContainsFunc(a.Attrs(), func(attr value.Attr) bool {
		return !Identical(GetAttr(a, attr.Name), GetAttr(b, attr.Name))
	})
}

// SameFloat reports whether two doubles are identical: NA matches NA, and NaN matches NaN.
func SameFloat(x, y float64) bool {
	return x == y || math.IsNaN(x) && math.IsNaN(y) && value.IsNA(x) == value.IsNA(y)
}

func sameItems(a, b value.Items) bool {
	return slices.Equal(a.Names, b.Names) && slices.EqualFunc(a.Values, b.Values, Identical)
}

func sameContent(a, b value.Value) bool {
	switch a.Kind() {
	case value.Logical, value.Integer:
		return slices.Equal(a.Ints(), b.Ints())
	case value.Double:
		return slices.EqualFunc(a.Floats(), b.Floats(), SameFloat)
	case value.Complex:
		return slices.EqualFunc(a.Complexes(), b.Complexes(), func(x, y complex128) bool {
			return SameFloat(real(x), real(y)) && SameFloat(imag(x), imag(y))
		})
	case value.Character:
		return slices.Equal(a.Strings(), b.Strings())
	case value.Raw:
		return slices.Equal(a.Bytes(), b.Bytes())
	case value.List, value.Expression, value.Pairlist:
		return slices.EqualFunc(a.Elems(), b.Elems(), Identical)
	case value.Symbol:
		return a.Symbol() == b.Symbol()
	case value.Language:
		return Identical(a.Call().Fn, b.Call().Fn) && sameItems(a.Call().Arguments(), b.Call().Arguments())
	case value.Closure, value.Builtin:
		f, g := a.Function(), b.Function()
		return f.Env == g.Env && sameItems(f.Formals(), g.Formals()) && Identical(f.Body(), g.Body())
	default:
		return false
	}
}
