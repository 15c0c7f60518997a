package builtins_test

import (
	"flag"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"mlr/builtins"
	"mlr/builtins/utils/help"
	"mlr/lang"
	rt "mlr/runtime"
)

var update = flag.Bool("update", false, "write the function reference again")

func quietSession() *rt.Interp {
	return builtins.NewSession(rt.Config{Stdin: strings.NewReader(""), Stdout: io.Discard, Stderr: io.Discard})
}

// records returns every builtin under its main name.
func records() []rt.Entry {
	return slices.DeleteFunc(slices.Collect(rt.Entries(quietSession().Modules())), func(e rt.Entry) bool {
		return e.Builtin == nil || e.Name != e.Builtin.Name
	})
}

func TestEveryNameIsDefinedOnce(t *testing.T) {
	seen := map[string]bool{}
	for e := range rt.Entries(quietSession().Modules()) {
		key := e.Package + "::" + e.Name
		if slices.Contains(rt.DefaultPackages, e.Package) {
			key = e.Name
		}
		if seen[key] {
			t.Errorf("%s is defined twice", key)
		}
		seen[key] = true
	}
}

func TestRecordsAreWhole(t *testing.T) {
	for _, e := range records() {
		b := e.Builtin
		if b.Help == "" || b.Example == "" && b.Flags&rt.Method == 0 {
			t.Errorf("%s::%s needs help and an example", e.Package, e.Name)
		}
		if _, err := lang.Parse(&lang.Source{Text: "function(" + b.Formals + ") NULL"}); err != nil {
			t.Errorf("%s::%s: the formals are not R: %v", e.Package, e.Name, err)
		}
		for name := range strings.FieldsSeq(b.Unsupported) {
			if !slices.Contains(b.FormalNames(), name) {
				t.Errorf("%s::%s has no formal %s", e.Package, e.Name, name)
			}
		}
	}
}

func TestExamples(t *testing.T) {
	for _, e := range records() {
		if e.Builtin.Example != "" {
			t.Run(e.Package+"/"+e.Name, func(t *testing.T) {
				t.Parallel()
				source := &lang.Source{Name: "<example>", Text: "library(" + e.Package + ")\n" + e.Builtin.Example}
				runSource(t, source, rt.Config{Dir: t.TempDir()})
			})
		}
	}
}

func TestEveryDatumLoads(t *testing.T) {
	in := quietSession()
	for e := range rt.Entries(in.Modules()) {
		if e.Datum != nil {
			if err := in.Guard(func() { in.Provided(e.Package + "::" + e.Name) }); err != nil || e.Datum.Help == "" {
				t.Errorf("%s::%s: %v, help %q", e.Package, e.Name, err, e.Datum.Help)
			}
		}
	}
}

func TestReference(t *testing.T) {
	const path = "../docs/reference.md"
	want := help.Reference(quietSession())
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if readFile(t, path) != want {
		t.Errorf("%s is out of date: go test ./builtins -run Reference -update", path)
	}
}

const formalsPath = "testdata/formals.tsv"

// formalsScript prints the formals of each package::name on its standard input, or of its default
// method if it is a generic.
const formalsScript = `for (key in readLines("stdin")) {
  parts <- regmatches(key, regexpr("::", key), invert = TRUE)[[1]]
  if (!requireNamespace(parts[1], quietly = TRUE)) next
  find <- function(name) get0(name, asNamespace(parts[1]), mode = "function", inherits = FALSE)
  for (f in list(find(parts[2]), find(paste0(parts[2], ".default"))))
    if (is.function(f) && !is.primitive(f)) cat(key, names(formals(f)), sep = "\t", fill = 1e4)
}`

func recordFormals(t *testing.T) {
	t.Helper()
	var keys []string
	for _, e := range records() {
		keys = append(keys, e.Package+"::"+e.Name)
	}
	script := t.TempDir() + "/formals.R"
	err := os.WriteFile(script, []byte(formalsScript), 0o644)
	r := exec.CommandContext(t.Context(), *record, script)
	r.Stdin = strings.NewReader(strings.Join(slices.Sorted(slices.Values(keys)), "\n") + "\n")
	output, runErr := r.Output()
	if err != nil || runErr != nil || os.WriteFile(formalsPath, output, 0o644) != nil {
		t.Fatal(err, runErr)
	}
}

// TestFormals holds each builtin's formals against R's. A call that R accepts must mean the same
// in mlr, so the arguments that can go by position must be R's, in R's order. mlr may stop early,
// or go on with those that R passes on through its dots.
func TestFormals(t *testing.T) {
	if *record != "" {
		recordFormals(t)
	}
	recorded := map[string][][]string{}
	for line := range strings.Lines(readFile(t, formalsPath)) {
		fields := strings.Split(strings.TrimRight(line, "\t\n"), "\t")
		recorded[fields[0]] = append(recorded[fields[0]], fields[1:])
	}
	for _, e := range records() {
		versions, own := recorded[e.Package+"::"+e.Name], e.Builtin.FormalNames()
		if versions != nil && !slices.ContainsFunc(versions, func(theirs []string) bool { return samePositions(own, theirs) }) {
			t.Errorf("%s::%s has (%s), and R has %v", e.Package, e.Name, strings.Join(own, " "), versions)
		}
	}
}

func samePositions(own, theirs []string) bool {
	for i := range min(len(own), len(theirs)) {
		if own[i] == "..." || theirs[i] == "..." {
			return true
		} else if own[i] != theirs[i] {
			return false
		}
	}
	return true
}
