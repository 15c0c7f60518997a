x <- c(0.01, 1, 10, 40, 200)
for (ncp in c(0.5, 7, 70)) {
  print(pchisq(x, 5, ncp), digits = 7)
  print(dchisq(x[3:4], 0.3, ncp, log = TRUE), digits = 6)
  print(round(pf(x, 3, 17, ncp, lower.tail = FALSE), 6))
  print(round(pbeta(x / (1 + x), 2, 2.5, ncp), 6))
}
pf(3, 3, 20, 5000, lower.tail = FALSE)

# Many quantiles of one count, some of them on a step.
set.seed(1)
p <- c(runif(40), ppois(0:12, 7), pbinom(0:12, 20, 0.3))
qpois(p, 7)
qbinom(p, 20, 0.3)
qnbinom(p, 2, mu = 4)
qhyper(p, 50, 60, 25)
print(choose(c(50, 60, 170, 170, 171), c(25, 13, 8, 169, 7)), digits = 15)
