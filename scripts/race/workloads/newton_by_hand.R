set.seed(9)
X <- cbind(1, matrix(rnorm(500 * 3), 500))
fit <- function(y) {
  beta <- rep(0, ncol(X))
  for (step in 1:6) {
    p <- as.vector(1 / (1 + exp(-X %*% beta)))
    beta <- beta + solve(t(X) %*% (X * p * (1 - p)), t(X) %*% (y - p))
  }
  drop(beta)
}
round(rowMeans(replicate(1500, fit(rbinom(500, 1, plogis(X %*% c(0, 1, -1, 0.5)))))), 4)
