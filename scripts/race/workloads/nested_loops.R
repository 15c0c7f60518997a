set.seed(27)
n <- 200; A <- matrix(runif(n * n), n); B <- matrix(runif(n * n), n); C <- matrix(0, n, n)
for (i in 1:n) for (j in 1:n) for (k in 1:n) C[i, j] <- C[i, j] + A[i, k] * B[k, j]
round(sum(C), 3)
x <- runif(2500)
for (i in 1:(length(x) - 1)) for (j in 1:(length(x) - i)) if (x[j] > x[j + 1]) { kept <- x[j]; x[j] <- x[j + 1]; x[j + 1] <- kept }
round(x[1:3], 6)
