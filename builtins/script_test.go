package builtins_test

import (
	"bytes"
	"flag"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"mlr/builtins"
	"mlr/lang"
	rt "mlr/runtime"
)

var record = flag.String("record", "", "an Rscript with which to record each NAME.R's NAME.out again")

// TestScripts holds the output of each script in testdata against the NAME.out beside it. GNU R
// printed that of NAME.R; that of NAME.mlr states mlr's own behaviour. Each runs twice, the second
// time with no fast path, in a scratch folder with a copy of any "files" folder beside it.
func TestScripts(t *testing.T) {
	err := filepath.WalkDir("testdata", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == "files" {
			return fs.SkipDir
		}
		if ext := filepath.Ext(path); ext == ".R" || ext == ".mlr" {
			name := strings.TrimPrefix(filepath.ToSlash(strings.TrimSuffix(path, ext)), "testdata/")
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				checkScript(t, path)
			})
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func checkScript(t *testing.T, path string) {
	t.Helper()
	outPath := strings.TrimSuffix(path, filepath.Ext(path)) + ".out"
	if *record != "" && filepath.Ext(path) == ".R" {
		recordWithR(t, path, outPath)
	}
	source, want := &lang.Source{Name: path, Text: readFile(t, path)}, readFile(t, outPath)
	for _, slow := range []bool{false, true} {
		got := runSource(t, source, rt.Config{Dir: scratchFolder(t, path), NoFastPaths: slow})
		if line, wanted, found := firstDifference(want, got); line > 0 {
			t.Fatalf("%s:%d (fast paths off: %v)\nwant %q\n got %q", outPath, line, slow, wanted, found)
		}
	}
}

// runSource returns the standard output of a program, which must run without an error.
func runSource(t *testing.T, source *lang.Source, config rt.Config) string {
	t.Helper()
	var stdout, stderr bytes.Buffer
	config.Stdin, config.Stdout, config.Stderr, config.Audit = strings.NewReader(""), &stdout, &stderr, true
	in := builtins.NewSession(config)
	for _, err := range []error{in.RunSource(source), in.Close()} {
		if err != nil {
			t.Errorf("%s", in.Describe(err))
		}
	}
	if log := stderr.String(); strings.Contains(log, "audit: ") || strings.Contains(log, "goroutine ") {
		t.Errorf("a builtin broke the rules:\n%s", log)
	}
	return stdout.String()
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func scratchFolder(t *testing.T, script string) string {
	t.Helper()
	dir, files := t.TempDir(), filepath.Join(filepath.Dir(script), "files")
	if _, err := os.Stat(files); err == nil {
		if err := os.CopyFS(filepath.Join(dir, "files"), os.DirFS(files)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func recordWithR(t *testing.T, path, outPath string) {
	t.Helper()
	script, err := filepath.Abs(path)
	if err != nil {
		t.Fatal(err)
	}
	r := exec.CommandContext(t.Context(), *record, script)
	r.Dir, r.Env = scratchFolder(t, path), append(os.Environ(), "LC_ALL=C.UTF-8", "R_ICU_LOCALE=en_US", "TZ=UTC")
	output, err := r.Output()
	if err == nil {
		err = os.WriteFile(outPath, output, 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
}

// firstDifference returns the first line, counted from 1, on which two texts differ, or 0.
func firstDifference(want, got string) (line int, wanted, found string) {
	const end = "<end of output>"
	a, b := append(strings.Split(want, "\n"), end), append(strings.Split(got, "\n"), end)
	for i := range min(len(a), len(b)) {
		if a[i] != b[i] {
			return i + 1, a[i], b[i]
		}
	}
	return 0, "", ""
}
