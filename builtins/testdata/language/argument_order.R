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
