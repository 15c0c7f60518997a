# A few draws without replacement from many, often enough that their places collide.
set.seed(9)
for (n in c(9, 20, 51, 1000)) {
  draws <- replicate(3000, sample(n, floor(sqrt((n - 1) / 2))))
  cat(sum(draws * seq_along(draws) %% 1009), anyDuplicated(draws[, 1]), draws[1:2, 3000], "\n")
}
