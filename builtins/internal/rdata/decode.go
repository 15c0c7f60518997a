package rdata

import (
	"encoding/binary"
	"strings"

	"golang.org/x/text/encoding/charmap"

	rt "mlr/runtime"
	"mlr/runtime/value"
)

// Decoder reads values into a session. It never evaluates code from the data.
type Decoder struct {
	In *rt.Interp

	// Restore, if not nil, may replace each list that has a class, once it is read.
	Restore func(value.Value) value.Value

	// Expansion is how many elements the compact sequences may have in all.
	Expansion int

	source
	references   []value.Value
	nativeLatin1 bool
	depth        int
}

// Decode returns the value that data starts with. The error is ErrFormat or says what is wrong.
func (d *Decoder) Decode(data []byte) (v value.Value, err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case damage:
			err = cause.error
		case *value.Fault:
			err = damaged("the file is damaged: %s", cause.Message).error
		default:
			panic(cause)
		}
	}()
	d.data = data
	switch string(data[:min(len(data), 2)]) {
	case "X\n":
		d.order = binary.BigEndian
	case "B\n":
		d.order = binary.LittleEndian
	case "A\n", "A\r":
	default:
		return value.Null, ErrFormat
	}
	d.line()
	version, _, _ := d.int(), d.int(), d.int()
	if version == 3 {
		native := d.text(d.int())
		d.nativeLatin1 = native == "CP1252" || native == "ISO-8859-1" || native == "latin1"
	} else if version != 2 {
		return value.Null, ErrFormat
	}
	return d.item(), nil
}

func (d *Decoder) item() value.Value { return d.itemWith(d.int()) }

func (d *Decoder) enter() {
	if d.depth++; d.depth > maxDepth {
		panic(damaged("the data is nested too deeply"))
	}
}

func (d *Decoder) itemWith(flags int) value.Value {
	d.enter()
	v := d.dispatch(flags)
	if d.depth--; v.Kind() == value.List && v.IsObject() && d.Restore != nil {
		return d.Restore(v)
	}
	return v
}

func (d *Decoder) dispatch(flags int) value.Value {
	switch flags & 0xff {
	case typeNull:
		return value.Null
	case typeMissing, typeUnbound:
		return value.Missing
	case typeReference:
		return d.reference(flags >> 8)
	case typeSymbol:
		if name := d.chars(); name != "" {
			return d.remember(value.Sym(name))
		}
		return d.remember(value.Missing)
	case typePairlist, typeDots, typeCall:
		return d.pairlist(flags)
	case typeClosure:
		return d.closure(flags)
	case typePromise:
		return d.promise(flags).value
	case typeCompact:
		return d.compact()
	case typeGlobalEnv, typeBaseEnv, typeBaseNamespace, typeEmptyEnv, typePackage, typeNamespace, typeEnvironment:
		return d.environment(flags & 0xff)
	}
	v := d.content(flags & 0xff)
	return withAttrs(v, d.attributes(flags))
}

// content reads an item whose attributes follow it.
func (d *Decoder) content(kind int) value.Value {
	switch kind {
	case typeLogical:
		return value.Logicals(fill(d, 4, func() int32 {
			if i := d.int32(); i != value.NAInt {
				return value.BoolToInt(i != 0)
			}
			return value.NAInt
		}))
	case typeInteger:
		return value.Ints(fill(d, 4, d.int32))
	case typeDouble:
		return value.Floats(fill(d, 8, d.float))
	case typeComplex:
		return value.Complexes(fill(d, 16, func() complex128 { return complex(d.float(), d.float()) }))
	case typeRaw:
		return value.Bytes(fill(d, 1, d.byte))
	case typeCharacter:
		return value.Strings(fill(d, 8, d.chars))
	case typeList:
		return value.ListOf(d.items()...)
	case typeExpression:
		return value.ListOfKind(value.Expression, d.items())
	case typeSpecial, typeBuiltin:
		return d.builtin("base", d.text(d.int()))
	case typeByteCode:
		return d.byteCode()
	case typePointer, typeWeakReference:
		if d.remember(value.Null); kind == typePointer {
			d.item()
			d.item()
		}
		return value.Null
	case typeS4:
		return value.ListOf() // its slots are its attributes
	}
	panic(damaged("the file is damaged: it has an item of unknown type %d", kind))
}

func fill[T any](d *Decoder, size int, next func() T) []T {
	out := make([]T, d.count(d.int(), size))
	for i := range out {
		out[i] = next()
	}
	return out
}

// items grows its result as it goes, since nested lists could each claim the rest of the stream.
func (d *Decoder) items() []value.Value {
	var out []value.Value
	for range d.count(d.int(), 4) {
		out = append(out, d.item())
	}
	return out
}

func (d *Decoder) chars() string {
	flags, n := d.int(), d.int()
	if flags&0xff != typeChars {
		panic(damaged("the file is damaged: a string is missing"))
	}
	if n == -1 {
		return value.NAString
	}
	text := strings.ReplaceAll(d.text(n), "\x00", "")
	if flags&isLatin1 != 0 || d.nativeLatin1 && flags&(isUTF8|isASCII) == 0 {
		text, _ = charmap.Windows1252.NewDecoder().String(text)
	}
	return text
}

func (d *Decoder) remember(v value.Value) value.Value {
	d.references = append(d.references, v.Share())
	return v
}

func (d *Decoder) reference(number int) value.Value {
	if number == 0 {
		number = d.int()
	}
	if number < 1 || number > len(d.references) {
		panic(damaged("the file is damaged: it refers to an item that is not there"))
	}
	return d.references[number-1]
}

func (d *Decoder) attributes(flags int) value.Items {
	if flags&hasAttrs == 0 {
		return value.Items{}
	}
	return itemsOf(d.item())
}

func itemsOf(pairlist value.Value) value.Items {
	if !pairlist.IsList() && !pairlist.IsNull() {
		panic(damaged("the file is damaged: a list is missing"))
	}
	return pairlist.Items()
}

// cells reads a chain of cells whose first word has been read, and returns the first one's
// attributes. It calls next to read the content of each.
func (d *Decoder) cells(flags int, next func(name string)) (attrs value.Items, tail value.Value) {
	for first := true; flags&0xff == typePairlist || flags&0xff == typeDots || flags&0xff == typeCall; flags = d.int() {
		if own := d.attributes(flags); first {
			attrs, first = own, false
		}
		name := ""
		if flags&hasTag != 0 {
			name = d.item().Symbol()
		}
		next(name)
	}
	return attrs, d.itemWith(flags)
}

func (d *Decoder) pairlist(flags int) value.Value {
	var items value.Items
	attrs, tail := d.cells(flags, func(name string) { items.Add(name, d.item()) })
	if !tail.IsNull() {
		items.Add("", tail)
	}
	if flags&0xff == typeCall {
		return withAttrs(callOf(items), attrs)
	}
	return withAttrs(items.Pairlist(), attrs)
}

func callOf(items value.Items) value.Value {
	args := value.Items{Values: items.Values[1:]}
	if items.Names != nil {
		args.Names = items.Names[1:]
	}
	if items.Values[0].Symbol() == "function" && args.Len() >= 2 {
		args = value.Of(args.Values[0], args.Values[1], value.Null) // less its source reference
	}
	return value.NewCall(items.Values[0], args)
}

// compact expands one of the alternative forms of a vector.
func (d *Decoder) compact() value.Value {
	info, state, attrs := itemsOf(d.item()), d.item(), itemsOf(d.item())
	class := ""
	if info.Len() > 0 {
		class = info.Values[0].Symbol()
	}
	switch {
	case strings.HasPrefix(class, "compact_") && state.IsNumber() && state.Len() == 3:
		return withAttrs(d.sequence(state.Floats(), class == "compact_intseq"), attrs)
	case !state.IsList() || state.Len() == 0 || !state.At(0).IsVector():
	case class == "deferred_string":
		return withAttrs(asText(state.At(0)), attrs)
	case strings.HasPrefix(class, "wrap_"):
		return withAttrs(state.At(0).Bare(), attrs)
	}
	panic(damaged("the file holds a vector in the form '%s', which mlr cannot read", class))
}

func (d *Decoder) sequence(state []float64, integer bool) value.Value {
	n, start, step := state[0], state[1], state[2]
	if !(n >= 0 && n <= float64(d.Expansion)) {
		panic(damaged("the file holds a sequence of %.0f numbers, which is too long", n))
	}
	d.Expansion -= int(n)
	if integer {
		return value.Ints(counting(int(n), int32(start), int32(step)))
	}
	return value.Floats(counting(int(n), start, step))
}

func counting[T int32 | float64](n int, start, step T) []T {
	out := make([]T, n)
	for i := range out {
		out[i] = start + T(i)*step
	}
	return out
}
