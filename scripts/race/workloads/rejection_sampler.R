set.seed(2)
draw <- function() {
  repeat {
    x <- runif(1)
    if (runif(1) <= dbeta(x, 3, 5) / 2.4) return(x)
  }
}
kept <- c()
for (i in 1:15000) kept <- c(kept, draw())
round(c(mean(kept), var(replicate(80000, draw()))), 5)
