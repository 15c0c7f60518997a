package graphics_test

import (
	"bytes"
	"encoding/xml"
	"flag"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"mlr/builtins"
	"mlr/builtins/graphics/devices"
	"mlr/lang"
	rt "mlr/runtime"
)

var update = flag.Bool("update", false, "write the display lists again; look at the pictures first")

func newSession(t *testing.T) (*rt.Interp, func(code string)) {
	t.Helper()
	var log strings.Builder
	in := builtins.NewSession(rt.Config{Stdout: io.Discard, Stderr: &log, Dir: t.TempDir(), Audit: true})
	return in, func(code string) {
		t.Helper()
		if err := in.RunSource(&lang.Source{Text: code}); err != nil || strings.Contains(log.String(), "audit: ") {
			t.Fatalf("%v\n%s", err, &log)
		}
	}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// TestDisplayLists holds what each script in testdata draws against the outline beside it.
func TestDisplayLists(t *testing.T) {
	for _, script := range must(filepath.Glob("testdata/*.R")) {
		t.Run(filepath.Base(script), func(t *testing.T) {
			t.Parallel()
			in, run := newSession(t)
			devices.Capture(in, 7, 7)
			run(string(must(os.ReadFile(script))))
			var got strings.Builder
			for _, page := range devices.TakePages(in) {
				got.WriteString(page.Outline())
				if err := xml.Unmarshal(page.SVG(), &struct{}{}); err != nil {
					t.Error(err)
				}
				if size := must(png.DecodeConfig(bytes.NewReader(page.PNG(20)))); size.Width != 140 {
					t.Errorf("the PNG is %d wide", size.Width)
				}
			}
			compareOutlines(t, strings.TrimSuffix(script, ".R")+".txt", got.String())
		})
	}
}

func compareOutlines(t *testing.T, path, got string) {
	t.Helper()
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, found := strings.Split(string(must(os.ReadFile(path)))+"<end>", "\n"), strings.Split(got+"<end>", "\n")
	for i := range min(len(want), len(found)) {
		if want[i] != found[i] {
			t.Fatalf("%s:%d\nwant %s\n got %s", path, i+1, want[i], found[i])
		}
	}
}

func TestTakePagesReportsUpdates(t *testing.T) {
	in, run := newSession(t)
	devices.Capture(in, 5, 4)
	for _, step := range []struct {
		code    string
		updates []bool
	}{
		{"plot(1); plot(2)", []bool{false, false}},
		{"par(lwd = 2)", nil},
		{"abline(h = 2); plot(3)", []bool{true, false}},
		{"pdf(NULL); plot(4); dev.off()", nil},
	} {
		run(step.code)
		var got []bool
		for _, page := range devices.TakePages(in) {
			got = append(got, page.IsUpdate)
		}
		if !slices.Equal(got, step.updates) {
			t.Errorf("%s: updates are %v, want %v", step.code, got, step.updates)
		}
	}
	if err := in.Close(); err != nil || len(must(os.ReadDir(in.Dir))) > 0 {
		t.Errorf("a captured session left files, or failed: %v", err)
	}
}

func TestDefaultDeviceKeepsEveryPage(t *testing.T) {
	const code = "plot(1); dev.off(); plot(2); x11(); plot(3)"
	in, run := newSession(t)
	if run(code); in.Close() != nil || !bytes.Contains(must(os.ReadFile(in.Path("Rplots.pdf"))), []byte("/Count 3")) {
		t.Error("Rplots.pdf does not have three pages")
	}
	in, run = newSession(t)
	devices.SaveTo(in, "figures")
	if run(code); in.Close() != nil || len(must(filepath.Glob(in.Path("figures/plot00[1-3].png")))) != 3 {
		t.Error("the folder does not have three pictures")
	}
}
