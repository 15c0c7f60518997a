# Rows that are the same get the same prediction, so ranks and counts of ties are right.
set.seed(1)
for (n in c(404, 1000, 5004)) {
  d <- data.frame(a = sample(c(0.3, 1.7), n, TRUE), b = sample(c(0.1, 2.9, 4.3), n, TRUE))
  d$y <- rbinom(n, 1, plogis(d$a - d$b / 3))
  x <- model.matrix(~ a * b, d)
  m <- glm(y ~ a * b, binomial, d)
  cat(length(unique(fitted(m))), length(unique(predict(m, d))), length(unique(c(x %*% coef(m) / 3))), nrow(unique(x %*% cbind(coef(m), 0.7))), "\n")
  cat(nrow(unique(predict(lm(y ~ a * b, d), d, interval = "confidence"))), length(unique(fitted(MASS::rlm(y ~ a + offset(b), d)))), "\n")
  cat(mean(rank(fitted(m))[d$y == 1]), sprintf("%.17g", (x %*% (1:4 / 7))[c(1, n)]), "\n")
}
