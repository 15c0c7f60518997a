package value

import (
	"slices"
	"sync/atomic"
)

// Attr is one attribute.
type Attr struct {
	Name  string
	Value Value
}

// Attrs returns v's attributes in the order they were set.
func (v Value) Attrs() []Attr {
	if v.p == nil {
		return nil
	}
	return v.p.attrs
}

// HasAttrs reports whether v has any attribute.
func (v Value) HasAttrs() bool { return v.p != nil && v.p.attrs != nil }

// Attr returns the stored attribute, or NULL.
func (v Value) Attr(name string) Value {
	attrs := v.Attrs()
	for i := range attrs {
		if attrs[i].Name == name {
			return attrs[i].Value
		}
	}
	return Null
}

// WithAttr returns v with an attribute set, or removed if attr is NULL. It checks nothing;
// vec.SetAttr applies R's rules for names, dim and the like.
func (v Value) WithAttr(name string, attr Value) Value {
	old := v.Attrs()
	i := slices.IndexFunc(old, func(a Attr) bool { return a.Name == name })
	if attr.IsNull() && i < 0 {
		return v
	}
	attrs := append(make([]Attr, 0, len(old)+1), old...)
	switch {
	case attr.IsNull():
		attrs = slices.Delete(attrs, i, i+1)
	case i >= 0:
		attrs[i].Value = attr
	default:
		attrs = append(attrs, Attr{name, attr})
	}
	return v.WithAttrs(attrs)
}

// WithAttrs returns v with exactly these attributes. It takes over the slice.
func (v Value) WithAttrs(attrs []Attr) Value {
	if len(attrs) == 0 {
		if !v.HasAttrs() {
			return v
		}
		attrs = nil
	}
	out := v.ownHeader()
	out.p.attrs, out.p.hasClass = attrs, false
	for _, a := range attrs {
		if a.Value.Share(); a.Name == "dimnames" && a.Value.IsList() {
			for _, names := range a.Value.Elems() {
				names.Share() // so that WithDimNames may use the same strings
			}
		}
		out.p.hasClass = out.p.hasClass || a.Name == "class"
	}
	return out
}

// WithAttrsOf returns v with exactly the attributes of model.
func (v Value) WithAttrsOf(model Value) Value { return v.WithAttrs(model.Attrs()) }

// WithoutAttrs returns v less the named attributes.
func (v Value) WithoutAttrs(names ...string) Value {
	for _, name := range names {
		v = v.WithAttr(name, Null)
	}
	return v
}

// Bare returns v without attributes.
func (v Value) Bare() Value { return v.WithAttrs(nil) }

// ownHeader returns v with a header that may be changed.
func (v Value) ownHeader() Value {
	switch {
	case v.IsNull():
		panic(Errorf("attempt to set an attribute on NULL"))
	case v.IsUnboxed():
		return v.Box()
	case v.p.isVector && v.p.holders == 0, v.p.kind == Environment, v.p.kind == External:
		return v
	case v.p.isVector:
		return v.Relabel(v.p.kind)
	case v.p.kind == Language:
		call := *As[Call](v)
		return call.Value()
	case v.IsFunction():
		function := *As[Function](v)
		return function.Value()
	}
	panic(Errorf("cannot set attribute on a '%s' object", v.p.kind))
}

// Names returns the names of a vector, one-way array or call, or nil.
func (v Value) Names() []string {
	if v.Kind() == Language {
		return v.Call().Items().Names
	}
	return v.NamesValue().Strings()
}

// NamesValue returns the names of a vector or one-way array as a value, or NULL.
func (v Value) NamesValue() Value {
	if !v.HasAttrs() {
		return Null
	}
	if names := v.Attr("names"); !names.IsNull() {
		return names
	}
	if dimnames := v.Attr("dimnames"); dimnames.Len() == 1 {
		return dimnames.At(0)
	}
	return Null
}

// WithNames returns v with names, or with none if names is nil. The slice may be another
// value's names, and must not be changed afterwards.
func (v Value) WithNames(names []string) Value { return v.WithAttr("names", StringsOrNull(names)) }

// StringsOrNull returns a shared character vector over s, or NULL if s is nil.
func StringsOrNull(s []string) Value {
	if s == nil {
		return Null
	}
	return Strings(s).Share()
}

// Dim returns the extents of an array, or nil.
func (v Value) Dim() []int {
	dim := v.Attr("dim")
	if dim.IsNull() {
		return nil
	}
	return Map(dim.Ints(), func(n int32) int { return int(n) })
}

// IsMatrix reports whether v has two dimensions.
func (v Value) IsMatrix() bool { return v.Attr("dim").Len() == 2 }

// WithDim returns v as an array.
func (v Value) WithDim(extents ...int) Value {
	if len(extents) != 2 || v.HasAttrs() {
		return v.WithAttr("dim", FromInts(extents, 0))
	}
	rows, cols := int32(extents[0]), int32(extents[1])
	slot := &recentShapes[uint32(11*rows+cols)%uint32(len(recentShapes))]
	shape := slot.Load()
	if shape == nil || shape.dim.room != [3]int32{rows, cols} {
		shape = newMatrixShape(rows, cols)
		slot.Store(shape)
	}
	return v.WithAttrs(shape.attrs[:])
}

// matrixShape is the attributes of a matrix without names. It is never changed.
type matrixShape struct {
	dim   short[int32, [3]int32]
	attrs [1]Attr
}

// recentShapes lets the many small matrices of a loop share their attributes.
var recentShapes [64]atomic.Pointer[matrixShape]

func newMatrixShape(rows, cols int32) *matrixShape {
	s := &matrixShape{}
	s.dim.room = [3]int32{rows, cols}
	s.dim.kind, s.dim.isVector, s.dim.data = Integer, true, s.dim.room[:2:2]
	s.attrs[0] = Attr{"dim", s.dim.Value().Share()}
	return s
}

// DimNames returns the names along one axis of an array, counted from 0, or nil.
func (v Value) DimNames(axis int) []string {
	if dimnames := v.Attr("dimnames"); axis < dimnames.Len() {
		return dimnames.At(axis).Strings()
	}
	return nil
}

// WithDimNames returns v with names along each axis, under the terms of WithNames.
func (v Value) WithDimNames(axes ...[]string) Value {
	if !slices.ContainsFunc(axes, func(names []string) bool { return len(names) > 0 }) {
		return v.WithoutAttrs("dimnames")
	}
	return v.WithAttr("dimnames", ListOf(Map(axes, StringsOrNull)...))
}

// WithClass returns v with a class attribute.
func (v Value) WithClass(classes ...string) Value { return v.WithAttr("class", Strs(classes...)) }

// Inherits reports whether v's class attribute includes class.
func (v Value) Inherits(class string) bool {
	return v.IsObject() && slices.Contains(v.Attr("class").Strings(), class)
}

// IsFactor reports whether v is a factor.
func (v Value) IsFactor() bool { return v.Inherits("factor") }

// Class returns what R's class function does.
func (v Value) Class() []string {
	if v.IsObject() {
		return v.Attr("class").Strings()
	}
	switch rank := v.Attr("dim").Len(); {
	case rank == 2:
		return []string{"matrix", "array"}
	case rank > 0:
		return []string{"array"}
	case v.Kind() == Integer:
		return []string{"integer"}
	}
	switch name := v.Callee(); name {
	case "if", "for", "while", "(", "{", "<-", "=":
		return []string{name}
	}
	return []string{v.Mode()}
}

// Mode returns what R's mode function does, except that a call to ( is a "call".
func (v Value) Mode() string {
	switch v.Kind() {
	case Integer, Double:
		return "numeric"
	case Closure, Builtin:
		return "function"
	case Symbol:
		return "name"
	case Language:
		return "call"
	default:
		return v.Kind().String()
	}
}
