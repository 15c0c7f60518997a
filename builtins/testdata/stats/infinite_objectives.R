# The likelihood of a uniform or shifted sample is zero on one side of its maximum.
set.seed(1)
for (i in 1:6) {
  u <- runif(20, 0, 7)
  print(unlist(suppressWarnings(optimize(function(t) sum(dunif(u, 0, t, log = TRUE)), c(0, 9 + i), maximum = TRUE))))
  print(unlist(suppressWarnings(optimize(function(t) -sum(dexp(u - t, log = TRUE)), c(-i, 1)))))
}
