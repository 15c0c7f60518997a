package builtins_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"mlr/lang"
	rt "mlr/runtime"
)

var formCount = flag.Int("forms", 300, "how many generated functions to run with and without fast paths")

// A function is called often enough with ordinary arguments to be specialised, and in between with
// ones that its forms do not expect.
const formsSetup = `set.seed(1); n <- 8
usual <- list(
  list(a = 0.4, b = 3L, x = runif(n), y = c(0L, 2L, 1L, 5L, 3L, 1L, 0L, 1L)),
  list(a = c(k = 0.7), b = 2, x = setNames(runif(n), letters[1:n]), y = c(1, 0, 0, 1, 1, 0, 0, 1)),
  list(a = 2L, b = TRUE, x = matrix(runif(n), 4), y = runif(n) > 0.5),
  list(a = 0.2, b = 1, x = runif(6000), y = rpois(6000, 2)))
odd <- list(NA, NA_real_, NaN, -1, 0, Inf, 1.5, 2147483647L, c(z = 1), 1:n, c(1:7, NA), c(-1, 0, 1, Inf, NaN, 2, -Inf, 9), numeric(), 1:4,
  matrix(1:n, 2), matrix(1), "a", NULL, list(1), factor(1:n), ts(1:n), setNames(1:n, LETTERS[1:n]), structure(1:n, unit = "m"))
g <- 1.5; M <- matrix(1:16 / 4, n); X <- cbind(one = 1, u = setNames(runif(n), 1:n)); d <- data.frame(u = 1:n / 2)
state <- new.env(); state$v <- 2; p <- c(mu = 1, s = 2)
half <- function(v, by = 2) v / by
steps <- function(k) if (k < 1) 0 else 1 + steps(min(k, 9) - 1)
clip <- function(v, low) { if (v < low) return(low); w <- v * g; if (w > 50) stop("large"); w }
show <- function(f, args) {
  said <- character()
  result <- withCallingHandlers(tryCatch(with(args, f(a, b, x, y)), error = conditionMessage),
    warning = function(w) { if (length(said) < 9) said <<- c(said, conditionMessage(w)); invokeRestart("muffleWarning") })
  if (length(result) > 20 && is.atomic(result)) result <- list(length(result), result[c(1, 600, 5900)], anyNA(result))
  cat(deparse(rapply(list(result), signif, "numeric", how = "replace", digits = 11), nlines = 3), said, "|")
}
try_out <- function(f) {
  args <- usual[[sample(length(usual), 1, prob = c(6, 3, 3, 1))]]
  for (k in 1:24) show(f, if (k > 8 && k %% 2 == 0) replace(args, sample(4, 1), odd[sample(length(odd), 1)]) else args)
  cat(runif(1), "#")
}
`

var formTemplates = []string{
	"(@ + @)", "(@ - @)", "(@ * @)", "(@ / @)", "(@ * @)", "(@^2)", "(@^@)", "(@ %% @)", "(@ %/% @)", "(@ < @)", "(@ == @)", "(@ >= @)", "(@ & @)",
	"(@ | @)", "(!@)", "(-@)", "(a > 0 && @)", "(if (@) @ else @)", "log(@)", "exp(@)", "sqrt(@)", "abs(@)", "lgamma(@)", "floor(@)", "round(@, 1)",
	"sum(@)", "mean(@)", "mean(@, na.rm = TRUE)", "any(@)", "all(@)", "max(@, @)", "min(@)", "length(@)", "pmax(@, @)", "ifelse(@, @, @)",
	"dnorm(@, @, sd = 2, log = T)", "dpois(@, @)", "dpois(y, @, log = TRUE)", "pnorm(@, lower.tail = FALSE)", "pnorm(@, log.p = TRUE)", "plogis(@)",
	"dbinom(y, 5, @)", "dbinom(@, size = 1, prob = a, log = TRUE)", "dgamma(@, 2, scale = @)", "choose(5, @)", "x[@]", "@[b]", "@[[1]]", "x[-1]", "M[b, 2]",
	"M[, @]", "c(@, 1)", "is.na(@)", "as.numeric(@)", "half(@)", "half(by = @, @)", "steps(@)", "clip(@, a)", "rnorm(1, @)", "rpois(1, lambda = @)",
}

func formExpression(random *rand.Rand, depth int) string {
	if depth == 0 || random.IntN(6) == 0 {
		return oneOf(random, "a", "a", "b", "x", "x", "y", "y", "z", "g", "2", "1L", "0", "pi", "x[b]", "p[1]", `p["s"]`, "d$u", "state$v", "(M %*% p)", "(-X %*% p)")
	}
	parts := strings.Split(oneOf(random, formTemplates...), "@")
	text := parts[0]
	for _, part := range parts[1:] {
		text += formExpression(random, depth-1) + part
	}
	return text
}

func TestFastPathsChangeNothing(t *testing.T) {
	random, program := rand.New(rand.NewPCG(3, 4)), formsSetup
	var bodies []string
	for range *formCount {
		body := fmt.Sprintf(oneOf(random, "z <- a; %[2]s", "z <- a; z <- %s; %s", "z <- a; for (i in 1:3) z <- %s; list(z, %s)",
			"z <- x; for (i in 1:5) { w <- %s; x[i] <- a; z <- w }; list(z, %s)"), formExpression(random, 2), formExpression(random, 3))
		bodies, program = append(bodies, body), program+"try_out(function(a, b, x, y) { "+body+" })\n"
	}
	source := &lang.Source{Name: "<forms>", Text: program}
	fast := strings.Split(runSource(t, source, rt.Config{}), "#")
	plain := strings.Split(runSource(t, source, rt.Config{NoFastPaths: true}), "#")
	if len(fast) != len(bodies)+1 || len(plain) != len(fast) {
		t.Fatalf("%d and %d lines for %d functions", len(fast), len(plain), len(bodies))
	}
	for i, body := range bodies {
		got, want := strings.Split(fast[i], "|"), strings.Split(plain[i], "|")
		for call := range min(len(got), len(want)) {
			if got[call] != want[call] {
				t.Errorf("%s\ncall %d gave %s\nand not %s", body, call+1, got[call], want[call])
				break
			}
		}
	}
}
