set.seed(5)
x <- rexp(200)
resampled <- replicate(20000, { s <- sample(x, replace = TRUE); c(median(s), sd(s), quantile(s, 0.9)) })
round(apply(resampled, 1, sd), 5)
