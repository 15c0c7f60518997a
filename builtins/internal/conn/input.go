package conn

import (
	"bufio"
	"bytes"
	"strings"
	"unsafe"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"mlr/builtins/internal/userfile"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
)

// Charset returns the character set with one of the names that R users give.
func Charset(name string) encoding.Encoding {
	switch strings.ToUpper(name) {
	case "", "UNKNOWN", "NATIVE.ENC", "UTF-8", "UTF8", "UTF-8-BOM":
		return encoding.Nop
	case "UCS-2LE":
		name = "utf-16le"
	case "LATIN-1":
		name = "latin1"
	}
	charset, err := htmlindex.Get(name)
	if err != nil {
		panic(value.Errorf("unsupported conversion from '%s' to 'UTF-8'", name))
	}
	return charset
}

// Decode returns text, which takes over data, with newlines for its line ends. A byte-order mark
// overrides the character set.
func Decode(data []byte, charset string) string { return DecodeQuoted(data, charset, 0) }

// DecodeQuoted is Decode, except that it leaves line ends alone between a pair of quotes, unless
// quote is 0.
func DecodeQuoted(data []byte, charset string, quote byte) string {
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	if from := Charset(charset); from != encoding.Nop || len(data) > 0 && data[0] >= 0xfe {
		data, _, _ = transform.Bytes(unicode.BOMOverride(from.NewDecoder()), data) // bad bytes become U+FFFD
	}
	if bytes.IndexByte(data, '\r') >= 0 {
		kept, isQuoted := data[:0], false
		for i, b := range data {
			if b == quote && quote != 0 {
				// A quote in the middle of a field opens nothing.
				isQuoted = !isQuoted && (i == 0 || len(kept) > 0 && bytes.IndexByte([]byte{',', ';', '\t', '\n', ' ', quote}, kept[len(kept)-1]) >= 0)
			}
			if b != '\r' || isQuoted {
				kept = append(kept, b)
			} else if i+1 == len(data) || data[i+1] != '\n' {
				kept = append(kept, '\n')
			}
		}
		data = kept
	}
	return unsafe.String(unsafe.SliceData(data), len(data)) //nolint:gosec // data is ours, and a large file is not copied
}

func (con *Connection) openInput(binary bool) {
	var data []byte
	switch {
	case con.isStdin:
		return
	case con.Load != nil:
		data = con.Load()
	case binary && con.Class == "file":
		data = userfile.ReadRaw(con.in, con.Description)
	default:
		data = userfile.Read(con.in, con.Description)
	}
	if binary {
		con.unread = string(data)
	} else {
		con.unread = Decode(data, con.Encoding)
	}
}

// Text passes the connection's unread text to read, which returns how many bytes it used. A
// connection that is not open gives all of its text. At least the wanted number of lines are
// there if the input has them; a negative number asks for all.
func (con *Connection) Text(lines int, read func(text string) int) { con.consume("rt", lines, read) }

// Bytes is Text for binary input.
func (con *Connection) Bytes(read func(data string) int) { con.consume("rb", -1, read) }

// Content returns all the unread bytes, unpacked.
func (con *Connection) Content() []byte {
	if con.Mode == "" && con.Load == nil && !con.isStdin {
		return userfile.ReadPacked(con.in, con.Description)
	}
	var data []byte
	con.Bytes(func(unread string) int {
		data = []byte(unread)
		return len(data)
	})
	data, err := userfile.Unpack(data)
	if err != nil {
		panic(value.Errorf("cannot read '%s': %v", con.Description, err))
	}
	return data
}

func (con *Connection) consume(mode string, lines int, read func(string) int) {
	if con.Mode == "" {
		con.Open(mode)
		defer con.Close()
	}
	if !con.CanRead() {
		panic(value.Errorf("cannot read from connection"))
	}
	if con.isStdin {
		con.unread += readStdin(con.in, lines)
	}
	con.unread = con.unread[read(con.unread):]
}

// PushBack puts text in front of the unread input.
func (con *Connection) PushBack(text string) { con.unread = text + con.unread }

func readStdin(in *rt.Interp, lines int) string {
	t := tableOf(in)
	if in.Stdin == nil {
		return ""
	}
	if in.Flush(); t.stdin == nil {
		t.stdin = bufio.NewReader(in.Stdin)
	}
	var text []byte
	for ; lines != 0; lines-- {
		line, err := t.stdin.ReadBytes('\n')
		if text = append(text, line...); err != nil {
			break
		}
	}
	return Decode(text, "")
}

// OfText returns an open connection, outside the session's table, that reads these lines.
func OfText(in *rt.Interp, lines []string) *Connection {
	con := &Connection{Description: "text", Class: "textConnection", Load: Lines(lines), in: in}
	con.Open("r")
	return con
}

// Lines returns a Load function that gives these lines.
func Lines(lines []string) func() []byte {
	var text []byte
	for _, line := range lines {
		text = append(append(text, format.ShowNA(line, "NA")...), '\n')
	}
	return func() []byte { return bytes.Clone(text) }
}
