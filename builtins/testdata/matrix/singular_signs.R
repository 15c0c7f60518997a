# Above order 25 the signs are those of divide and conquer.
set.seed(1)
for (shape in list(c(26, 26), c(50, 50), c(60, 45), c(200, 40), c(40, 200))) {
  s <- svd(matrix(rnorm(prod(shape)), shape[1]))
  cat(ifelse(s$v[1, ] > 0, "+", "-"), "\n", sep = "")
}
X <- matrix(rnorm(6000), 200)
print(svd(X, 2, 0)$u[1:2, ])
print(svd(t(X), 0, 2)$v[1:2, ])
print(prcomp(X)$x[1:2, 1:4])

S <- crossprod(X[1:40, ])
print(eigen(diag(2) %x% S * 1e200, only.values = TRUE)$values[1:3])
