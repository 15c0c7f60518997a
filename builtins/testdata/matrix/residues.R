# Rounding residues of small products and solutions.
set.seed(5)
for (p in c(2, 3, 5, 7)) {
  X <- cbind(1, matrix(runif(23 * (p - 1)), 23))
  y <- runif(23)
  A <- t(X) %*% X
  e <- y - X %*% solve(A, crossprod(X, y))
  print(drop(t(X) %*% e))
  print(drop(t(e) %*% X))
  print(solve(A) %*% crossprod(X) - diag(p))
}
R <- chol(A[1:3, 1:3])
t(R) %*% R - A[1:3, 1:3]
drop(R %*% backsolve(R, 1:3)) - 1:3
