package builtins_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"mlr/lang"
	rt "mlr/runtime"
)

var formCount = flag.Int("forms", 250, "how many generated functions to run with and without fast paths")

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
g <- 1.5; words <- c("a", "b", NA); M <- matrix(1:16 / 4, n); X <- cbind(one = 1, u = setNames(runif(n), 1:n)); d <- data.frame(u = 1:n / 2)
series <- ts(n:1 / 2); counts <- table(c(1:3, 1:3), c(1, 1, 2, 2, 3, 3))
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
	"dbinom(y, 5, @)", `(words[@] == "b")`, `(words[b] != @)`, `(toupper(a) == words[1])`, "dbinom(@, size = 1, prob = a, log = TRUE)", "dgamma(@, 2, scale = @)", "choose(5, @)", "x[@]", "@[b]", "@[[1]]", "x[-1]", "M[b, 2]",
	"M[, @]", "@[-n]", "y[-@]", "(x[2:n] - @[1:7])", "x[@:@]", "sum(y[1:@])", "X[, b]", "x[@ > a]", "series[@]", "counts[b, @]",
	"t(@)", "rev(@)", "diff(@)", "(t(M) %*% @)", "drop(@)", "cumsum(@)", "sd(@)", "which(@)", "rep(@, 2)",
	"c(@, 1)", "rev(@)", "cumsum(@)", "is.null(@)", "var(@)", "is.na(@)", "as.numeric(@)", "as.integer(@)", "as.vector(@)", "as.logical(@)", "(@ %in% y)", "half(@)", "half(by = @, @)", "steps(@)", "clip(@, a)", "rnorm(1, @)", "rpois(1, lambda = @)",
}

var formLeaves = strings.Fields(`a a b x x y y z g 2 1L 0 pi x[b] p[1] p["s"] d$u state$v (M%*%p) (-X%*%p)`)

// generator makes code by filling each @ of a template with more.
type generator struct {
	random            *rand.Rand
	templates, leaves []string
}

func (g generator) make(depth int) string {
	if depth == 0 || g.random.IntN(6) == 0 {
		return oneOf(g.random, g.leaves...)
	}
	return g.fill(oneOf(g.random, g.templates...), depth-1)
}

func (g generator) fill(template string, depth int) string {
	parts := strings.Split(template, "@")
	text := parts[0]
	for _, part := range parts[1:] {
		text += g.make(depth) + part
	}
	return text
}

func TestFormsChangeNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	expressions := generator{random, formTemplates, formLeaves}
	expectSameWithoutFastPaths(t, formsSetup, func() string {
		return fmt.Sprintf(oneOf(random, "z <- a; %[2]s", "z <- a; z <- %s; %s", "z <- a; for (i in 1:3) z <- %s; list(z, %s)",
			"z <- x; for (i in 1:5) { w <- %s; x[i] <- a; z <- w }; list(z, %s)"), expressions.make(2), expressions.make(3))
	})
}

// The loops run in the global environment or in a function, and seen sees the global one.
const loopsSetup = `set.seed(2); M <- matrix(runif(4000), 1000); d <- list(v = rnorm(1000)); seen <- function(k) k + w
try_out <- function(f) {
  for (k in 1:6) {
    n <- sample(c(40, 1000), 1, prob = c(5, 1)); a <- if (k == 5) c(rate = 0.5) else runif(1); b <- 2L
    x <- runif(n, -0.02, 1); y <- rpois(n, 1); s <- w <- u <- 0; out <- numeric(n - (k == 6)); flags <- logical(n); C <- diag(3)
    if (k == 4) x[30] <- NA
    copy <- if (k == 3) out
    state <- list(n = n, a = a, b = b, x = x, y = y, s = s, w = w, u = u, out = out, flags = flags, C = C)
    list2env(state, globalenv())
    run <- if (k %% 2 == 0) function() eval(body(f), globalenv()) else function() do.call(f, state)
    said <- 0
    result <- withCallingHandlers(tryCatch(run(), error = conditionMessage), warning = function(w) { said <<- said + 1; invokeRestart("muffleWarning") })
    if (k %% 2 == 0) result <- list(result, s, w, u, sum(out)) # even after an error
    cat(deparse(result, control = c("all", "digits17")), said, sum(copy), "|")
  }
  cat("#")
}
`

func TestBatchesChangeNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	expressions := generator{random,
		[]string{"(@ + @)", "(@ - @)", "(@ * @)", "(@ / @)", "(@^2)", "(@ %% 3)", "(@ < @)", "(x[i] > 0.3 && @)", "(y[i] == 0 || @)", "(if (@) @ else @)", "ifelse(@, @, 1)",
			"log(@)", "exp(@)", "abs(@)", "max(@, @)", "dnorm(@, a)", "dpois(@, 2)", "pnorm(@, @)", "(if (x[i] > 0.9) qexp(@) else @)", "x[@]", "sum(@)", "length(@)", "-@"},
		strings.Fields("i i x[i] x[i] x[i] y[i] y[i] x[i-1] x[[n+1-i]] x[[i+1]] M[i,b] M[b,i%%4+1] d$v[i] a a b 1 0.5 n mean(x) w w u s out[i] seen(1)")}
	statements := generator{random, []string{"if ($) @", "if ($) @ else @", "{ @; @ }"},
		[]string{"w <- $", "u <- $", "s <- s + $", "s <- s + $ - $", "s <- $ * s", "u <- u / $", "out[i] <- $", "out[i] <- out[i] + $", "flags[i] <- $ > 0",
			"out[y[i] + 1] <- out[y[i] + 1] + $", "C[b, 1] <- C[b, 1] + $", "y[i] <- $"}}
	expectSameWithoutFastPaths(t, loopsSetup, func() string {
		body := "{ " + oneOf(random, "w <- x[i]; ", "") + statements.make(random.IntN(3)) + " }"
		for body = strings.ReplaceAll(body, "$", "~"); strings.Contains(body, "~"); {
			body = strings.Replace(body, "~", expressions.make(random.IntN(3)), 1)
		}
		return fmt.Sprintf("for (i in %s) %s; list(i, s, w, u, sum(out), out[c(2, 33)], sum(flags), C[2], sum(y))", oneOf(random, "2:n", "n:2", "seq_along(x)", "seq_len(n - 1)", "(2:n) * 1"), body)
	})
}

// Vectors pass between variables, lists, environments and closures, while they are recycled, grown,
// remembered and changed in place.
const sharingSetup = `z <- sin(1:40); M <- cbind(z, cos(z), deparse.level = 0)
same <- function(v) v
twice <- function(v) { r <- v * 2; r }
spoil <- function(v) { v[2] <- 7; v }
later <- function(v) function() v
total <- function(v, k = 1) { t <- sum(v * v) * k; if (t > 900) return(1); t / 900 }
try_out <- function(f) {
  for (k in 1:2) cat(tryCatch(sprintf("%.12g", f(z + k, 1:40, cos(z), z * 3)), error = conditionMessage), "|")
  cat(sum(z), sum(M), "#")
}
`

func TestAliasesChangeNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	vectors := generator{random,
		[]string{"sin(@ + @)", "(@ * 0.5)", "(@ - i)", "cos(@ * @)", "exp(-abs(@))", "same(@)", "twice(@)", "spoil(@)", "drop(@)", "as.numeric(@)", "rev(@)", "c(@)",
			"(@ * total(@))", "(@ - mean(@))", "(@ + @[2])", "(x <- @)", "(@ + { y <- @; 1 })", "ifelse(@ > 0, @, @)", "list(@)[[1]]", "local(@)", "(if (i %% 3) @ else @)",
			"@[1:40]", "@[z < 2]", "@[{ x <- @; 1:40 }]", "pmax(@, @)", "pmin(@)", "head(@, 40)", "sort(@)", "cbind(@, @)[, 2]", "t(t(@))[, 1]", "as.matrix(@)[, 1]",
			"c(@, x <- @)[1:40]", "(drop(@) + (y <- @))", "append(@, NULL)", "rep(@, 1)", "unique(list(@))[[1]]", "(@ + length(@))", "sapply(list(@), drop)[, 1]"},
		strings.Fields(`a b x x y y z M[,1] M[,i%%2+1] l$v l[[2]] e$v e$x get("y") g() w[1:40]`)}
	statements := []string{"x <- @", "x <- @", "y <- @", "a <- @", "x[i] <- i", "y[2] <- total(@)", "a[i] <- x[i]", "b[i] <- 0L", "l$v <- @", "l$v[i] <- 1", "l[[2]] <- @",
		"e$v <- @", "e$v[i] <- 2", "e$x[{ x <- @; 3 }] <- 4", "g <- later(@)", "g <- later(@); g()", "w <- c(w, i)", "w <- c(w, @)", "w <- @", "w[41] <- 1", "w[length(w) + 1] <- i", "l[[2]][i] <- 0", "l$k <- i", "x[1:40] <- @", "x <- drop(x)",
		"M[, 2] <- @",
		"kept[[i]] <- @", "kept <- c(kept, list(w))", "s <- s + sum(@)", "for (j in 1:40) y[j] <- x[j] / 2", "for (u in @) x[1] <- u", `assign("y", @)`, "(function() x <<- @)()"}
	expectSameWithoutFastPaths(t, sharingSetup, func() string {
		body := ""
		for range 6 {
			body += vectors.fill(oneOf(random, statements...), 2) + "; "
		}
		return "l <- list(v = x, y); e <- environment(); e$v <- y; w <- x + 1; g <- later(z); kept <- list(); s <- 0; " +
			"for (i in 1:12) { " + body + "}; sapply(list(a, b, x, y, w, l, e$v, g(), M, kept, s), function(v) sum(unlist(v) * seq_along(unlist(v))))"
	})
}

// A form that always gives up prints nothing wrong, but it shows in the vectors that are made.
func TestFormsMakeNoVectors(t *testing.T) {
	const length, runs = 5000, 200
	for _, expr := range []string{"sum(x * y + 1)", "mean((x - mean(x))^2)", "any(x + y > 2)", "sum(dnorm(d$y, X %*% b, log = TRUE))",
		"sum(ifelse(x > 0.5, pnorm(y), 1 - y))", "sum(lgamma(y + i))", "z <- x * i + y"} {
		program := fmt.Sprintf("x <- runif(%d); y <- rev(x); X <- cbind(x, y); b <- c(1, 2); d <- list(y = y); for (i in 1:%d) { %s; NULL }", length, runs, expr)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		runSource(t, &lang.Source{Name: "<forms>", Text: program}, rt.Config{})
		runtime.ReadMemStats(&after)
		if vectors := (after.TotalAlloc - before.TotalAlloc) / (8 * length); vectors > runs/2 {
			t.Errorf("%s made about %d vectors in %d runs", expr, vectors, runs)
		}
	}
}

// expectSameWithoutFastPaths gives generated functions to the try_out of a setup, which prints | after
// each call and # at the end.
func expectSameWithoutFastPaths(t *testing.T, program string, generate func() string) {
	t.Helper()
	bodies := make([]string, *formCount)
	for i := range bodies {
		bodies[i] = generate()
		program += "try_out(function(a, b, x, y, n = 8, s, w, u, out, flags, C) { " + bodies[i] + " })\n"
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
