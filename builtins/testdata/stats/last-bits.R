# Values whose last bit shows in a lab: ties, residues and numerical derivatives.
bits <- function(x) cat(sprintf("%.17g", x), fill = 100)
binom.test(2, 6, alternative = "less")$p.value |> format(digits = 4)
for (n in 2:8) bits(c(pbinom(0:n, n, 0.5), pbinom(1, n, 0.35, lower.tail = FALSE)))
bits(c(pbeta(0.5, 3, 4), pnbinom(0:5, 3, 0.5), dsignrank(0:7, 5)))
x <- c(0.03, 0.7, 1, 2, 2.5, 7.3, 10, 10.2, 24, 33.3, 60, 140.5)
bits(gamma(x))
bits(lgamma(x))
bits(digamma(x))
bits(trigamma(x[1:6]))
bits(c(beta(x[1:8], 3.1), lbeta(x, 3.1), lbeta(x, 12.5), lchoose(30, 0:5)))
c(gamma(-0.5), lgamma(c(-2.5, 0, 1e-320, 1e305, Inf)), digamma(c(-0.5, 1e-200, 1e200, Inf)), trigamma(1e200), lbeta(1e-310, 2))
bits(dbinom(c(0, 3, 7, 19, 20), 20, 0.37, log = TRUE))
bits(dbinom(c(30, 140, 160), c(70, 400, 400), 0.37, log = TRUE))
bits(dweibull(x[1:8], 1.7, 4, log = TRUE))
bits(tan(x[1:6]))
bits(c(atan(c(x, -x[1:3], 1e-200, 1e200, Inf)), asin(c(-1, x[1:3], 1e-300)), acos(c(-1, -0.3, 0, 1e-300, x[1:3], 1 - 1e-12))))
bits(c(atan2(c(1, 1, -2, -2, 0, 1), c(3, -3, 0.1, -0.1, -1, 0)), log2(x), exp(-708.5 - 0:7 * 1.3)))
bits(c(pcauchy(c(-x[1:5], x[1:5])), pcauchy(x[1:5], lower.tail = FALSE), qcauchy(c(1:3, 7:9) / 10)))
bits(splines::ns(1:9, 2)[2:5, ])
bits(with(inverse.gaussian(), c(variance(x), dev.resids(x, rev(x), 1:12))))
bits(dmultinom(c(233, 385, 129), prob = c(0.3, 0.5, 0.2), log = TRUE))
nlm(function(t) -125 * log(2 + t) - 38 * log(1 - t) - 34 * log(t), 0.5)$gradient |> suppressWarnings()

1 - pchisq(seq(44, 60, 1.3), 2)
1 - ppois(22:30, 5.5)
round(dbeta(1:7 / 8, 2, 3), 3)
bits(dbeta(c(0.1, 0.25, 0.5), 3, 4))

# Permutation tests count the statistics that tie with the one observed.
set.seed(2)
g <- gl(3, 4)
y <- c(1.2, 1.5, 0.9, 1.4, 1.1, 1.8, 2, 1.6, 1.3, 1.9, 1.7, 1)
all_of <- function(y) {
  a <- y[1:5]
  b <- y[6:12]
  c(kruskal.test(y, g)$statistic, t.test(a, b)$statistic, ks.test(a, b)$statistic, var(a) / var(b), cor(y, 1:12))
}
shuffled <- replicate(300, all_of(sample(y)))
apply(shuffled, 1, function(s) length(unique(s)))
rowSums(shuffled >= all_of(y))

set.seed(1)
bits(rgamma(200, 1, 0.3)[seq(1, 200, 4)])
bits(rWishart(2, 3.5, diag(3) + 0.4))
sum(rhyper(1e4, 2e9, 3e6, 5000))

model.tables(aov(Wt ~ Litter * Mother, MASS::genotype), "means")$tables[[4]] |> bits()
model.tables(aov(yield ~ N * P + Error(block), npk), "means")$tables[[4]] |> bits()
bits(drop1(lm(len ~ supp + factor(dose), ToothGrowth))$RSS)
bits(loglin(matrix(c(1, 7, 9, 4, 8, 6), 2), list(1, 2), fit = TRUE)$fit)
bits(c(pbinom(3, 5, 0.25, lower.tail = FALSE), sum(exp(seq(-9, 8.99, 0.01)) * c(1, -1, 0))))
nlm(function(p) -sum(dnorm(women$weight, p[1] + p[2] * women$height, p[3], log = TRUE)), c(-80, 3, 2))$gradient
bits(sapply(5:9, function(k) suppressWarnings(chisq.test(matrix(c(k, 7, 8, 9), 2)))$statistic))
bits(sapply(1:6, function(i) drop1(lm(mpg ~ factor(cyl) + am, mtcars[-i, ]))$RSS))
bits(sapply(1:6, function(i) glm(mpg ~ wt, data = mtcars[-i, ])$null.deviance))

# Numerical derivatives of a likelihood show the last bit of every term.
set.seed(1)
z <- rnorm(100)
won <- rbinom(100, 1, plogis(z))
share <- rbeta(100, 0.8, 1.5)
nlm(function(b) -sum(dbinom(won, 1, plogis(b[1] + b[2] * z), log = TRUE)), c(0, 0), hessian = TRUE)[c("gradient", "hessian")]
optim(c(1, 1), function(s) -sum(dbeta(share, s[1], s[2], log = TRUE)))$counts
bits(c(dbinom(rep(0:1, 4), 1, share[1:8], log = TRUE), dbinom(7, 7, share[9:12], log = TRUE), dbeta(share[1:4], share[5:8], 3.3, log = TRUE)))
dbinom(c(0, 1, 0, 1, 2, NA), 1, c(0, 0, 1, 1, 0.5, 0.5), log = TRUE)
dbeta(c(0, 1, -1, 2, NA), 1, 2, log = TRUE)
