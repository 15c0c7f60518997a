# A long vector takes other code than one number does, and must give the same bits.
set.seed(3)
x <- c(rexp(40) * 3, runif(40), 0:30, 200, 0, 1, -1, -2.5, 1e-300, 1e-320, 800, 1e300, Inf, -Inf, NA, NaN)
each <- function(f, ...) identical(suppressWarnings(f(x, ...)), suppressWarnings(mapply(f, x, ...)))
varying <- rep_len(c(0.3, 2, 7.5), length(x))
for (a in c(-1, 0, 1e-5, 0.4, 1, 2, 3.7, 95, 400)) for (log in c(FALSE, TRUE)) cat(a, log, all(
  each(dgamma, a, 1.3, log = log), each(dgamma, 2, scale = a, log = log), each(dchisq, a, log = log),
  each(dbeta, a, 2, log = log), each(dbeta, 3, a, log = log), each(dbeta, a, a, log = log),
  each(dgamma, a * varying, 2, log = log), each(dgamma, 3, a * varying, log = log), each(dbeta, varying, a, log = log), each(dchisq, a * varying, log = log),
  each(dweibull, a, 2, log = log), each(dweibull, 1.5, a * varying, log = log),
  each(pweibull, a, varying, lower.tail = FALSE, log.p = log), each(pweibull, 2, a, lower.tail = FALSE, log.p = log),
  each(dpois, a, log = log), each(dpois, a * varying, log = log), each(ppois, a, log.p = log),
  each(dbinom, 25, a, log = log), each(pbinom, 25, a), each(dnbinom, a, mu = 3, log = log), each(dgeom, a, log = log),
  each(dbinom, 25, a * varying / 8, log = log), each(dbinom, 1, a * varying, log = log), each(dbinom, varying * 10, 0.3), each(dlnorm, 1, a, log = log),
  each(qnorm, varying, a, log.p = log), each(qlogis, log.p = log)), "\n")

# Products of powers keep their digits.
print(c(dgamma(c(0.01, 3, 600), 3.7, 1.1), dbeta(c(1e-8, 0.4, 0.999), 2.5, 40), dpois(c(0, 7, 22), 13.2)), digits = 12)

# The last bit decides how a table rounds these.
for (p in c(0.05, 0.25, 0.35, 0.5)) print(round(dbinom(1:2, 3, p), 5))
print(round(dbinom(1:4, 5, 0.5), 3))
