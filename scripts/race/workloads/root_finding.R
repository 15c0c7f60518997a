bisect <- function(f, low, high, tol = 1e-10) {
  while (high - low > tol) {
    middle <- (low + high) / 2
    if (sign(f(middle)) == sign(f(low))) low <- middle else high <- middle
  }
  middle
}
targets <- seq(0.1, 5, length.out = 10000)
round(sum(sapply(targets, function(a) bisect(function(x) x * exp(x) - a, 0, 3))), 4)
round(sum(sapply(targets, function(a) uniroot(function(x) x * exp(x) - a, c(0, 3))$root)), 2)
round(sum(sapply(targets, function(a) integrate(function(x) exp(-a * x^2), 0, 2)$value)), 3)
