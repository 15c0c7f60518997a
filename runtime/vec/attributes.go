package vec

import (
	"slices"

	"mlr/runtime/value"
)

// GetAttr returns an attribute as R code sees it.
func GetAttr(x value.Value, name string) value.Value {
	switch attr := x.Attr(name); {
	case name == "names" && x.Kind() == value.Language:
		return value.StringsOrNull(x.Names())
	case name == "names":
		return x.NamesValue()
	case name == "row.names" && IsCompactRowNames(attr):
		return Sequence(int(max(attr.IntAt(1), -attr.IntAt(1))))
	default:
		return attr
	}
}

// CompactRowNames returns the stored form of the automatic row names 1 to n, which is R's.
func CompactRowNames(n int) value.Value {
	if n == 0 {
		return value.Ints(nil)
	}
	return value.Ints([]int32{value.NAInt, int32(-n)})
}

// IsCompactRowNames reports whether a stored row.names attribute stands for 1 to n.
func IsCompactRowNames(attr value.Value) bool {
	return attr.IsNumber() && attr.Len() == 2 && attr.IsNAAt(0)
}

// SetAttr sets an attribute under R's rules for the special ones.
func SetAttr(ctx Context, x value.Value, name string, attr value.Value) value.Value {
	switch {
	case name == "names":
		return setNames(ctx, x, attr)
	case name == "dim":
		return setDim(ctx, x.WithoutAttrs("dimnames"), attr)
	case attr.IsNull():
	case name == "dimnames":
		attr = checkedDimNames(ctx, x, attr)
	case name == "class":
		attr = checkedClass(x, attr)
	case name == "row.names":
		attr = checkedRowNames(attr)
	}
	return x.WithAttr(name, attr)
}

func setNames(ctx Context, x, names value.Value) value.Value {
	switch {
	case x.Kind() == value.Language:
		return editCall(x, func(parts Target) value.Value { return setNames(ctx, parts.Value, names) })
	case x.Attr("dim").Len() == 1 && names.IsNull():
		return x.WithoutAttrs("dimnames")
	case names.IsNull():
		return x.WithoutAttrs("names")
	case !x.IsVector() && !x.IsNull():
		panic(value.Errorf("names() applied to a non-vector"))
	case names.Len() > x.Len() && !x.IsNull():
		panic(value.Errorf("'names' attribute [%d] must be the same length as the vector [%d]", names.Len(), x.Len()))
	}
	if names = asNames(ctx, names); names.Len() < x.Len() {
		names = names.Take(Positions(x.Len()))
	}
	if x.Attr("dim").Len() == 1 {
		return x.WithAttr("dimnames", value.ListOf(names))
	}
	return x.WithAttr("names", names)
}

func asNames(ctx Context, names value.Value) value.Value {
	if names.IsFactor() {
		return Labels(names)
	}
	return As(ctx, names, value.Character).Bare()
}

func setDim(ctx Context, x, dim value.Value) value.Value {
	switch {
	case dim.IsNull():
		return x.WithoutAttrs("dim")
	case !x.IsVector():
		panic(value.Errorf("invalid first argument, must be vector (list or atomic)"))
	case !dim.IsNumber():
		panic(value.Errorf("invalid second argument, must be numeric or NULL"))
	case dim.Len() == 0:
		panic(value.Errorf("length-0 dimension vector is invalid"))
	}
	dim, product := As(ctx, dim, value.Integer), 1.0
	for _, extent := range dim.Ints() {
		if extent == value.NAInt {
			panic(value.Errorf("the dims contain missing values"))
		} else if extent < 0 {
			panic(value.Errorf("the dims contain negative values"))
		}
		product *= float64(extent)
	}
	if product != float64(x.Len()) {
		panic(value.Errorf("dims [product %.0f] do not match the length of object [%d]", product, x.Len()))
	}
	return x.WithAttr("dim", dim)
}

func checkedDimNames(ctx Context, x, dimnames value.Value) value.Value {
	dim := x.Dim()
	switch {
	case dim == nil:
		panic(value.Errorf("'dimnames' applied to non-array"))
	case !dimnames.IsList():
		panic(value.Errorf("'dimnames' must be a list"))
	case dimnames.Len() > len(dim):
		panic(value.Errorf("length of 'dimnames' [%d] must match that of 'dims' [%d]", dimnames.Len(), len(dim)))
	}
	axes := make([]value.Value, len(dim))
	for axis, names := range dimnames.Elems() {
		if names.Len() > 0 && names.Len() != dim[axis] {
			panic(value.Errorf("length of 'dimnames' [%d] not equal to array extent", axis+1))
		} else if names.Len() > 0 {
			if axes[axis] = asNames(ctx, names); names.Kind() == value.Character && names.Dim() == nil && names.Names() != nil {
				axes[axis] = axes[axis].Share().WithNames(names.Names())
			}
		}
	}
	labels := dimnames.Names()
	if dimnames.Len() == 0 {
		return value.Null
	}
	if labels != nil {
		labels = append(slices.Clone(labels), make([]string, len(dim)-len(labels))...)
	}
	return value.ListOf(axes...).WithNames(labels)
}

func checkedClass(x, class value.Value) value.Value {
	switch {
	case class.Kind() != value.Character:
		panic(value.Errorf("attempt to set invalid 'class' attribute"))
	case class.Len() == 0:
		return value.Null
	case slices.Contains(class.Strings(), "factor") && x.Kind() != value.Integer:
		panic(value.Errorf(`adding class "factor" to an invalid object`))
	}
	return class
}

func checkedRowNames(names value.Value) value.Value {
	switch {
	case names.Kind() == value.Character:
		return names
	case IsCompactRowNames(names):
		return As(Quiet{}, names, value.Integer)
	case names.Kind() != value.Integer:
		panic(value.Errorf("row names must be 'character' or 'integer', not '%s'", names.Kind()))
	}
	return StoredRowNames(names)
}

// StoredRowNames returns distinct row names as R stores them: 1 to n is compact, but not automatic.
func StoredRowNames(names value.Value) value.Value {
	if names.Kind() != value.Integer || names.Len() <= 2 {
		return names
	}
	for i, number := range names.Ints() {
		if int(number) != i+1 {
			return names
		}
	}
	return value.Ints([]int32{value.NAInt, int32(names.Len())})
}
