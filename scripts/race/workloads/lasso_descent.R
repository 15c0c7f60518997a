set.seed(25)
X <- scale(matrix(rnorm(200 * 50), 200)); residual <- X[, 1] - 2 * X[, 2] + rnorm(200); beta <- numeric(50)
shrink <- function(z, by) sign(z) * max(abs(z) - by, 0)
for (penalty in seq(1, 0.01, length.out = 60)) for (pass in 1:40) for (j in 1:50) {
  old <- beta[j]
  beta[j] <- shrink(mean(X[, j] * residual) + old, penalty)
  residual <- residual - X[, j] * (beta[j] - old)
}
round(beta[1:3], 4)
