# Where a fit overshoots, each step magnifies the rounding of the last.
set.seed(4)
for (n in c(25, 30)) {
  x <- rnorm(n)
  g <- gl(3, 1, n)
  y <- rbinom(n, 1, plogis(x / 3))
  m <- suppressWarnings(glm(y ~ x * g, binomial("cauchit"), weights = sample(5:20, n, TRUE)))
  print(c(coef(m), deviance = deviance(m), steps = m$iter))
}
for (seed in 1:4) {
  set.seed(seed)
  x <- rnorm(600)
  z <- runif(600, 1, 5)
  y <- rgamma(600, 9, 9 / exp(0.3 * x + 0.1 * z))
  try(print(suppressWarnings(glm(y ~ x + z + I(x * z) - 1, quasi("sqrt", "mu^2")))[c("coefficients", "deviance", "iter")]), silent = TRUE)
}
