set.seed(8)
r <- rt(3000, 6) * 0.01
minus_ll <- function(p) {
  h <- numeric(length(r)); h[1] <- var(r)
  for (t in 2:length(r)) h[t] <- exp(p[1]) + plogis(p[2]) * r[t - 1]^2 + plogis(p[3]) * h[t - 1]
  -sum(dnorm(r, 0, sqrt(h), log = TRUE))
}
round(optim(c(-9, -2, 0), minus_ll)$value, 1)
