package files

import (
	"io"
	"slices"

	"mlr/builtins/internal/conn"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

var sinks = []rt.Builtin{
	{
		Name: "sink", Formals: `file = NULL, append = FALSE, type = c("output", "message"), split = FALSE`, Flags: rt.Invisible,
		Help: "Sends output to a file until sink() is called with no argument.", Example: "sink(tempfile()); print(1); sink()",
		Fn: func(c *rt.Call) value.Value {
			switch state := rt.State[diversions](c.Interp); {
			case !c.Arg("file").IsNull():
				startSink(c, c.Arg("file"))
			case c.Choice("type") == "message":
				state.restoreMessages(c.Interp)
			case len(state.output) == 0:
				c.Warn("no sink to remove")
			default:
				endSink(c)
			}
			return value.Null
		},
	},
	{
		Name: "sink.number", Formals: `type = c("output", "message")`,
		Help: "Counts the sinks in force.", Example: "sink.number()",
		Fn: func(c *rt.Call) value.Value {
			if c.Choice("type") == "message" {
				return value.Int(max(conn.Stderr, rt.State[diversions](c.Interp).messageNumber))
			}
			return value.Int(len(rt.State[diversions](c.Interp).output))
		},
	},
}

var capturing = []rt.Builtin{
	{
		Name: "capture.output", Formals: `..., file = NULL, append = FALSE, type = c("output", "message"), split = FALSE`, Flags: rt.Lazy,
		Help: "Returns what its arguments print, as lines of text.", Example: "capture.output(print(1:3))",
		Fn: captureOutput,
	},
	{
		Name: "flush.console", Flags: rt.Invisible,
		Help: "Writes out pending output.", Example: "flush.console()",
		Fn: func(c *rt.Call) value.Value {
			c.Flush()
			return value.Null
		},
	},
}

// diversion is a connection that takes the place of standard output or standard error.
type diversion struct {
	con   *conn.Connection
	owned bool      // the sink opened it, and so closes it
	echo  io.Writer // where the output also goes, or nil
}

func (d diversion) Write(data []byte) (n int, err error) {
	d.con.Send(false, func(w io.Writer) error {
		n, err = w.Write(data)
		return err
	})
	if d.echo != nil {
		return d.echo.Write(data)
	}
	return n, err
}

type diversions struct {
	output        []diversion
	stderr        io.Writer // the real one, while messages are diverted
	messageNumber int
}

func (d *diversions) restoreMessages(in *rt.Interp) {
	if d.stderr != nil {
		in.Stderr, d.stderr, d.messageNumber = d.stderr, nil, 0
	}
}

func isSink(in *rt.Interp, con *conn.Connection) bool {
	return slices.ContainsFunc(rt.State[diversions](in).output, func(d diversion) bool { return d.con == con })
}

func startSink(c *rt.Call, target value.Value) {
	in, state := c.Interp, rt.State[diversions](c.Interp)
	d := diversion{con: conn.For(in, target, conn.Stdout)}
	if c.Choice("type") == "message" {
		if !target.Inherits("connection") || !d.con.CanWrite() {
			panic(value.Errorf("'file' must be NULL or an already open connection"))
		}
		if state.restoreMessages(in); target.IntAt(0) != conn.Stderr {
			state.stderr, state.messageNumber, in.Stderr = in.Stderr, int(target.IntAt(0)), messageWriter{d, in.Stderr}
		}
		return
	}
	if d.owned = d.con.Mode == ""; d.owned && c.Bool("append") {
		d.con.Open("a")
	} else if d.owned {
		d.con.Open("w")
	}
	if c.Bool("split") {
		d.echo = in.Out()
	}
	state.output = append(state.output, d)
	if d.con == conn.For(in, value.Str(""), conn.Stdout) {
		in.PushSink(in.Out())
	} else {
		in.PushSink(d)
	}
}

// messageWriter goes back to standard error if its connection is closed, so no error is lost.
type messageWriter struct {
	diversion
	fallback io.Writer
}

func (m messageWriter) Write(data []byte) (int, error) {
	if !m.con.CanWrite() {
		return m.fallback.Write(data)
	}
	return m.diversion.Write(data)
}

func endSink(c *rt.Call) {
	state := rt.State[diversions](c.Interp)
	d := state.output[len(state.output)-1]
	state.output = state.output[:len(state.output)-1]
	if c.PopSink(); d.owned {
		d.con.Close()
	}
}

func captureOutput(c *rt.Call) value.Value {
	var captured conn.Capture
	run := func() {
		for i, expr := range c.DotExprs().Values {
			if v := c.Eval(expr, c.DotEnv(i)); c.WasVisible() {
				c.AutoPrint(v, c.DotEnv(i))
			}
		}
	}
	into := func(old io.Writer) io.Writer {
		if c.Bool("split") {
			return io.MultiWriter(&captured, old)
		}
		return &captured
	}
	if c.Choice("type") == "message" {
		stderr := c.Stderr
		c.Stderr = into(stderr)
		c.Finally(run, func() { c.Stderr = stderr })
	} else {
		c.PushSink(into(c.Out()))
		c.Finally(run, func() { c.PopSink() })
	}
	if captured.Finish(); c.Arg("file").IsNull() {
		return captured.Value()
	}
	conn.Write(c.Interp, c.Arg("file"), c.Bool("append"), ended(captured.Value().Strings(), "\n"))
	return c.Invisible(value.Null)
}
