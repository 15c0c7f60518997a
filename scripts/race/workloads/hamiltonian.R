set.seed(24)
precision <- solve(matrix(c(1, 0.8, 0.8, 1), 2))
energy <- function(q) 0.5 * drop(t(q) %*% precision %*% q)
slope <- function(q) as.vector(precision %*% q)
q <- c(0, 0); draws <- matrix(0, 15000, 2)
for (i in 1:nrow(draws)) {
  p <- rnorm(2); next_q <- q; next_p <- p - 0.1 * slope(q)
  for (leap in 1:20) {
    next_q <- next_q + 0.2 * next_p
    next_p <- next_p - (if (leap < 20) 0.2 else 0.1) * slope(next_q)
  }
  if (runif(1) < exp(energy(q) - energy(next_q) + sum(p^2) / 2 - sum(next_p^2) / 2)) q <- next_q
  draws[i, ] <- q
}
round(cor(draws)[2], 4)
