package optimise_test

import (
	"io"
	"strings"
	"testing"

	"mlr/builtins"
	"mlr/lang"
	rt "mlr/runtime"
)

// advice returns all that a program puts on standard error.
func advice(code string) string {
	var stderr strings.Builder
	in := builtins.NewSession(rt.Config{Stdout: io.Discard, Stderr: &stderr})
	if err := in.RunSource(&lang.Source{Name: "lab", Text: "y <- rep(0:1, 1000); " + code}); err != nil {
		stderr.WriteString(in.Describe(err))
	}
	return stderr.String()
}

func TestAdviceAppearsOnlyForTheMistake(t *testing.T) {
	for _, c := range []struct{ want, mistaken, correct string }{
		{
			"was Inf at c(0, 1)",
			"optim(c(0, 1), function(p) -log(prod(dnorm(y, p[1], p[2]))))",
			"optim(c(0, 1), function(p) -sum(dnorm(y, p[1], exp(p[2]), log = TRUE)))",
		},
		{
			"was NaN at 0.381966",
			"optimize(function(p) if (p < 0.4) NaN else (p - 0.7)^2, 0:1)",
			"optimize(function(p) (p - 0.7)^2, 0:1)",
		},
		{
			"runs off to minus infinity",
			"optim(c(0, 1), function(p) sum(dnorm(y, p[1], abs(p[2]), log = TRUE)))",
			"optim(c(0, 1), function(p) sum(dnorm(y, p[1], abs(p[2]), log = TRUE)), control = list(fnscale = -1))",
		},
		{
			"exactly 0 at every point",
			"optimize(function(p) prod(dbinom(y, 1, p)), 0:1, maximum = TRUE)",
			"optimize(function(p) prod(dbinom(y[1:100], 1, p)), 0:1, maximum = TRUE)",
		},
		{
			"stopped at once",
			"optim(c(0, 1), function(p) -prod(dnorm(y[1:100], p[1], p[2])))",
			"optim(c(0, 0), function(p) sum(p^2))",
		},
		{
			"edge of the interval",
			"optimize(function(p) sum(dbinom(y, 1, p, log = TRUE)), 0:1)",
			"optimize(function(p) sum(dbinom(y, 1, p, log = TRUE)), 0:1, maximum = TRUE)",
		},
	} {
		if got := advice(c.mistaken); !strings.Contains(got, c.want) {
			t.Errorf("%s\nshould say %q, and says:\n%s", c.mistaken, c.want, got)
		}
		if got := advice(c.correct); got != "" {
			t.Errorf("%s\nis correct, and draws:\n%s", c.correct, got)
		}
	}
}
