# Sums whose terms cancel print the rounding of R's 80-bit arithmetic.
set.seed(6)
for (n in c(12, 60, 500)) {
  x <- round(rnorm(n, 50, 10), 1)
  y <- round(2 * x + rnorm(n, 0, 8), 2)
  e <- resid(lm(y ~ x))
  print(c(sum(e), mean(e), sum(x * e), cov(x, e), cor(x, e)))
  print(c(mean(x - mean(x)), mean(scale(y)), colMeans(scale(cbind(x, y))), colSums(cbind(e))))
}
