package console

import (
	"bytes"
	"io"
	"sync/atomic"
)

const (
	bracketedPasteOn  = "\x1b[?2004h"
	bracketedPasteOff = "\x1b[?2004l"
	pasteStart        = "\x1b[200~"
	pasteEnd          = "\x1b[201~"
)

// pasteFilter stands between the terminal and the editor. It turns a pasted tab into spaces, so
// that it does not start completion, and CRLF into one line end.
type pasteFilter struct {
	source  io.Reader
	ready   []byte
	inPaste bool
	afterCR bool
	busy    atomic.Bool // more input is on its way, so painting would be wasted
}

func (f *pasteFilter) Read(buffer []byte) (int, error) {
	for len(f.ready) == 0 {
		raw := make([]byte, 1<<16)
		n, err := f.source.Read(raw)
		if n == 0 {
			return 0, err
		}
		f.filter(raw[:n])
	}
	f.busy.Store(f.inPaste || len(f.ready) > longestPainted)
	n := copy(buffer, f.ready)
	f.ready = f.ready[n:]
	return n, nil
}

func (f *pasteFilter) filter(raw []byte) {
	// Where the terminal marks no paste, one shows as whole lines arriving at once.
	unmarkedPaste := bytes.ContainsAny(raw, "\r\n")
	for len(raw) > 0 {
		b, size := raw[0], 1
		switch {
		case bytes.HasPrefix(raw, []byte(pasteStart)), bytes.HasPrefix(raw, []byte(pasteEnd)):
			f.inPaste, size = bytes.HasPrefix(raw, []byte(pasteStart)), len(pasteStart)
		case b == '\t' && (f.inPaste || unmarkedPaste):
			f.ready = append(f.ready, "    "...)
		case b != '\n' || !f.afterCR:
			f.ready = append(f.ready, b)
		}
		raw, f.afterCR = raw[size:], b == '\r'
	}
}
