set.seed(15)
d <- data.frame(id = sample(3000, 60000, TRUE), x = rnorm(60000), y = runif(60000))
pieces <- lapply(split(d, d$id), function(p) data.frame(id = p$id[1], n = nrow(p), r = cor(p$x, p$y), top = max(p$y)))
round(colMeans(do.call(rbind, pieces)), 4)
