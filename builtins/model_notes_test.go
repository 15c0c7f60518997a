package builtins_test

import (
	"bytes"
	"io"
	"strings"
	"testing"

	"mlr/builtins"
	"mlr/lang"
	rt "mlr/runtime"
)

func TestModelNotes(t *testing.T) {
	const trial = `arm <- gl(2, 20); age <- rep(1:20, 2); `
	for _, test := range []struct{ code, note string }{
		{`lm(dist ~ speed + speed^2, cars)`, "write I(speed^2)"},
		{`lm(dist ~ speed + I(speed^2), cars)`, ""},
		{`lm(mpg ~ (wt + hp)^2, mtcars)`, ""},
		{`lm(dist ~ .^2, cars)`, ""},
		{`x <- 1:12; glm(x > 6 ~ x, binomial)`, "separation: x predicts"},
		{trial + `glm(c(rep(0:1, 10), rep(0, 20)) ~ age + arm, binomial)`, "separation: arm predicts"},
		{trial + `glm(c(rep(0:1, 10), rep(0, 9), 1, rep(0, 10)) ~ age + arm, binomial)`, ""},
		{`glm(Species == "virginica" ~ ., binomial, iris)`, ""},
	} {
		var stderr bytes.Buffer
		in := builtins.NewSession(rt.Config{Stdout: io.Discard, Stderr: &stderr})
		if err := in.RunSource(&lang.Source{Name: "test", Text: test.code}); err != nil {
			t.Fatal(in.Describe(err))
		}
		got := stderr.String()
		if noted := strings.Contains(got, "separation") || strings.Contains(got, "in a formula"); noted != (test.note != "") || !strings.Contains(got, test.note) {
			t.Errorf("%s\nwant a note with %q, got %q", test.code, test.note, got)
		}
	}
}
