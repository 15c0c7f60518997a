# The packages boot, stats4, mvtnorm and numDeriv.
say <- function(expr) tryCatch(withCallingHandlers(print(expr), warning = function(w) {
  cat("Warning:", conditionMessage(w), "\n"); invokeRestart("muffleWarning")
}), error = function(e) cat("Error:", conditionMessage(e), "\n"))
library(boot); library(stats4); library(mvtnorm); library(numDeriv)
set.seed(1); x <- rexp(15)
b <- boot(x, function(d, i) c(mean(d[i]), var(d[i]) / 15), 199); b
ci <- boot.ci(b); ci
unclass(ci)
boot.ci(b, index = 1:2, type = "norm")
boot.ci(b, var.t0 = 0.5, type = "norm")
say(boot.ci(b, type = "bca", h = log))
boot.ci(b, type = c("basic", "stud"), h = log, hinv = exp, hdot = function(t) 1 / t)
say(boot.ci(b, type = c("basic", "perc", "bca"), index = 2))
b <- boot(x, function(d, i) mean(d[i]) * 100, 99, strata = rep(1:3, 5)); b
say(boot.ci(b))
boot.ci(boot(x, function(d, i) mean(d[i]) * 1e5, 99), type = c("norm", "perc"))
boot.ci(boot(x, function(d, i) mean(d[i]) * -20, 99), type = c("norm", "perc"))
boot.ci(boot(x, function(d, i) c(a = mean(d[i]) * 1e-3), 99), type = c("norm", "perc"))
boot.ci(boot(x, function(d, i) c(a = mean(d[i])), 99), type = c("norm", "perc"))[-3]
boot.ci(boot(x, function(d, i) 1, 9))
boot(x, mean, 9, sim = "parametric", ran.gen = function(d, p) rexp(15))
boot(x, function(d, i) d[i][1], 9, sim = "permutation")
boot(x, function(d, w) sum(d * w), 9, stype = "w")$t
boot.array(boot(1:4, function(d, f) sum(d * f), 3, stype = "f"))
set.seed(3); cv.glm(cars, glm(dist ~ speed, data = cars), K = 7)[1:3]
cv.glm(mtcars, glm(am ~ wt, binomial, mtcars), function(r, pi = 0) mean(abs(r - pi) > 0.5), K = 4)$delta
inv.logit(logit(0.3))
nll <- function(mu = 1, s = 1) -sum(dnorm(x, mu, s, log = TRUE))
m <- mle(nll, method = "L-BFGS-B", lower = c(-Inf, 0.1), nobs = 15L); m
summary(m)
c(logLik(m), AIC(m), BIC(m), nobs(m))
confint(m)
confint(m, "s", level = 0.9)
vcov(m)
m@coef
coef(summary(m))
m <- mle(nll, start = list(mu = 0), fixed = list(s = 2)); m
coef(m)
confint(m)
mle(function(b = c(0, 0)) sum((x - b[1] - b[2] * 1:15)^2))
mle(function(a, b) (a - 1)^2 + (b - 2)^2, start = c(0, 0))@min < 1e-10
S <- matrix(c(1, 0.5, 0.2, 0.5, 4, -1, 0.2, -1, 2), 3)
set.seed(2); rmvnorm(2, c(a = 1, b = 2, c = 3), S)
rmvnorm(2, sigma = S, method = "chol")
rmvnorm(2, sigma = S, method = "svd", pre0.9_9994 = TRUE)
rmvnorm(1, 1:2)
say(rmvnorm(1, 1:2, S))
dmvnorm(1:3, sigma = S)
dmvnorm(rbind(a = 1:3, b = 0), 3:1, S, log = TRUE)
dmvnorm(c(1, 1), sigma = matrix(1, 2, 2))
grad(function(p) sum(exp(p) * 1:2), c(a = 0, b = 2))
grad(sin, 1:3)
grad(sin, 1, method = "simple")
jacobian(function(p, k) c(sum(p), k * prod(p), p[1]^3), c(1, 2), k = 2)
hessian(function(p) nll(p[1], p[2]), c(0.8, 1.3))
