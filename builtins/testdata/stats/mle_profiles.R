# Profiles of mle fits: more points on a steep side, and none beyond a bound.
library(stats4)
for (n in c(2, 5, 8, 40)) {
  set.seed(n)
  x <- rnorm(n)
  fit <- suppressWarnings(mle(function(s = 1) -sum(dnorm(x, 0, s, TRUE)), lower = 0.2))
  print(confint(fit), digits = 5)
  print(head(profile(fit)@profile$s), digits = 4)
}
fit <- mle(function(a = 0.1, b = 1) a^2 / 2 + 10 * a^4 + (b - a)^2)
p <- profile(fit, alpha = 0.02)
sapply(p@profile, nrow)
round(confint(p, "a", level = 0.9), 4)
nrow(profile(mle(function(a = 0.1) a^2 / 2, lower = -1.2, upper = 1.7))@profile$a)
# Starting values from another fit bring their names.
line <- coef(lm(dist ~ speed, cars))
named <- stats4::mle(function(a, b) -sum(dnorm(cars$dist, a + b * cars$speed, 15, log = TRUE)), list(a = line[1], b = line[2]))
signif(stats4::summary(named)@coef, 4)
names(stats4::coef(named))
class(named)
isS4(named)
