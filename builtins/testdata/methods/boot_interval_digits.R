# The decimals of an interval follow the size of the estimate, not of the limits.
library(boot)
set.seed(1)
b <- boot(rnorm(50), function(d, i) mean(d[i]), 200)
for (size in c(0, 0.9, 1, 1.5, -10, 15, 1000, 1e5)) {
  k <- b
  k$t0 <- size
  k$t <- size + 30 * b$t
  writeLines(grep("^95", capture.output(boot.ci(k, type = c("norm", "perc"))), value = TRUE))
}
