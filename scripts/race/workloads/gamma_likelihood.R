set.seed(7)
y <- rgamma(30000, 2.5, 1.5); k <- rnbinom(30000, size = 3, mu = 5)
round(optim(c(0, 0), function(p) -sum(dgamma(y, exp(p[1]), exp(p[2]), log = TRUE)))$par, 3)
round(optim(c(0, 0), function(p) -sum(dnbinom(k, size = exp(p[1]), mu = exp(p[2]), log = TRUE)))$par, 3)
