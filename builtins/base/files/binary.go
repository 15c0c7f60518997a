package files

import (
	"encoding/binary"
	"math"
	"slices"
	"strings"

	"mlr/builtins/internal/conn"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var binaryData = []rt.Builtin{
	{
		Name: "readBin", Formals: `con, what, n = 1L, size = NA_integer_, signed = TRUE, endian = .Platform$endian`,
		Help: "Reads numbers, strings or bytes from binary data.", Example: `readBin(as.raw(c(1, 2)), "integer", size = 2)`,
		Fn: readBinary,
	},
	{
		Name: "writeBin", Formals: `object, con, size = NA_integer_, endian = .Platform$endian, useBytes = FALSE`,
		Help: "Writes a vector as binary data.", Example: `writeBin(1:2, raw())`,
		Fn: writeBinary,
	},
}

// binaryLayout is how one number, logical or byte is stored.
type binaryLayout struct {
	kind      value.Kind
	size      int
	bigEndian bool
}

func binaryLayoutOf(c *rt.Call, kind value.Kind) binaryLayout {
	sizes := map[value.Kind][]int{value.Raw: {1}, value.Character: {1}, value.Logical: {4, 1, 2, 8}, value.Integer: {4, 1, 2, 8}, value.Double: {8, 4}}[kind]
	if sizes == nil {
		panic(c.Unsupported("the type " + kind.String()))
	}
	l := binaryLayout{kind: kind, size: sizes[0], bigEndian: c.Choice("endian", "little", "big", "swap") != "little"}
	if !math.IsNaN(c.Float("size")) && kind != value.Character {
		l.size = c.Int("size")
	}
	if !slices.Contains(sizes, l.size) {
		panic(value.Errorf("size %d is unknown on this machine", l.size))
	}
	return l
}

func (l binaryLayout) append(data []byte, x value.Value, i int) []byte {
	var bits uint64
	switch {
	case l.kind == value.Character:
		return append(append(data, format.ShowNA(x.Strings()[i], "NA")...), 0)
	case l.kind == value.Raw:
		bits = uint64(x.Bytes()[i])
	case l.kind != value.Double:
		bits = uint64(x.IntAt(i)) //nolint:gosec // two's complement is the format
	case l.size == 4:
		bits = uint64(math.Float32bits(float32(x.FloatAt(i))))
	default:
		bits = math.Float64bits(x.FloatAt(i))
	}
	start := len(data)
	if data = binary.LittleEndian.AppendUint64(data, bits)[:start+l.size]; l.bigEndian {
		slices.Reverse(data[start:])
	}
	return data
}

// number returns the number at the start of data.
func (l binaryLayout) number(data string, signed bool) float64 {
	var word [8]byte
	if copy(word[:], data[:l.size]); l.bigEndian {
		slices.Reverse(word[:l.size])
	}
	switch bits, spare := binary.LittleEndian.Uint64(word[:]), 64-8*min(l.size, 4); {
	case l.kind == value.Double && l.size == 8:
		return math.Float64frombits(bits)
	case l.kind == value.Double:
		return float64(math.Float32frombits(uint32(bits))) //nolint:gosec // four bytes were read
	case !signed && l.size <= 2:
		return float64(bits)
	default:
		return value.IntToFloat(int32(int64(bits<<spare) >> spare)) //nolint:gosec // extends the sign
	}
}

// read returns at most n values from data, and how many bytes they took.
func (l binaryLayout) read(data string, n int, signed bool) (out value.Value, used int) {
	switch n = min(n, len(data)/l.size); l.kind {
	case value.Raw:
		return value.Bytes([]byte(data[:n])), n
	case value.Character:
		var texts []string
		for len(texts) < n && used < len(data) {
			text, _, _ := strings.Cut(data[used:], "\x00")
			texts, used = append(texts, strings.ToValidUTF8(text, "\ufffd")), min(used+len(text)+1, len(data))
		}
		return value.Strings(texts), used
	}
	numbers := value.Alloc[float64](n)
	for i := range numbers {
		numbers[i] = l.number(data[i*l.size:], signed)
	}
	return value.Floats(numbers), n * l.size
}

func readBinary(c *rt.Call) (out value.Value) {
	kind := c.Arg("what").Kind()
	if kind == value.Character && c.Arg("what").Len() == 1 {
		kinds := map[string]value.Kind{
			"numeric": value.Double, "double": value.Double, "integer": value.Integer, "int": value.Integer,
			"logical": value.Logical, "complex": value.Complex, "raw": value.Raw,
		}
		if named, ok := kinds[c.Str("what")]; ok {
			kind = named
		}
	}
	layout := binaryLayoutOf(c, kind)
	read := func(data string) (used int) {
		out, used = layout.read(data, c.Count("n"), c.Bool("signed"))
		return used
	}
	if source := c.Arg("con"); source.Kind() == value.Raw {
		read(string(source.Bytes()))
	} else {
		conn.For(c.Interp, source, conn.Stdin).Bytes(read)
	}
	return vec.As(c, out, kind)
}

func writeBinary(c *rt.Call) value.Value {
	x := c.Arg("object")
	if !x.IsAtomic() || x.IsObject() {
		panic(value.Errorf("can only write vector objects"))
	}
	layout := binaryLayoutOf(c, x.Kind())
	var data []byte
	for i := range x.Len() {
		data = layout.append(data, x, i)
	}
	if c.Arg("con").Kind() == value.Raw {
		return value.Bytes(data)
	}
	conn.Write(c.Interp, c.Arg("con"), false, string(data))
	return c.Invisible(value.Null)
}
