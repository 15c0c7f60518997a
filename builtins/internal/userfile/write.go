// Package userfile reads and writes the files that a script names. A write replaces a regular
// file only once the new one is whole, and obeys the guard that a failed setwd raises.
package userfile

import (
	"bufio"
	"bytes"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	rt "mlr/runtime"
	"mlr/runtime/value"
)

// Write replaces the named file with data, or raises an R error and leaves it as it was.
func Write(in *rt.Interp, name string, data []byte) {
	w := Create(in, name, false)
	_, _ = w.Write(data) // Close reports a failure
	w.Close()
}

// Writer is a file on its way to replacing or extending the one that a user named.
type Writer struct {
	*bufio.Writer
	in         *rt.Interp
	name, path string
	file       *os.File
	draft      string // where the content is until it is whole; "" when writing in place
}

// Create starts to write the named file, or to append to it. The caller must Close or Discard it.
func Create(in *rt.Interp, name string, appending bool) *Writer {
	w := &Writer{in: in, name: name, path: resolve(in.Path(name))}
	info, err := os.Stat(w.path)
	switch {
	case err == nil && !info.Mode().IsRegular():
		w.file, err = os.OpenFile(w.path, os.O_WRONLY, 0)
	case appending:
		Claim(in, name)
		w.file, err = os.OpenFile(w.path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666) //nolint:gosec // the umask decides, as in R
	default:
		err = w.openDraft(info)
	}
	if err != nil {
		panic(cannotOpen(in, plainWarning, name, err))
	}
	w.Writer = bufio.NewWriter(w.file)
	return w
}

func (w *Writer) openDraft(old fs.FileInfo) (err error) {
	if old != nil {
		probe, err := os.OpenFile(w.path, os.O_WRONLY, 0) // a read-only file stays as it is
		if err != nil {
			return err
		}
		_ = probe.Close()
	}
	w.draft = filepath.Join(filepath.Dir(w.path), ".mlr-"+rand.Text()[:12])
	w.file, err = os.OpenFile(w.draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666) //nolint:gosec // the umask decides, as in R
	if err == nil && old != nil {
		_ = w.file.Chmod(old.Mode().Perm()) // some file systems have no modes
	}
	return err
}

// Publish makes what was written so far visible under the file's name, where the guard allows.
func (w *Writer) Publish() {
	w.check(w.Flush())
	if w.draft != "" && !isProtected(w.in, w.path) {
		w.rename()
	}
}

// Close finishes the file, or raises an R error.
func (w *Writer) Close() {
	w.check(errors.Join(w.Flush(), w.file.Close()))
	switch {
	case w.draft == "":
	case !isProtected(w.in, w.path):
		w.rename()
	default:
		same := sameContent(w.draft, w.path)
		if w.Discard(); !same {
			panic(refusal(w.in, w.name))
		}
	}
}

// Discard gives up the write. It does nothing after Close.
func (w *Writer) Discard() {
	_ = w.file.Close()
	if w.draft != "" {
		_ = os.Remove(w.draft)
		w.draft = ""
	}
}

func (w *Writer) rename() {
	noteIfNew(w.in, w.path)
	w.check(os.Rename(w.draft, w.path))
	w.draft = ""
}

func (w *Writer) check(err error) {
	if err != nil {
		w.Discard()
		panic(value.Errorf("cannot write file '%s': %s", w.name, Reason(err)))
	}
}

func sameContent(a, b string) bool {
	first, errA := os.ReadFile(a)
	second, errB := os.ReadFile(b)
	return errA == nil && errB == nil && bytes.Equal(first, second)
}

// Reason returns the system's words for an error, as C's strerror gives them.
func Reason(err error) string {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	} else if inner, ok := errors.AsType[*os.LinkError](err); ok {
		err = inner.Err
	}
	text := err.Error()
	return strings.ToUpper(text[:1]) + text[1:]
}
