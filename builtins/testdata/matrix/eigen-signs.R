# Rounding decides the signs of eigenvectors and the basis of a repeated eigenvalue, and so the draws.
eigen(cor(USArrests))
eigen(cor(mtcars))$vectors[1, ]
eigen(0.6^abs(outer(1:5, 1:5, "-")))
for (n in 3:5) for (rho in c(0.2, 0.4, 0.5)) {
  set.seed(n)
  print(MASS::mvrnorm(1, rep(0, n), diag(1 - rho, n) + rho))
}
X <- cbind(1, c(2, 3, 5, 7, 11, 13))
eigen(X %*% t(X))$values
svd(cbind(X, X[, 2] * 2), 0, 0)$d
svd(matrix(c(4, 1, 7, 2, 9, 3, 3, 8, 1, 6, 5, 2), 4))
for (fit in list(lm(mpg ~ wt + hp + qsec, mtcars), lm(mpg ~ ., mtcars), glm(breaks ~ wool + tension, poisson, warpbreaks))) {
  set.seed(9)
  print(MASS::mvrnorm(1, coef(fit), vcov(fit)))
}
