# Every family's d, p and q functions, and the rules that they share.
say <- function(expr) tryCatch(withCallingHandlers(print(expr), warning = function(w) {
  cat("Warning:", conditionMessage(w), "\n"); invokeRestart("muffleWarning")
}), error = function(e) cat("Error:", conditionMessage(e), "\n"))
show <- function(...) cat(sprintf("%.10g", c(...) + 0), "\n")
laws <- list(
  norm = list(1, 2), lnorm = list(0.5, 2), unif = list(-1, 3), exp = list(2), gamma = list(0.3, 2), gamma = list(40.2, scale = 0.1),
  chisq = list(3), t = list(4.4), f = list(3, 12), f = list(3, Inf), beta = list(0.1, 2.5), beta = list(30.3, 4), logis = list(1, 2),
  cauchy = list(1, 2), weibull = list(1.5, 2), binom = list(200, 0.3), pois = list(3.5), geom = list(0.2), nbinom = list(3, 0.4),
  nbinom = list(0.5, mu = 9), hyper = list(30, 70, 20), signrank = list(9), wilcox = list(4, 7))
at <- function(prefix, i, x, ...) do.call(paste0(prefix, names(laws)[i]), c(list(x), laws[[i]], list(...)))
for (i in seq_along(laws)) {
  x <- at("q", i, c(0.003, 0.3, 0.9))
  cat(names(laws)[i], "\n")
  show(x, at("q", i, 0:1), at("q", i, -3, lower.tail = FALSE, log.p = TRUE))
  show(at("d", i, c(x, -Inf, Inf)), at("d", i, x, log = TRUE))
  show(at("p", i, c(x, -Inf, Inf)), at("p", i, x, lower.tail = FALSE, log.p = TRUE))
}
signif(c(dchisq(4, 3, 2), pchisq(4, 3, 2), qchisq(0.9, 3, 2), dt(-1:1, 5, 1), pt(-1:1, 5, 1), qt(c(0.1, 0.9), 5, 1)), 6)
signif(c(df(2, 3, 9, 4), pf(2, 3, 9, 4), qf(0.9, 3, 9, 4), dbeta(0.4, 2, 3, 4), pbeta(0.4, 2, 3, 4), qbeta(0.9, 2, 3, 4)), 6)
c(ptukey(3.5, 3, c(12, 200, Inf)), qtukey(0.95, 4, c(10, 500)))
show(pgamma(1e10 + c(-2e5, 1e5), 1e10), pbeta(0.5 + 1e-7, 1e12, 1e12))
dnorm(matrix(1:4, 2), c(a = 0))
pnorm(1, c(a = 0, b = 1))
dnorm(c(NA, NaN, 1), 0, c(1, 1, NA))
say(dnorm(1:2, 0, c(1, -1)))
say(dnorm("a"))
dnorm(numeric(), 1:2)
say(dpois(c(1, 1.5), 2))
say(dgamma(1, 2, 2, 0.5))
say(dgamma(1, 2, 2, 3))
say(dnbinom(1, 2, 0.5, 1))
say(dnbinom(1, 2))
c(pbeta(0.4, c(0, 0, 1, Inf), c(0, 1, 0, Inf)), qbeta(0.4, c(0, 1, Inf), c(1, 0, Inf)), dbeta(0:1, 0, 0))
dmultinom(c(1, 2, 0), prob = c(1, 3, 0))
say(dmultinom(1:2, 4, 1:2))
c(pbirthday(23), pbirthday(90, coincident = 3), qbirthday(), qbirthday(0.9, coincident = 3), qbirthday(1))
x <- seq(-9, 9, length.out = 3000); k <- 0:2999 %% 200; p <- pnorm(x / 2)
same <- function(f, ...) identical(f(...), mapply(f, ...))
c(same(dnorm, x, 1, 2), same(dnorm, x, 1, 1:2, TRUE), same(dnorm, x, x / 2, 3, TRUE), same(pnorm, x, 1, 2, FALSE), same(plogis, x))
c(same(dpois, k, p, TRUE), same(dpois, k, 3, TRUE), same(dbinom, k %% 2, 1, p, TRUE))
