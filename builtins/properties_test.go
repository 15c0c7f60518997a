package builtins_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"mlr/lang"
	rt "mlr/runtime"
)

func oneOf(random *rand.Rand, choices ...string) string { return choices[random.IntN(len(choices))] }

// expectAllTrue runs a program in which every statement that prints must print TRUE.
func expectAllTrue(t *testing.T, setup string, checks []string) {
	t.Helper()
	program := setup + "\n"
	for _, check := range checks {
		program += "cat(isTRUE({" + check + "}), fill = TRUE)\n"
	}
	lines := strings.Fields(runSource(t, &lang.Source{Name: "<property>", Text: program}, rt.Config{}))
	if len(lines) != len(checks) {
		t.Fatalf("%d answers to %d checks", len(lines), len(checks))
	}
	for i, line := range lines {
		if line != "TRUE" {
			t.Errorf("does not hold: %s", checks[i])
		}
	}
}

func TestNoOperationChangesAValueSeenElsewhere(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var checks []string
	for range 600 {
		start := oneOf(random, "c(a = 1, b = 2, c = 3)", "1:4", "matrix(as.numeric(1:4), 2)", "list(a = c(1, 2), b = list(c = 3:4))",
			"data.frame(a = c(1, 2), b = c('u', 'v'))", "factor(c('u', 'v'))", "letters[1:3]", "as.numeric(1:500)")
		share := oneOf(random, "y <- x", "y <- list(x)[[1]]", "y <- identity(x)", "y <- (function(v) v)(x)", "y <- unname(x)", "y <- x[]",
			"y <- as.vector(x)", "y <- structure(x, k = 1)", "e <- new.env(); e$v <- x; y <- e$v", "y <- lapply(list(x), identity)[[1]]",
			"y <- c(x)", "y <- x[[1]]", "y <- unclass(x)", "y <- as.list(x)", "y <- Reduce(function(a, b) a, list(x, 1))", "y <- do.call(invisible, list(x))")
		var changes []string
		for range 3 {
			changes = append(changes, "try("+oneOf(random, "x[1] <- x[2]", "x[[1]] <- NA", "x$a[1] <- 9", "x$b$c[2] <- 0L", "x[1, 1] <- NA", "names(x)[1] <- 'z'",
				"x[length(x) + 1] <- x[1]", "attr(x, 'k') <- 2", "x <- x + 1", "x <- c(x, 0)", "for (i in 1:4) x <- x * 2 + 1", "x <- -x * 2", "(function(v) v[1] <- NA)(x)", "(function() x[2] <<- NA)()",
				"for (i in 1:4) x[[1]][1] <- i", "x[] <- rev(x)", "levels(x)[1] <- 'w'")+", silent = TRUE)")
		}
		checks = append(checks, fmt.Sprintf("x <- %s; %s; before <- deparse(y); suppressWarnings({%s}); identical(deparse(y), before)", start, share, strings.Join(changes, "; ")))
	}
	expectAllTrue(t, "", checks)
}

// TestDerivativesAgreeWithDifferences tries every rule of derivatives at seeded points.
func TestDerivativesAgreeWithDifferences(t *testing.T) {
	const setup = `set.seed(1); y <- rep_len(c(0.3, 0.6, 0.8), n); k <- rep_len(c(0L, 2L, 3L), n); X <- matrix(runif(2 * n), n)
agrees <- function(f) {
  total <- function(p) sum(f(p[1], p[2], p) * seq_along(f(p[1], p[2], p)))
  at <- runif(2, 0.2, 0.45) + c(0, 0.4); exact <- derivatives(total, at); h <- diag(2) * 1e-5
  slope <- function(g) sapply(1:2, function(j) (g(at + h[, j]) - g(at - h[, j])) / 2e-5)
  isTRUE(all.equal(exact$value, total(at))) && isTRUE(all.equal(exact$gradient, slope(total), tolerance = 1e-6)) &&
    max(abs(exact$hessian - slope(function(p) derivatives(total, p)$gradient))) < 1e-6 * (1 + max(abs(exact$hessian)))
}`
	bodies := strings.Split(`a + b * y; a / b - y / a; a^b + y^a + b^3; (a * 9) %% b; -p * y[1:2]; acosh(1 + a * b); log(a, b + 2); lbeta(a, b) + beta(a, y)
lchoose(5 + a, 2) + choose(4 + b, 2); sum(a, p * b, NA, na.rm = TRUE); mean(p * a); prod(p, 1 + y * a / n); var(y * a + rep_len(p, n)); sd(c(p, 1)); cumsum(y * a) * b
cumprod(1 + y * a / n); diff(c(p, 2)^2); max(p)^2 + min(p, 1); pmin(y, b)^2 + pmax(a, y); (X %*% p)^2; (p %*% t(X))^2; crossprod(X * a, X * b); tcrossprod(p)
rowSums(X * a)^2 + rowMeans(X^b); colSums(X * a) * colMeans(X + b); outer(p, y * a); outer(p, p, "-")^2; solve(matrix(c(a, 1, 2, b), 2), p); det(solve(diag(p) + 0.1))
ifelse(y > 0.5, log(a * (y - 0.5)), b^2); {s <- numeric(3); for (i in 1:3) s[i] <- if (i > 1) s[i - 1] * b else a; s}; sapply(1:2, function(i) list(u = p)$u[i]^i); cbind(a, y * b)^2
dt(y - a, 3 + b); dt(y - a, 3 + b, log = TRUE); dexp(y, a * b); dgamma(y, a, scale = b); dchisq(y * a, 2 + b); dunif(y, -a, 1 + b); dbinom(k, 4, a * b); dgeom(k, a); dpois(k, a * b, log = TRUE)
dnbinom(k, a, b); dnbinom(k, size = a, mu = b); dmultinom(1:2, prob = p); qlogis(a, b); pt(y * a - b, 4); pexp(y, a * b, FALSE); pgamma(y * a, 2, b); pchisq(a * b, 3); pbeta(a * b, 2, 3); ppois(k, a * b); pbinom(k, 5, a * b, log.p = TRUE)
sum(exp(X %*% p) * b - log(a + y)); mean((y * a - mean(y^b))^2); sum(exp(y * a))^2 * b; sum(X[, 1] * (X %*% p) * rev(y^a)); exp(y * a + b)[k > 0] * (y * b)[k > 0]
ifelse(k == 0, y^a, ifelse(k == 2, y^b, 1)); replace(y^a, k == 0, b); (y * a + y^b + y / (a + b) + y * (a * b))[-1]^2; dnorm(y, X %*% p, b); exp(X * a) / rowSums(exp(X * b))
Reduce(function(h, i) sqrt(h * a + b / sum(h) + y), 1:9, y); (function(...) sum(...) * sum(cos(...)))(y * a) / n; sum(y * (a - a))^2 + sum(y * (b - b)^2)
weighted.mean(y^a, y * b + 1); as.numeric(filter(head(y, 20) * a, p / 2, "recursive", init = p)); as.numeric((ts(y) - a)^2 * b); ave(y^a, k, FUN = sum); ave(y^a, k) * b
determinant(diag(p) - 1)$modulus; chol(diag(p) + a * b + diag(2)); backsolve(outer(p, 1:2, "+"), t(X), transpose = TRUE); forwardsolve(outer(p, 1:2, "+"), p)
mahalanobis(X, p, diag(p) + a); mvtnorm::dmvnorm(X, p, diag(p) + a); mvtnorm::dmvnorm(p, sigma = diag(p) + a, log = TRUE)`, "\n")
	var checks []string
	add := func(body string) { checks = append(checks, "agrees(function(a, b, p) "+body+")") }
	for _, line := range bodies {
		for body := range strings.SplitSeq(strings.ReplaceAll(strings.ReplaceAll(line, "(3); for", "(3)\nfor"), "a; s}", "a\ns}"), "; ") {
			add(body)
		}
	}
	for f := range strings.FieldsSeq("exp expm1 log log1p log2 log10 sqrt abs sin cos tan sinh cosh tanh atan atanh asin acos asinh lgamma lfactorial digamma trigamma gamma factorial") {
		add(f + "(a * b * y)")
	}
	for law := range strings.FieldsSeq("norm lnorm logis cauchy weibull gamma beta") {
		add("d" + law + "(y * a, a, b, log = TRUE) + d" + law + "(y, a, b)")
	}
	for law := range strings.FieldsSeq("norm lnorm logis cauchy weibull") {
		add("p" + law + "(y, a, b) + p" + law + "(y, a, b, lower.tail = FALSE, log.p = TRUE)")
	}
	for _, rows := range []string{"3", "1025", "8500"} { // long vectors go a block at a time
		expectAllTrue(t, "n <- "+rows+"\n"+setup, checks)
	}
}
