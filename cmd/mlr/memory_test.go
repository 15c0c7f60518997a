package main

import (
	"os"
	"os/exec"
	"testing"
)

// The limit belongs to the process, so each case has its own.
func TestMemoryLimit(t *testing.T) {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	for name, growth := range map[string]string{
		"one vector":    `x <- numeric(5e7)`,
		"large vectors": `repeat x[[length(x) + 1]] <- numeric(3e6)`,
		"small vectors": `repeat x[[length(x) + 1]] <- seq_len(1000) + 0.5`,
		"doubling":      `x <- 1; repeat x <- c(x, x)`,
		"strings":       `repeat x[[length(x) + 1]] <- strrep("ab", 5000)`,
		"in a builtin":  `x <- lapply(1:1e6, function(i) runif(1e4))`,
	} {
		t.Run(name, func(t *testing.T) {
			process := exec.CommandContext(t.Context(), self, "-e", "invisible(mem.maxVSize(150)); x <- list()",
				"-e", "tryCatch({"+growth+"}, error = conditionMessage)", "-e", "rm(x); length(numeric(5e6))")
			process.Env = append(os.Environ(), asCommand+"=1")
			out, err := process.CombinedOutput()
			if want := "[1] \"vector memory limit of 150.0 Mb reached, see mem.maxVSize()\"\n[1] 5000000\n"; err != nil || string(out) != want {
				t.Errorf("got %v and %q, want %q", err, out, want)
			}
		})
	}
}
