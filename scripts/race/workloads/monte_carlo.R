set.seed(21)
n <- 3e6
x <- runif(n, -1, 1); y <- runif(n, -1, 1)
4 * mean(x^2 + y^2 <= 1)
z <- rexp(n)
round(c(mean(cos(z) * dnorm(z) / dexp(z)), max(cumsum(ifelse(x > 0, 1, -1))), var(x[y > 0.5])), 5)
