set.seed(11)
d <- data.frame(x = runif(200), g = gl(4, 50)); d$y <- sin(4 * d$x) + rnorm(200, sd = 0.3)
round(sapply(1:4, function(degree) mean(sapply(1:nrow(d), function(i)
  (d$y[i] - predict(lm(y ~ poly(x, degree) + g, data = d[-i, ]), d[i, ]))^2))), 5)
