// Package vec implements what R does to vectors without dispatch: coercion, arithmetic,
// comparison, indexing, replacement and concatenation.
package vec

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"mlr/runtime/format"
	"mlr/runtime/heap"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

// Context is what coercion needs from the interpreter. A builtin's Call is one.
type Context interface {
	value.Warner
	Style() format.Style
}

// Quiet is a Context with R's default options that drops warnings.
type Quiet struct{ value.Quiet }

// Style returns R's default number style.
func (Quiet) Style() format.Style { return format.Style{Digits: 7} }

// As converts v to a vector of the given kind, keeping its attributes. A factor gives its codes.
func As(ctx Context, v value.Value, kind value.Kind) value.Value {
	switch {
	case v.Kind() == kind:
		return v
	case v.IsNull():
		return value.New(kind, 0)
	case v.IsUnboxed() && kind == value.Double:
		return value.Float(v.FloatAt(0))
	case v.IsUnboxed() && kind == value.Integer && math.Abs(v.FloatAt(0)) <= math.MaxInt32:
		return value.Int32(v.IntAt(0))
	case !v.IsVector():
		return convertCode(ctx, v, kind)
	}
	return convert(ctx, v, kind).WithAttrsOf(v)
}

// Floats returns the elements of any vector as doubles, as as.numeric does.
func Floats(ctx Context, v value.Value) []float64 { return As(ctx, v, value.Double).Floats() }

// Strings returns the elements of any vector as text. A factor gives its labels.
func Strings(ctx Context, v value.Value) []string {
	if v.IsFactor() {
		return Labels(v).Strings()
	}
	return As(ctx, v, value.Character).Strings()
}

// Labels returns the label of each element of a factor.
func Labels(factor value.Value) value.Value {
	levels := As(Quiet{}, factor.Attr("levels"), value.Character)
	return levels.TakeNumbered(factor.Ints())
}

// Elements returns the parts of v as as.list does, without dispatch.
func Elements(v value.Value) []value.Value {
	switch {
	case v.IsList() || v.IsNull():
		return v.Elems()
	case v.Kind() == value.Language:
		return v.Call().Items().Values
	}
	elems := make([]value.Value, v.Len())
	for i := range elems {
		elems[i] = v.At(i)
	}
	return elems
}

func convertCode(ctx Context, v value.Value, kind value.Kind) value.Value {
	switch {
	case v.Kind() == value.Language && (kind == value.List || kind == value.Pairlist):
		return v.Call().Items().List().Relabel(kind)
	case kind >= value.List:
		return value.ListOfKind(kind, []value.Value{v})
	case kind == value.Character && (v.Kind() == value.Symbol || v.Kind() == value.Language):
		return convert(ctx, value.ListOf(Elements(v)...), kind)
	case v.Kind() == value.Symbol || v.Kind() == value.Language:
		panic(value.Errorf("'%s' object cannot be coerced to type '%s'", v.Kind(), kind))
	}
	panic(value.Errorf("cannot coerce type '%s' to vector of type '%s'", v.Kind(), kind))
}

// convert returns a bare vector of another kind.
func convert(ctx Context, v value.Value, kind value.Kind) value.Value {
	switch {
	case kind >= value.List:
		return value.ListOfKind(kind, slices.Clone(Elements(v)))
	case v.IsList():
		return fromList(ctx, v, kind)
	}
	switch kind {
	case value.Character:
		return value.Strings(toStrings(ctx, v))
	case value.Logical:
		return value.Logicals(toLogicals(v))
	case value.Integer:
		return value.Ints(toInts(ctx, v))
	case value.Double:
		return value.Floats(toFloats(ctx, v))
	case value.Complex:
		return value.Complexes(toComplexes(ctx, v))
	default:
		return value.Bytes(toBytes(ctx, v))
	}
}

func fromList(ctx Context, list value.Value, kind value.Kind) value.Value {
	if kind != value.Character && slices.ContainsFunc(list.Elems(), func(elem value.Value) bool { return !elem.IsAtomic() || elem.Len() > 1 }) {
		panic(value.Errorf("'list' object cannot be coerced to type '%s'", kind))
	}
	out := value.New(kind, list.Len())
	for i, elem := range list.Elems() {
		switch {
		case kind == value.Character && (elem.Kind() != kind || elem.Len() != 1):
			out.Strings()[i] = elementCode(ctx, elem)
		case elem.Len() == 1:
			out.CopyFrom(i, As(ctx, elem, kind), 0, 1)
		default:
			out.CopyFrom(i, value.NewNA(kind, 1), 0, 1)
		}
	}
	return out
}

func elementCode(ctx Context, elem value.Value) string {
	if elem.Kind() == value.Symbol {
		return elem.Symbol()
	}
	return strings.Join(format.Deparser{Cutoff: 500, Scipen: ctx.Style().Scipen, Plain: true}.Lines(elem), "\n")
}

func toStrings(ctx Context, v value.Value) []string {
	out, style := heap.Make[string](v.Len()), ctx.Style().WithDigits(15)
	if v.Kind() == value.Integer && len(out) >= 64 && format.Counts(out, v.Ints()) {
		return out
	}
	var recent []int32 // where a number was last seen, by its hash: a long vector often has few values
	if len(out) > 4096 && v.IsNumber() {
		recent = make([]int32, 4096)
	}
	for i := range out {
		if recent != nil {
			x := v.FloatAt(i)
			seen := &recent[math.Float64bits(x)*0x9E3779B97F4A7C15>>52]
			if int(*seen) < i && v.FloatAt(int(*seen)) == x {
				out[i] = out[*seen]
				continue
			}
			*seen = int32(i)
		}
		if out[i] = style.Element(v, i); out[i] == "NA" {
			out[i] = value.NAString
		}
	}
	return out
}

// ParseLogical reads the spellings of TRUE and FALSE that as.logical knows; anything else is NA.
func ParseLogical(s string) int32 {
	switch s {
	case "TRUE", "true", "True", "T":
		return 1
	case "FALSE", "false", "False", "F":
		return 0
	}
	return value.NAInt
}

func toLogicals(v value.Value) []int32 {
	switch v.Kind() {
	case value.Character:
		return value.Map(v.Strings(), ParseLogical)
	case value.Complex:
		return value.Map(v.Complexes(), func(z complex128) int32 { return truth(math.Abs(real(z)) + math.Abs(imag(z))) })
	default:
		out := heap.Unset[int32](v.Len())
		Ne.CompareFloats(out, toFloats(Quiet{}, v), []float64{0})
		return out
	}
}

func truth(x float64) int32 {
	if math.IsNaN(x) {
		return value.NAInt
	}
	return value.BoolToInt(x != 0)
}

func toInts(ctx Context, v value.Value) []int32 {
	if v.Kind() == value.Logical {
		return heap.Clone(v.Ints())
	}
	floats := toFloats(ctx, v)
	out := heap.Unset[int32](len(floats))
	rmath.Narrow(out, floats)
	if value.HasNAInt(out) && slices.ContainsFunc(floats, func(x float64) bool { return math.Abs(x) >= 1<<31 }) {
		ctx.Warn("NAs introduced by coercion to integer range")
	}
	return out
}

// PlainDecimal reads digits with a sign and a point, if they are few enough for one division to round
// correctly (Clinger 1990). Decimals is negative if there is no point.
func PlainDecimal(field string, dec byte) (x float64, decimals int, ok bool) {
	digits := strings.TrimPrefix(field, "-")
	if len(digits) == 0 || len(digits) > 18 {
		return 0, 0, false
	}
	var mantissa int64
	decimals = -1
	for i := range len(digits) {
		switch digit := digits[i] - '0'; {
		case digit <= 9:
			mantissa = 10*mantissa + int64(digit)
		case digits[i] == dec && decimals < 0 && len(digits) > 1:
			decimals = len(digits) - i - 1
		default:
			return 0, 0, false
		}
	}
	if mantissa > 1<<53 {
		return 0, 0, false
	}
	if x = float64(mantissa); decimals > 0 {
		x /= math.Pow10(decimals)
	}
	if len(digits) < len(field) {
		x = -x
	}
	return x, decimals, true
}

// ParseFloat reads a number as as.numeric does. Blank text and "NA" are NA.
func ParseFloat(s string) (x float64, ok bool) {
	if x, _, ok := PlainDecimal(s, '.'); ok {
		return x, true
	}
	s = strings.TrimSpace(s)
	if s == "" || s == "NA" || s == value.NAString {
		return value.NAFloat, true
	}
	x, err := strconv.ParseFloat(s, 64)
	if err != nil && x == 0 {
		x, err = strconv.ParseFloat(respell(s), 64)
	}
	if err != nil && x == 0 || strings.IndexByte(s, '_') >= 0 {
		return value.NAFloat, false
	}
	return x, true
}

// respell rewrites the forms that R reads and Go does not: hex with no exponent, and Fortran's D.
func respell(s string) string {
	if strings.ContainsAny(s, "xX") {
		return s + "p0"
	}
	return strings.Replace(strings.ToLower(s), "d", "e", 1)
}

func parseAll[T any](ctx Context, texts []string, parse func(string) (T, bool)) []T {
	out, allRead := make([]T, len(texts)), true
	for i, s := range texts {
		var ok bool
		out[i], ok = parse(s)
		allRead = allRead && ok
	}
	if !allRead {
		ctx.Warn("NAs introduced by coercion")
	}
	return out
}

func toFloats(ctx Context, v value.Value) []float64 {
	switch v.Kind() {
	case value.Character:
		return parseAll(ctx, v.Strings(), ParseFloat)
	case value.Raw:
		return value.Map(v.Bytes(), func(b byte) float64 { return float64(b) })
	case value.Complex:
		if slices.ContainsFunc(v.Complexes(), func(z complex128) bool { return math.Abs(imag(z)) > 0 }) {
			ctx.Warn("imaginary parts discarded in coercion")
		}
		return value.Map(v.Complexes(), func(z complex128) float64 { return real(z) })
	default:
		return v.Floats()
	}
}

func toComplexes(ctx Context, v value.Value) []complex128 {
	if v.Kind() != value.Character {
		return value.Map(toFloats(ctx, v), func(x float64) complex128 { return complex(x, 0) })
	}
	return parseAll(ctx, v.Strings(), func(s string) (complex128, bool) {
		if z, err := strconv.ParseComplex(strings.TrimSpace(s), 128); err == nil {
			return z, true
		}
		x, ok := ParseFloat(s)
		return complex(x, 0), ok
	})
}

func toBytes(ctx Context, v value.Value) []byte {
	ints := toInts(ctx, v)
	out, inRange := make([]byte, len(ints)), true
	for i, n := range ints {
		if n >= 0 && n <= math.MaxUint8 {
			out[i] = byte(n)
		} else {
			inRange = false
		}
	}
	if !inRange {
		ctx.Warn("out-of-range values treated as 0 in coercion to raw")
	}
	return out
}
