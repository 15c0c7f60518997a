# Which argument gets which draws.
set.seed(1)
cor(runif(5), rnorm(5))
cov(runif(5), rexp(5))
setNames(sample(9, 3), sample(letters, 3))
tapply(rnorm(6), sample(2, 6, TRUE), sum)
ave(rnorm(4), sample(2, 4, TRUE))
replace(numeric(4), sample(4, 2), rnorm(2))
both <- function(a, b) cor(a, b)
for (i in 1:50) r <- both(runif(5), rnorm(5))
r
findInterval(runif(3), sort(runif(4)))
lowess(runif(4), rnorm(4))$x
mean(replicate(100, cor(runif(5), rnorm(5))))
noted <- function(name, value) {
  cat(name, "")
  value
}
append(noted("x", 1:3), noted("values", 9), noted("after", 1))
seq(by = noted("by", 1), to = noted("to", 3), from = noted("from", 1))
seq(noted("from", 1), noted("to", 3), length.out = noted("length.out", 2))
Reduce(noted("f", `+`), noted("x", 1:3))
gsub(noted("pattern", "a"), noted("replacement", "b"), noted("x", "cat"))
combn(noted("x", 3), noted("m", 3))
round(uniroot(noted("f", function(x) x - 1), noted("interval", c(0, 3)))$root)
