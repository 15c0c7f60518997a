primes <- function(n) { is_prime <- rep(TRUE, n); is_prime[1] <- FALSE; for (i in 2:floor(sqrt(n))) if (is_prime[i]) is_prime[seq(i * i, n, by = i)] <- FALSE; which(is_prime) }
length(primes(5e6))
quick <- function(v) if (length(v) <= 1) v else c(quick(v[v < v[1]]), v[v == v[1]], quick(v[v > v[1]]))
set.seed(20)
round(quick(runif(150000))[75000], 6)
collatz <- function(n) { steps <- 0; while (n != 1) { n <- if (n %% 2 == 0) n / 2 else 3 * n + 1; steps <- steps + 1 }; steps }
which.max(sapply(1:20000, collatz))
