// Package conn has R's connections, and the one way in which builtins read from and write to an
// argument that is either a connection or the name of a file.
package conn

import (
	"bufio"
	"io"
	"slices"
	"strings"

	"mlr/builtins/internal/userfile"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

// The numbers of the standard connections.
const (
	Stdin = iota
	Stdout
	Stderr
)

// Connection is a source or destination of text or bytes. Its input is read whole when it opens,
// except that standard input is read by lines.
type Connection struct {
	Description string
	Class       string // "file", "gzfile", "url", "textConnection" and so on
	Encoding    string
	Mode        string        // "" while it is closed
	Load        func() []byte // the content, where Description does not name it
	Written     *Capture      // of a text connection that is open for writing

	in       *rt.Interp
	unread   string
	isStdin  bool
	out      io.Writer
	file     *userfile.Writer
	encoders []io.Closer // between out and file, outermost last
}

type table struct {
	connections []*Connection
	stdin       *bufio.Reader
}

func tableOf(in *rt.Interp) *table {
	t := rt.State[table](in)
	if t.connections == nil {
		t.connections = []*Connection{
			{Description: "stdin", Class: "terminal", Mode: "r", in: in, isStdin: true},
			{Description: "stdout", Class: "terminal", Mode: "w", in: in, out: writerFunc(in.Print)},
			{Description: "stderr", Class: "terminal", Mode: "w", in: in, out: writerFunc(in.PrintErr)},
		}
	}
	return t
}

type writerFunc func(string)

func (f writerFunc) Write(data []byte) (int, error) {
	f(string(data))
	return len(data), nil
}

// Add enters a connection in the session's table, opens it if mode is not empty, and returns its
// R value.
func Add(in *rt.Interp, con *Connection, mode string) value.Value {
	con.in, con.isStdin = in, con.Class == "file" && con.Description == "stdin"
	if mode != "" {
		con.Open(mode)
	}
	t := tableOf(in)
	number := slices.Index(t.connections, nil)
	if number < 0 {
		number, t.connections = len(t.connections), append(t.connections, nil)
	}
	t.connections[number] = con
	return Value(in, number)
}

// Value returns the R value of the connection with this number.
func Value(in *rt.Interp, number int) value.Value {
	return value.Int(number).WithClass(tableOf(in).connections[number].Class, "connection")
}

// Of returns the connection that an R value stands for.
func Of(in *rt.Interp, v value.Value) *Connection {
	if !v.Inherits("connection") || !v.IsNumber() || v.Len() != 1 {
		panic(value.Errorf("'con' is not a connection"))
	}
	connections, number := tableOf(in).connections, int(v.IntAt(0))
	if number < 0 || number >= len(connections) || connections[number] == nil {
		panic(value.Errorf("invalid connection"))
	}
	return connections[number]
}

// Destroy closes a connection and frees its number.
func Destroy(in *rt.Interp, v value.Value) {
	con := Of(in, v)
	if con.Class == "terminal" {
		panic(value.Errorf("cannot close standard connections"))
	}
	tableOf(in).connections[v.IntAt(0)] = nil
	con.Close()
}

// DestroyAll closes every connection but the standard ones.
func DestroyAll(in *rt.Interp) {
	for number, con := range tableOf(in).connections {
		if con != nil && number > Stderr {
			Destroy(in, Value(in, number))
		}
	}
}

// For returns the connection that an argument is or names. An empty name means the standard
// connection with the given number.
func For(in *rt.Interp, target value.Value, standard int) *Connection {
	switch {
	case target.Inherits("connection"):
		return Of(in, target)
	case target.Kind() != value.Character || target.Len() != 1 || target.IsNAAt(0):
		panic(value.Errorf("'file' must be a character string or connection"))
	}
	name := target.Strings()[0]
	if name == "" {
		return tableOf(in).connections[standard]
	}
	if strings.HasPrefix(name, "clipboard") && !strings.Contains(name, ".") {
		panic(value.Errorf("mlr cannot use the clipboard").WithHint("Save the data in a file, and give its path."))
	}
	return &Connection{Description: name, Class: "file", in: in, isStdin: name == "stdin" && standard == Stdin}
}

// CanRead reports whether the connection is open for reading.
func (con *Connection) CanRead() bool { return strings.HasPrefix(con.Mode, "r") }

// CanWrite reports whether the connection is open for writing.
func (con *Connection) CanWrite() bool { return con.out != nil }

// Open opens the connection in one of R's modes, such as "r", "wb" or "a".
func (con *Connection) Open(mode string) {
	switch {
	case strings.Contains(mode, "+"):
		panic(value.Errorf("mlr cannot open a connection for both reading and writing"))
	case strings.HasPrefix(mode, "r"):
		con.openInput(strings.HasSuffix(mode, "b"))
	case con.Written != nil:
		con.out = con.Written
	case strings.HasPrefix(mode, "w") || strings.HasPrefix(mode, "a"):
		con.openFile(mode[0] == 'a')
	default:
		panic(rt.Invalid("open"))
	}
	con.Mode = mode
}
