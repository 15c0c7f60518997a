set.seed(26)
n <- 20000; x <- rnorm(n); y <- findInterval(x + rnorm(n), c(-1, 0, 1)) + 1
minus_ll <- function(p) {
  cuts <- c(-Inf, cumsum(c(p[2], exp(p[3:4]))), Inf)
  -sum(log(pnorm(cuts[y + 1] - p[1] * x) - pnorm(cuts[y] - p[1] * x)))
}
round(optim(c(0, -1, 0, 0), minus_ll)$par, 2)
