# The vectors of a repeated eigenvalue, and so the draws, depend on the last bits of the decomposition.
for (p in c(3, 4, 7, 8, 10, 11, 15, 20, 30)) {
  draws <- sapply(c(0.1, 0.25, 0.3, 0.5, 0.7, 0.8), function(r) {
    S <- matrix(r, p, p)
    diag(S) <- 1
    set.seed(1)
    sum(MASS::mvrnorm(1, rep(0, p), S) * 1:p)
  })
  cat(p, round(draws, 4), "\n")
}
# Blocks of order 2.
set.seed(1)
for (i in 1:12) cat(replicate(10, {
  S <- diag(c(sample(2:9, 2, TRUE) / 4, 7))
  S[1, 2] <- S[2, 1] <- sample(1:7, 1) / 8
  sum(sign(eigen(S)$vectors[1, 2:3]) * 1:2)
}), "\n")
