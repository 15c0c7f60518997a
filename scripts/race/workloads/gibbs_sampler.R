set.seed(1)
y <- rnorm(50, 3, 2); n <- length(y); steps <- 150000
draws <- matrix(NA, steps, 2); mu <- 0; precision <- 1
for (i in 1:steps) {
  mu <- rnorm(1, mean = mean(y), sd = 1 / sqrt(n * precision))
  precision <- rgamma(1, shape = n / 2, rate = sum((y - mu)^2) / 2)
  draws[i, ] <- c(mu, 1 / sqrt(precision))
}
round(colMeans(draws), 4)
