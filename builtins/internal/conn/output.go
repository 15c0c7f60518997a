package conn

import (
	"compress/gzip"
	"io"
	"slices"
	"strings"

	"github.com/ulikunitz/xz"
	"golang.org/x/text/encoding"
	"golang.org/x/text/transform"

	"mlr/builtins/internal/userfile"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

// Write sends text to a connection or to the file that target names; "" is standard output.
func Write(in *rt.Interp, target value.Value, appending bool, text string) {
	For(in, target, Stdout).Send(appending, func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
}

// Send lets write fill the connection. One that is not open is opened for the occasion, and its
// file is left as it was if write fails.
func (con *Connection) Send(appending bool, write func(w io.Writer) error) {
	wasOpen := con.Mode != ""
	if !wasOpen {
		con.open(appending)
		defer con.abandon()
	}
	if !con.CanWrite() {
		panic(value.Errorf("cannot write to this connection"))
	}
	con.check(write(con.out))
	if !wasOpen {
		con.Close()
	}
}

func (con *Connection) check(err error) {
	if err != nil {
		con.abandon()
		panic(value.Errorf("cannot write file '%s': %s", con.Description, userfile.Reason(err)))
	}
}

// openFile opens a file that stays open, until the session ends at the latest.
func (con *Connection) openFile(appending bool) {
	con.open(appending)
	con.in.AtClose(con.Close)
}

func (con *Connection) open(appending bool) {
	if con.Load != nil || con.Description == "" || userfile.IsURL(con.Description) {
		panic(value.Errorf("cannot write to this connection"))
	}
	charset := Charset(con.Encoding)
	con.file = userfile.Create(con.in, con.Description, appending)
	con.out, con.Mode = con.file, "w"
	push := func(encoder io.WriteCloser) { con.out, con.encoders = encoder, append(con.encoders, encoder) }
	switch con.Class {
	case "bzfile":
		con.in.Note("mlr writes gzip in place of bzip2; R reads either.")
		fallthrough
	case "gzfile":
		packer, err := gzip.NewWriterLevel(con.out, gzip.BestSpeed)
		con.check(err)
		push(packer)
	case "xzfile":
		packer, err := xz.NewWriter(con.out)
		con.check(err)
		push(packer)
	}
	if charset != encoding.Nop {
		push(transform.NewWriter(con.out, charset.NewEncoder()))
	}
}

// Flush makes what was written to an open file visible in it.
func (con *Connection) Flush() {
	if con.file != nil && con.encoders == nil {
		con.file.Publish()
	}
	con.in.Flush()
}

// Close finishes any output and forgets any input. The connection may be opened again.
func (con *Connection) Close() {
	defer con.abandon()
	for _, encoder := range slices.Backward(con.encoders) {
		con.check(encoder.Close())
	}
	if con.file != nil {
		con.file.Close()
	}
	if con.Written != nil {
		con.Written.Finish()
	}
}

func (con *Connection) abandon() {
	if con.file != nil {
		con.file.Discard()
	}
	con.Mode, con.unread, con.out, con.file, con.encoders = "", "", nil, nil, nil
}

// Capture collects output as lines.
type Capture struct {
	Lines   []string
	Changed func() // if not nil, called when there are more lines
	partial strings.Builder
}

// Write adds text, which need not end a line.
func (c *Capture) Write(data []byte) (int, error) {
	before := len(c.Lines)
	for piece := range strings.Lines(string(data)) {
		line, ended := strings.CutSuffix(piece, "\n")
		if c.partial.WriteString(line); ended {
			c.Lines = append(c.Lines, c.partial.String())
			c.partial.Reset()
		}
	}
	if len(c.Lines) > before && c.Changed != nil {
		c.Changed()
	}
	return len(data), nil
}

// Finish ends a line that has been begun.
func (c *Capture) Finish() {
	if c.partial.Len() > 0 {
		_, _ = c.Write([]byte("\n"))
	}
}

// Value returns the whole lines so far.
func (c *Capture) Value() value.Value { return value.Strs(c.Lines...) }
