say <- function(expr) tryCatch(print(expr), error = function(e) cat("Error:", conditionMessage(e), "\n"))
A <- matrix(c(4, 2, 1, 2, 5, 3, 1, 3, 6), 3, dimnames = list(letters[1:3], LETTERS[1:3])); b <- c(1, 2, 4)
A %*% b; b %*% A; b %*% b; b %*% t(b); crossprod(A, b); tcrossprod(b); say(A %*% 1:2); matrix(1i, 1) %*% matrix(2i, 1)
solve(A); solve(A, b); solve(A, cbind(b, 1)); det(A); determinant(-A); say(solve(matrix(1, 2, 2))); say(solve(A[, 1:2])); say(det(1:2))
R <- chol(A); R; chol2inv(R); backsolve(R, b); forwardsolve(t(R), b); backsolve(R, b, transpose = TRUE); say(chol(-A))
eigen(A); eigen(matrix(c(2, 1, 1, 2), 2)); eigen(matrix(c(1, 2, 3, 4), 2)); eigen(matrix(c(0, 1, -1, 0), 2))$values; eigen(A, only.values = TRUE)
svd(A[, 1:2]); svd(matrix(1:3))$v; sapply(c("O", "I", "F", "M", "2"), function(type) norm(A, type)); rcond(A); kappa(A, exact = TRUE); isSymmetric(A); isSymmetric(unname(A))
set.seed(1); X <- matrix(rnorm(300 * 130), 300); S <- crossprod(X); near <- function(a, b) max(abs(a - b)) < 1e-8
near(S, t(X) %*% X); near(S %*% solve(S), diag(130)); near(crossprod(chol(S)), S); near(tcrossprod(X)[, 7], X %*% X[7, ]); near(crossprod(X, X[, 1]), S[, 1])
e <- eigen(S); near(e$vectors %*% (e$values * t(e$vectors)), S); s <- svd(X); near(s$u %*% (s$d * t(s$v)), X); signif(c(e$values[1], s$d[1], determinant(S)$modulus), 9)
# Large decompositions, with eigenvalues that are well apart, nearly equal, or equal.
tight <- function(a, b) max(abs(a - b)) < 1e-11 * max(abs(b))
Q <- qr.Q(qr(X))
for (M in list(X, t(X), X[1:130, ], X[, 1:60] %*% matrix(rnorm(60 * 120), 60), Q, Q %*% diag(1 + (1:130) * 1e-12), Q %*% diag(0.8^(1:130)), diag(1:130))) {
  s <- svd(M); G <- crossprod(M); e <- eigen(G)
  cat(tight(s$u %*% (s$d * t(s$v)), M), tight(crossprod(s$u), diag(length(s$d))), tight(crossprod(s$v), diag(length(s$d))),
      tight(e$vectors %*% (e$values * t(e$vectors)), G), tight(crossprod(e$vectors), diag(ncol(M))), "\n")
}
