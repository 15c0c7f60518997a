set.seed(6)
n <- 50000; x <- rnorm(n); life <- rweibull(n, 1.5, exp(1 + 0.4 * x)); seen <- life < 4; time <- pmin(life, 4)
minus_ll <- function(p) {
  shape <- exp(p[1]); scale <- exp(p[2] + p[3] * x)
  -sum(seen * (log(shape / scale) + (shape - 1) * log(time / scale)) - (time / scale)^shape)
}
round(optim(c(0, 0, 0), minus_ll)$par, 3)
