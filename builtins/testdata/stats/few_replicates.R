# With fewer replicates than observations, the BCa interval takes its acceleration from the jackknife.
library(boot)
set.seed(1)
x <- rexp(300)
spread <- function(x, i) sd(x[i])
b <- boot(x, spread, 200)
suppressWarnings(boot.ci(b))
empinf(b)[1:3]
b <- boot(x, spread, 200, strata = rep(1:2, c(100, 200)))
empinf(b)[c(1, 101)]
boot.ci(b, type = "bca")$bca
boot.ci(b, type = "basic", hinv = exp)
suppressMessages(library(car))
Confint(b)
b <- boot(x, mean, 200, "parametric", ran.gen = function(x, m) rexp(300, 1 / m), mle = mean(x))
suppressWarnings(confint(b))
