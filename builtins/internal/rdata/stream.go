// Package rdata reads and writes R's serialization format, versions 2 and 3, as the manual
// "R Internals" describes it in its section on serialization formats.
package rdata

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"strconv"

	"mlr/runtime/format"
	"mlr/runtime/value"
)

// The types of item in a stream.
const (
	typeSymbol        = 1
	typePairlist      = 2
	typeClosure       = 3
	typeEnvironment   = 4
	typePromise       = 5
	typeCall          = 6
	typeSpecial       = 7
	typeBuiltin       = 8
	typeChars         = 9
	typeLogical       = 10
	typeInteger       = 13
	typeDouble        = 14
	typeComplex       = 15
	typeCharacter     = 16
	typeDots          = 17
	typeList          = 19
	typeExpression    = 20
	typeByteCode      = 21
	typePointer       = 22
	typeWeakReference = 23
	typeRaw           = 24
	typeS4            = 25
	typeCompact       = 238
	typeAttrPairlist  = 239
	typeAttrCall      = 240
	typeBaseEnv       = 241
	typeEmptyEnv      = 242
	typeCodeReference = 243
	typeCodeShared    = 244
	typePackage       = 248
	typeNamespace     = 249
	typeBaseNamespace = 250
	typeMissing       = 251
	typeUnbound       = 252
	typeGlobalEnv     = 253
	typeNull          = 254
	typeReference     = 255
)

// The bits beside the type in an item's first word.
const (
	isObject = 1 << 8
	hasAttrs = 1 << 9
	hasTag   = 1 << 10
	isLatin1 = 1 << 14
	isUTF8   = 1 << 15
	isASCII  = 1 << 18
)

// maxDepth bounds the nesting of items, since a Go stack overflow cannot be caught.
const maxDepth = 20000

// ErrFormat means that the data is not in R's format at all.
var ErrFormat = errors.New("unknown input format")

// damage is the panic that ends the reading of a bad stream.
type damage struct{ error }

func damaged(layout string, args ...any) damage { return damage{fmt.Errorf(layout, args...)} }

func endsEarly() damage {
	return damaged("the file ends early; it may not have been copied or downloaded in full")
}

// source yields the numbers and strings of a stream.
type source struct {
	data  []byte
	order binary.ByteOrder // nil for the ASCII form
}

func (s *source) take(n int) []byte {
	if n < 0 || n > len(s.data) {
		panic(endsEarly())
	}
	taken := s.data[:n]
	s.data = s.data[n:]
	return taken
}

func (s *source) line() string {
	return string(bytes.TrimRight(s.take(max(bytes.IndexByte(s.data, '\n'), 0)+1), "\r\n"))
}

func (s *source) int32() int32 {
	if s.order != nil {
		return int32(s.order.Uint32(s.take(4)))
	}
	word := s.line()
	if word == "NA" {
		return value.NAInt
	}
	i, err := strconv.ParseInt(word, 10, 32)
	if err != nil {
		panic(damaged("the file is damaged: a number is missing"))
	}
	return int32(i)
}

func (s *source) int() int { return int(s.int32()) }

func (s *source) float() float64 {
	if s.order != nil {
		return math.Float64frombits(s.order.Uint64(s.take(8)))
	}
	word := s.line()
	if word == "NA" {
		return value.NAFloat
	}
	x, err := strconv.ParseFloat(word, 64)
	if err != nil {
		panic(damaged("the file is damaged: a number is missing"))
	}
	return x
}

func (s *source) byte() byte {
	if s.order != nil {
		return s.take(1)[0]
	}
	b, _ := strconv.ParseUint(s.line(), 16, 8)
	return byte(b)
}

func (s *source) text(n int) string {
	if s.order != nil {
		return string(s.take(n))
	}
	var text []byte
	for escaped := s.line(); escaped != ""; {
		if len(escaped) > 1 && escaped[0] == '\\' && bytes.IndexByte([]byte(`?'"`), escaped[1]) >= 0 {
			text, escaped = append(text, escaped[1]), escaped[2:]
			continue
		}
		r, _, rest, err := strconv.UnquoteChar(escaped, 0)
		if err != nil {
			panic(damaged("the file is damaged: a string has a bad escape"))
		}
		text, escaped = append(text, byte(r)), rest
	}
	return string(text)
}

// count checks that the stream could hold n items of at least size bytes each.
func (s *source) count(n, size int) int {
	if s.order == nil {
		size = 2
	}
	if n < 0 || n > len(s.data)/size {
		panic(endsEarly())
	}
	return n
}

// sink collects the numbers and strings of a stream.
type sink struct {
	data  []byte
	ascii bool
}

func (s *sink) int(i int) {
	if s.ascii {
		s.data = append(append(s.data, format.Int(int32(i))...), '\n')
	} else {
		s.data = binary.BigEndian.AppendUint32(s.data, uint32(i))
	}
}

func (s *sink) float(x float64) {
	switch {
	case !s.ascii:
		s.data = binary.BigEndian.AppendUint64(s.data, math.Float64bits(x))
	case value.IsFinite(x):
		s.data = append(strconv.AppendFloat(s.data, x, 'g', -1, 64), '\n')
	default:
		s.data = append(append(s.data, format.NonFinite(x)...), '\n')
	}
}

func (s *sink) bytes(data []byte) {
	if !s.ascii {
		s.data = append(s.data, data...)
		return
	}
	for _, b := range data {
		s.data = fmt.Appendf(s.data, "%02x\n", b)
	}
}

func (s *sink) text(text string) {
	if s.int(len(text)); !s.ascii {
		s.data = append(s.data, text...)
		return
	}
	for _, b := range []byte(text) {
		if b <= ' ' || b > '~' || b == '\\' {
			s.data = fmt.Appendf(s.data, `\%03o`, b)
		} else {
			s.data = append(s.data, b)
		}
	}
	s.data = append(s.data, '\n')
}
