set.seed(13)
m <- matrix(rexp(2e6), ncol = 20)
round(c(mean(apply(m, 1, mean)), mean(apply(m, 1, var)), mean(apply(m, 1, max)), mean(apply(m, 1, function(r) sum(r > 1)))), 5)
