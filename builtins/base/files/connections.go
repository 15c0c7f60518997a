// Package files has connections, the file system, and saving and loading.
package files

import (
	"slices"
	"strings"

	"mlr/builtins/internal/conn"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

// Module is this part of R's base package.
var Module = rt.Module{Package: "base", Builtins: [][]rt.Builtin{connections, lines, binaryData, sinks, saving, paths, listing, changes}}

// Utils is this part of R's utils package.
var Utils = rt.Module{Package: "utils", Builtins: [][]rt.Builtin{capturing, transfers}}

// Tools is this part of R's tools package.
var Tools = rt.Module{Package: "tools", Builtins: [][]rt.Builtin{extensions}}

const encodingFormal = `encoding = getOption("encoding")`

var connections = []rt.Builtin{
	{
		Name: "file", Formals: `description = "", open = "", blocking = TRUE, ` + encodingFormal + `, raw = FALSE, method = getOption("url.method", "default")`,
		Help: "Makes a connection to a file.", Example: `con <- file(tempfile(), "w"); writeLines("a", con); close(con)`,
		Fn: connect,
	},
	{
		Name: "gzfile", Formals: `description, open = "", ` + encodingFormal + ", compression = 6",
		Help: "Makes a connection to a file compressed by gzip.", Example: "close(gzfile(tempfile()))",
		Fn: connect,
	},
	{
		Name: "bzfile", Formals: `description, open = "", ` + encodingFormal + ", compression = 9",
		Help: "Makes a connection to a file compressed by bzip2.", Example: "close(bzfile(tempfile()))",
		Fn: connect,
	},
	{
		Name: "xzfile", Formals: `description, open = "", ` + encodingFormal + ", compression = 6",
		Help: "Makes a connection to a file compressed by xz.", Example: "close(xzfile(tempfile()))",
		Fn: connect,
	},
	{
		Name: "url", Unsupported: "headers",
		Formals: `description, open = "", blocking = TRUE, ` + encodingFormal + `, method = getOption("url.method", "default"), headers = NULL`,
		Help:    "Makes a connection to an address on the web.", Example: `close(url("https://example.org/data.csv"))`,
		Fn: connect,
	},
	{
		Name: "unz", Formals: `description, filename, open = "", ` + encodingFormal,
		Help: "Makes a connection to one file in a zip archive.", Example: `close(unz("data.zip", "data.csv"))`,
		Fn: connect,
	},
	{
		Name: "gzcon", Formals: "con, level = 6, allowNonCompressed = TRUE, text = FALSE",
		Help: "Reads compressed data through a connection.", Example: "close(gzcon(file(tempfile())))",
		Fn: gzcon,
	},
	{
		Name:    "textConnection",
		Formals: `object, open = "r", local = FALSE, name = deparse1(substitute(object)), encoding = c("", "bytes", "UTF-8")`,
		Help:    "Reads from, or writes to, a character vector as if it were a file.", Example: `readLines(textConnection("a\nb"))`,
		Fn: textConnection,
	},
	{
		Name: "textConnectionValue", Formals: "con",
		Help: "Returns the lines written to a text connection.", Example: `textConnectionValue(textConnection(NULL, "w"))`,
		Fn: func(c *rt.Call) value.Value {
			if written := connection(c).Written; written != nil {
				return written.Value()
			}
			panic(value.Errorf("'con' is not a textConnection open for writing"))
		},
	},
	{Name: "stdin", Help: "Returns the connection to standard input.", Example: "class(stdin())", Fn: standard},
	{Name: "stdout", Help: "Returns the connection to standard output.", Example: "class(stdout())", Fn: standard},
	{Name: "stderr", Help: "Returns the connection to standard error.", Example: "class(stderr())", Fn: standard},
	{Name: "open", Formals: "con, ...", Flags: rt.Generic, Help: "Opens a connection.", Example: `con <- file(tempfile()); open(con, "w"); close(con)`},
	{
		Name: "open.connection", Formals: `con, open = "r", blocking = TRUE, ...`, Flags: rt.Method | rt.Invisible,
		Help: "Opens a connection.",
		Fn: func(c *rt.Call) value.Value {
			if con := connection(c); con.Mode == "" {
				con.Open(c.Str("open"))
			} else {
				c.Warn("connection is already open")
			}
			return value.Null
		},
	},
	{Name: "close", Formals: "con, ...", Flags: rt.Generic, Help: "Closes a connection.", Example: `close(textConnection("a"))`},
	{
		Name: "close.connection", Formals: `con, type = "rw", ...`, Flags: rt.Method | rt.Invisible,
		Help: "Closes a connection.",
		Fn: func(c *rt.Call) value.Value {
			if isSink(c.Interp, connection(c)) {
				panic(value.Errorf("cannot close 'output' sink connection"))
			}
			conn.Destroy(c.Interp, c.Arg("con"))
			return value.Null
		},
	},
	{
		Name: "closeAllConnections", Flags: rt.Invisible,
		Help: "Ends every sink and closes every connection.", Example: "closeAllConnections()",
		Fn: func(c *rt.Call) value.Value {
			for len(rt.State[diversions](c.Interp).output) > 0 {
				endSink(c)
			}
			conn.DestroyAll(c.Interp)
			return value.Null
		},
	},
	{
		Name: "isOpen", Formals: `con, rw = ""`,
		Help: "Tells whether a connection is open.", Example: "isOpen(stdout())",
		Fn: func(c *rt.Call) value.Value {
			con, rw := connection(c), c.Str("rw")
			return value.Bool(con.CanRead() && !strings.HasPrefix(rw, "w") || con.CanWrite() && !strings.HasPrefix(rw, "r"))
		},
	},
	{
		Name: "flush", Formals: "con", Flags: rt.Generic | rt.Invisible,
		Help: "Writes out what a connection is holding back.", Example: "flush(stdout())",
		Fn: func(c *rt.Call) value.Value {
			connection(c).Flush()
			return value.Null
		},
	},
}

func standard(c *rt.Call) value.Value {
	return conn.Value(c.Interp, slices.Index([]string{conn.Stdin: "stdin", conn.Stdout: "stdout", conn.Stderr: "stderr"}, c.Name()))
}

func connection(c *rt.Call) *conn.Connection { return conn.Of(c.Interp, c.Arg("con")) }

func connect(c *rt.Call) value.Value {
	con := &conn.Connection{Description: c.Str("description"), Class: c.Name()}
	if c.Has("encoding") {
		con.Encoding = c.Str("encoding")
	}
	if c.Name() == "unz" {
		in, archive, member := c.Interp, con.Description, c.Str("filename")
		con.Load = func() []byte { return zipMember(in, archive, member) }
	}
	return conn.Add(c.Interp, con, c.Str("open"))
}

func gzcon(c *rt.Call) value.Value {
	con := connection(c)
	if con.CanWrite() {
		panic(c.Unsupported("writing"))
	}
	if con.Class = "gzfile"; con.CanRead() {
		con.PushBack(string(con.Content()))
	}
	return c.Arg("con").WithClass("gzcon", "connection")
}

func textConnection(c *rt.Call) value.Value {
	con, mode := &conn.Connection{Description: "text", Class: "textConnection"}, c.Str("open")
	if mode == "" || mode[0] == 'r' {
		if c.Arg("object").Kind() != value.Character {
			panic(rt.Invalid("text"))
		}
		con.Load = conn.Lines(c.Strings("object"))
		return conn.Add(c.Interp, con, "r")
	}
	written := &conn.Capture{}
	if con.Written = written; !c.Arg("object").IsNull() {
		name, env := c.Str("object"), c.Global
		if c.Bool("local") {
			env = c.Env()
		}
		if old, ok := env.Lookup(name); ok && mode[0] == 'a' {
			written.Lines = slices.Clone(c.AsStrings(old))
		}
		written.Changed = func() { env.Set(name, value.Strings(slices.Clip(written.Lines)).Share()) }
		written.Changed()
	}
	return conn.Add(c.Interp, con, mode)
}
