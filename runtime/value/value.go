// Package value defines R's values.
//
// A Value is two words. A logical, integer or double scalar without attributes lives in the
// Value itself; anything else points to an object that starts with a Header.
//
// Values are copied on modification, which rests on three rules:
//   - Slices returned by accessors (Floats, Strings, Elems, ...) are read-only, unless the value
//     was just made by New or Clone. Elements of a list are stored only through SetElem.
//   - Constructors (Floats, Strings, ListOf, ...) take their slice for good. Never give them a
//     slice that belongs to another value: use Bare or WithAttr to get the same data with other
//     attributes, or copy it.
//   - WithAttr and its kin change a value that nothing holds yet, and copy any other.
package value

import (
	"math"
	"unsafe"
)

// Kind is a value's storage type. Vector kinds are in R's order of coercion.
type Kind uint8

// The kinds of value.
const (
	Nil Kind = iota
	Raw
	Logical
	Integer
	Double
	Complex
	Character
	List
	Expression
	Pairlist
	Symbol
	Language
	Closure
	Builtin
	Environment
	External // Go data that R code can only pass around
	Promise  // the kinds from here on never reach R code
	Dots
	Marker
)

var kindNames = [...]string{
	"NULL", "raw", "logical", "integer", "double", "complex", "character", "list", "expression", "pairlist",
	"symbol", "language", "closure", "builtin", "environment", "externalptr", "promise", "...", "marker",
}

// String returns the name that typeof gives.
func (k Kind) String() string { return kindNames[k] }

// Header starts every object. Types outside this package embed it as their first field.
type Header struct {
	kind     Kind
	isVector bool
	hasClass bool
	holders  uint8
	isSingle bool   // it has had just one holder, a variable
	attrs    []Attr // never changed in place, so headers can share it
}

// NewHeader returns the header of an object of a kind that another package defines.
func NewHeader(kind Kind) Header { return Header{kind: kind, holders: shared} }

// Value returns the object that h starts.
func (h *Header) Value() Value { return Value{p: h} }

// Value is any R value. The zero Value is NULL. Two Values are == only if they are the same
// object or the same unboxed scalar.
type Value struct {
	p    *Header
	bits uint64
}

// As returns the object behind v, whose kind the caller has checked.
func As[T any](v Value) *T { return (*T)(unsafe.Pointer(v.p)) }

// tags mark unboxed scalars and markers. They are never written to.
var tags = [4]Header{
	{kind: Double, holders: shared},
	{kind: Integer, holders: shared},
	{kind: Logical, holders: shared},
	{kind: Marker, holders: shared},
}

// Common values.
var (
	Null  = Value{}
	True  = Value{&tags[2], 1}
	False = Value{&tags[2], 0}
	NA    = Value{&tags[2], 1 << 31}
)

// NAInt is the missing logical and the missing integer.
const NAInt = math.MinInt32

// NAString is the missing string. No other R string holds a NUL.
const NAString = "\x00NA"

const naPayload = 1954

// NAFloat is the missing double: a NaN with a known payload.
var NAFloat = math.Float64frombits(0x7FF8000000000000 | naPayload)

// IsNA reports whether x is NA and not an ordinary NaN.
func IsNA(x float64) bool { return math.IsNaN(x) && uint32(math.Float64bits(x)) == naPayload }

// IsFinite reports whether x is neither missing nor infinite.
func IsFinite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

// IntToFloat converts an integer or logical, keeping NA.
func IntToFloat(i int32) float64 {
	if i == NAInt {
		return NAFloat
	}
	return float64(i)
}

// FloatToInt truncates x, giving NA if it is missing or too large.
func FloatToInt(x float64) int32 {
	if math.Abs(x) < 1<<31 {
		return int32(x)
	}
	return NAInt
}

// BoolToInt returns the stored form of a logical.
func BoolToInt(b bool) int32 {
	if b {
		return 1
	}
	return 0
}

// Float returns a double scalar.
func Float(x float64) Value { return Value{&tags[0], math.Float64bits(x)} }

// Int32 returns an integer scalar, which may be NAInt.
func Int32(i int32) Value { return Value{&tags[1], uint64(uint32(i))} }

// Int returns an integer scalar, or a double if i is too large for one.
func Int(i int) Value {
	if i > math.MaxInt32 || i < NAInt {
		return Float(float64(i))
	}
	return Int32(int32(i))
}

// Lgl returns a logical scalar from 0, 1 or NAInt.
func Lgl(i int32) Value { return Value{&tags[2], uint64(uint32(i))} }

// Bool returns TRUE or FALSE.
func Bool(b bool) Value { return Lgl(BoolToInt(b)) }

// Mark returns the evaluator's marker number n.
func Mark(n uint64) Value { return Value{&tags[3], n} }

// Is reports whether v is the same object as other, which must not be unboxed.
func (v Value) Is(other Value) bool { return v.p == other.p }

// Identity returns a number for v's object that does not keep it alive. A later one may have the same.
func (v Value) Identity() uintptr { return uintptr(unsafe.Pointer(v.p)) }

// IsMarker reports whether v came from Mark.
func (v Value) IsMarker() bool { return v.p == &tags[3] }

// IsUnboxed reports whether v is a scalar that lives in the Value itself.
func (v Value) IsUnboxed() bool {
	return uintptr(unsafe.Pointer(v.p))-uintptr(unsafe.Pointer(&tags)) < 3*unsafe.Sizeof(Header{})
}

// UnboxedFloat returns v's number if v is an unboxed double.
func (v Value) UnboxedFloat() (float64, bool) { return math.Float64frombits(v.bits), v.p == &tags[0] }

// UnboxedInt returns v's number if v is an unboxed integer.
func (v Value) UnboxedInt() (int32, bool) { return int32(v.bits), v.p == &tags[1] }

// KnownInt returns v's number as a double if v is an unboxed integer other than NA.
func (v Value) KnownInt() (float64, bool) {
	return float64(int32(v.bits)), v.p == &tags[1] && v.bits != 1<<31
}

// SetLike stores x in v if that is already an unboxed scalar of model's kind.
func (v *Value) SetLike(model Value, x float64) bool {
	if v.p != model.p {
		return false
	}
	v.bits = model.WithNumber(x).bits
	return true
}

// SetInt stores i in v if that is already an unboxed integer.
func (v *Value) SetInt(i int32) bool {
	if v.p != &tags[1] {
		return false
	}
	v.bits = uint64(uint32(i))
	return true
}

// UnboxedNumber returns any unboxed scalar as a double, unless it is an integer or logical NA.
func (v Value) UnboxedNumber() (float64, bool) {
	if v.p == &tags[0] {
		return math.Float64frombits(v.bits), true
	}
	return float64(int32(v.bits)), v.IsUnboxed() && int32(v.bits) != NAInt
}

// IsLike reports whether v is an unboxed scalar of the same kind as model, which must be one.
func (v Value) IsLike(model Value) bool { return v.p == model.p }

// Number returns an unboxed scalar as a double.
func (v Value) Number() float64 {
	if v.p == &tags[0] {
		return math.Float64frombits(v.bits)
	}
	if int32(v.bits) == NAInt {
		return NAFloat
	}
	return float64(int32(v.bits))
}

// WithNumber returns x as an unboxed scalar of the same kind as v, which must be one.
func (v Value) WithNumber(x float64) Value {
	if v.p == &tags[0] {
		return Value{v.p, math.Float64bits(x)}
	}
	return Value{v.p, uint64(uint32(int32(x)))}
}

// ZeroScalar returns FALSE, 0L, or for any other kind 0.
func ZeroScalar(kind Kind) Value {
	switch kind {
	case Logical:
		return False
	case Integer:
		return Int32(0)
	default:
		return Float(0)
	}
}

// Kind returns v's storage type.
func (v Value) Kind() Kind {
	if v.p == nil {
		return Nil
	}
	return v.p.kind
}

// IsNull reports whether v is NULL.
func (v Value) IsNull() bool { return v.p == nil }

// IsAtomic reports whether v is a raw, logical, integer, double, complex or character vector.
func (v Value) IsAtomic() bool { return v.p != nil && v.p.kind <= Character }

// IsNumber reports whether v is stored as logical, integer or double. A factor is.
func (v Value) IsNumber() bool { return v.Kind() >= Logical && v.Kind() <= Double }

// IsList reports whether v is a list, expression or pairlist.
func (v Value) IsList() bool { return v.Kind() >= List && v.Kind() <= Pairlist }

// IsVector reports whether v is atomic or a list.
func (v Value) IsVector() bool { return v.p != nil && v.p.kind <= Pairlist }

// IsFunction reports whether v is a closure or a builtin.
func (v Value) IsFunction() bool { return v.Kind() == Closure || v.Kind() == Builtin }

// IsObject reports whether v has a class attribute.
func (v Value) IsObject() bool { return v.p != nil && v.p.hasClass }
