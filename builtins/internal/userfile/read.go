package userfile

import (
	"archive/zip"
	"bytes"
	"compress/bzip2"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"github.com/ulikunitz/xz"

	rt "mlr/runtime"
	"mlr/runtime/value"
)

// MaxSize is the most bytes that one input may have, after it is unpacked.
const MaxSize = 4 << 30

// R's warnings about a file that it cannot open.
const (
	plainWarning  = "cannot open file '%s': %s"
	packedWarning = "cannot open compressed file '%s', probable reason '%s'"
)

// IsURL reports whether a name is an address on the web.
func IsURL(name string) bool {
	return strings.HasPrefix(name, "http://") || strings.HasPrefix(name, "https://") || strings.HasPrefix(name, "ftp://")
}

// Read returns the content of a file or URL, unpacked if it is compressed by gzip, bzip2 or xz.
func Read(in *rt.Interp, name string) []byte { return unpacked(name, ReadRaw(in, name)) }

// ReadPacked is Read for a file that is usually compressed, which R's warning says.
func ReadPacked(in *rt.Interp, name string) []byte {
	return unpacked(name, fetch(in, name, packedWarning))
}

func unpacked(name string, packed []byte) []byte {
	data, err := Unpack(packed)
	if err != nil {
		panic(value.Errorf("cannot read '%s': %v", name, err))
	}
	return data
}

// ReadRaw returns the bytes of a file or URL as they are.
func ReadRaw(in *rt.Interp, name string) []byte { return fetch(in, name, plainWarning) }

func fetch(in *rt.Interp, name, warning string) []byte {
	if IsURL(name) {
		data, err := download(name, time.Duration(in.Option("timeout").FloatAt(0)*float64(time.Second)))
		if err != nil {
			panic(value.Errorf("cannot open the connection to '%s': %v", name, err).
				WithHint("If you have a copy of the file, give its path instead."))
		}
		return data
	}
	data, err := readFile(in.Path(strings.TrimPrefix(name, "file://")))
	if err != nil {
		panic(cannotOpen(in, warning, name, err))
	}
	return data
}

func readFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // it was only read
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	return ReadAll(file, info.Size())
}

// ReadAll reads up to MaxSize bytes, of which it expects about size.
func ReadAll(r io.Reader, size int64) ([]byte, error) {
	if size <= MaxSize {
		buffer := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
		if n, err := buffer.ReadFrom(io.LimitReader(r, MaxSize+1)); n <= MaxSize {
			return buffer.Bytes(), err
		}
	}
	return nil, fmt.Errorf("it is larger than %d GB", MaxSize>>30)
}

// cannotOpen warns of the reason and returns the error, as R splits them.
func cannotOpen(in *rt.Interp, warning, name string, err error) *value.Fault {
	in.Warn(warning, name, Reason(err))
	if !errors.Is(err, fs.ErrNotExist) {
		return value.Errorf("cannot open the connection")
	}
	beside := filepath.Join(ScriptFolder(in), path.Base(strings.ReplaceAll(name, `\`, "/")))
	if info, err := os.Stat(beside); err == nil && info.Mode().IsRegular() {
		return value.Errorf("cannot open the connection: there is no '%s', but there is '%s'", name, beside).
			WithHint("If that is the file you mean, correct the path.")
	}
	return value.Errorf("cannot open the connection").WithHint("There is no '%s'. The working directory is %s.", name, resolve(in.Path(".")))
}

func download(address string, limit time.Duration) ([]byte, error) {
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	data, err := get(ctx, address)
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, fmt.Errorf("no answer within %v; options(timeout = ) sets the limit", limit)
	}
	if inner, ok := errors.AsType[*url.Error](err); ok {
		err = inner.Err
	}
	return data, err
}

func get(ctx context.Context, address string) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close() //nolint:errcheck // it was only read
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("HTTP status was '%s'", response.Status)
	}
	return ReadAll(response.Body, 0)
}

// Unpack undoes gzip, bzip2 or xz compression, and returns other data as it is.
func Unpack(data []byte) ([]byte, error) {
	var plain io.Reader
	var err error
	switch packed := bytes.NewReader(data); {
	case bytes.HasPrefix(data, []byte("\x1f\x8b")):
		plain, err = gzip.NewReader(packed)
	case bytes.HasPrefix(data, []byte("BZh")) && len(data) > 10 && string(data[4:10]) == "1AY&SY":
		plain = bzip2.NewReader(packed)
	case bytes.HasPrefix(data, []byte("\xfd7zXZ\x00")):
		plain, err = xz.NewReader(packed)
	default:
		return data, nil
	}
	if err == nil {
		data, err = ReadAll(plain, int64(len(data)))
	}
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return nil, errors.New("the file ends early; it may not have been copied or downloaded in full")
	}
	return data, err
}

// Kind is a type of file that its first bytes give away.
type Kind struct {
	Name   string // such as "an Excel workbook"
	Advice string
}

// Identify tells what unpacked data is, or returns the zero Kind.
func Identify(data []byte) Kind {
	head := string(data[:min(len(data), 512)])
	starts := func(prefixes ...string) bool {
		for _, prefix := range prefixes {
			if strings.HasPrefix(head, prefix) {
				return true
			}
		}
		return false
	}
	switch {
	case starts("PK\x03\x04") && bytes.Contains(data, []byte("xl/")), starts("\xd0\xcf\x11\xe0"):
		return Kind{"an Excel workbook", "read it with readxl::read_excel()"}
	case starts("PK\x03\x04"):
		return Kind{"a zip archive", "unpack it with unzip()"}
	case starts("RDX2\n", "RDX3\n", "RDA2\n", "RDA3\n"):
		return Kind{"a saved R workspace", "read it with load()"}
	case starts("X\n\x00\x00\x00", "A\n2\n", "A\n3\n"):
		return Kind{"one saved R object", "read it with readRDS()"}
	case starts("<stata_dta>"):
		return Kind{"a Stata file", "read it with haven::read_dta()"}
	case starts("%PDF-"):
		return Kind{"a PDF document", "it holds no data that mlr can read"}
	}
	if head = strings.ToLower(strings.TrimLeft(head, "\ufeff \t\r\n")); starts("<!doctype html", "<html") {
		return Kind{"a web page", "download the file itself, not the page that shows it"}
	}
	return Kind{}
}

// Mismatch returns the error for a file that is not what a reader wanted, such as "a Stata file".
func Mismatch(name string, data []byte, wanted string) *value.Fault {
	if kind := Identify(data); kind.Name != "" && kind.Name != wanted {
		return value.Errorf("'%s' is %s, not %s: %s", name, kind.Name, wanted, kind.Advice)
	}
	if len(data) == 0 {
		return value.Errorf("'%s' is empty", name)
	}
	return value.Errorf("'%s' is not %s", name, wanted)
}

// Unzip returns one member of the archive with the given name.
func Unzip(archive *zip.Reader, name, member string) []byte {
	var data []byte
	file, err := archive.Open(member)
	if err == nil {
		defer file.Close() //nolint:errcheck // it was only read
		data, err = ReadAll(file, 0)
	}
	if err != nil {
		panic(value.Errorf("cannot read '%s' in '%s': %s", member, name, Reason(err)))
	}
	return data
}
