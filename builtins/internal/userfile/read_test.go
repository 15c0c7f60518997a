package userfile_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"mlr/builtins/internal/userfile"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

func TestReadURL(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/data.csv":
			_, _ = io.WriteString(w, "a,b\n")
		case "/silent":
			<-r.Context().Done()
		default:
			http.NotFound(w, r)
		}
	}))
	defer server.Close()
	for _, test := range []struct {
		path, want string
		timeout    float64
	}{{"/data.csv", "a,b\n", 60}, {"/gone", "404 Not Found", 60}, {"/silent", "no answer within", 0.01}} {
		in := rt.New(rt.Config{Stdout: io.Discard, Stderr: io.Discard}, nil)
		in.SetOption("timeout", value.Float(test.timeout))
		var got string
		if err := in.Guard(func() { got = string(userfile.Read(in, server.URL+test.path)) }); err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, test.want) {
			t.Errorf("%s gave %q, want %q", test.path, got, test.want)
		}
	}
}
