package builtins_test

import (
	"errors"
	"flag"
	"hash/fnv"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"mlr/builtins"
	"mlr/lang"
	rt "mlr/runtime"
)

var stressCalls = flag.Int("stress", 8, "how many awkward calls to make to each builtin")

var awkward = []string{
	"NULL", "NA", "NaN", "-1", "0", "2", "Inf", "TRUE", `""`, `"a"`, "numeric(0)", "character(0)", "c(1, NA, 3)", "c(b = 2.5, a = 1)", "1:5",
	`c("x", NA)`, "list()", `list(1, "a")`, "factor(c('u', 'v', 'u'))", "matrix(c(2, 1, 1, 3), 2)", "matrix(0, 0, 2)",
	"data.frame(x = c(1, 2, 4), y = c(2, 1, 5))", "y ~ x", "sum", "quote(a)", "1i",
}

// unsafeToStress are the builtins that would wait, end the run or reach outside their folder.
var unsafeToStress = strings.Fields("quit mem.maxVSize Sys.sleep repeat while setwd unlink file.remove file.rename download.file url")

// TestAwkwardArguments calls every builtin with arguments drawn from its record. An R error is a
// fine answer. A hang or a changed argument is not, nor is a Go panic that the user would see.
func TestAwkwardArguments(t *testing.T) {
	for _, home := range []string{"HOME", "USERPROFILE"} { // as text, a formula starts with "~"
		t.Setenv(home, t.TempDir())
	}
	for _, e := range records() {
		if !slices.Contains(unsafeToStress, e.Name) && e.Builtin.Flags&rt.Method == 0 {
			t.Run(e.Package+"/"+e.Name, func(t *testing.T) {
				t.Parallel()
				stress(t, e)
			})
		}
	}
}

func stress(t *testing.T, e rt.Entry) {
	t.Helper()
	var log strings.Builder
	in := builtins.NewSession(rt.Config{Stdin: strings.NewReader(""), Stdout: io.Discard, Stderr: &log, Dir: t.TempDir(), Audit: true})
	defer func() { _ = in.Close() }() // a device opened on nonsense may fail to write
	seed := fnv.New64()
	_, _ = seed.Write([]byte(e.Name))
	random := rand.New(rand.NewPCG(seed.Sum64(), 0))
	for range *stressCalls {
		call := awkwardCall(random, e)
		log.Reset()
		watchdog := time.AfterFunc(20*time.Second, in.Interrupt)
		err := in.RunSource(&lang.Source{Text: call})
		if watchdog.Stop(); errors.Is(err, rt.ErrInterrupted) {
			t.Errorf("%s hangs", call)
		} else if text := log.String(); strings.Contains(text, "audit: ") || strings.Contains(text, "goroutine ") {
			t.Errorf("%s: %v\n%s", call, err, firstFrame(text))
		}
	}
}

func awkwardCall(random *rand.Rand, e rt.Entry) string {
	var args []string
	for i, name := range e.Builtin.FormalNames() {
		switch {
		case name == "..." && i < 2:
			args = append(args, oneOf(random, awkward...))
		case name != "..." && (i == 0 || random.IntN(i+1) < 2-i/3 || random.IntN(12) == 0):
			args = append(args, "`"+name+"` = "+oneOf(random, awkward...))
		}
	}
	return e.Package + "::`" + e.Name + "`(" + strings.Join(args, ", ") + ")"
}

// firstFrame returns the place in mlr where a Go panic arose, or else the whole log.
func firstFrame(log string) string {
	_, after, _ := strings.Cut(log, "\npanic(")
	for line := range strings.Lines(after) {
		if strings.Contains(line, "/builtins/") && strings.Contains(line, ".go:") {
			return strings.TrimSpace(line)
		}
	}
	return log
}
