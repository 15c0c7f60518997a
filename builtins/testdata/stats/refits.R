# After one iteration the start of a refit still shows, and so does the score of the intercept.
options(warn = -1)
once <- list(maxit = 1)
for (f in list(carb ~ wt + hp, carb ~ 0 + wt + hp)) {
  large <- glm(f, poisson, mtcars, control = once)
  small <- update(large, . ~ . - hp)
  print(c(anova(large, test = "Rao")$Rao, anova(small, large, test = "Rao")$Rao))
  print(c(drop1(large, test = "Rao")[, 4], add1(small, ~ . + hp, test = "Rao")[, 4]))
}
weighted <- glm(cbind(ncases, ncontrols) ~ agegp + alcgp, binomial, esoph, weights = rep(1:2, 44), control = once)
anova(weighted, test = "Rao")
drop1(weighted)
tryCatch(anova(glm(mpg ~ 0 + wt, inverse.gaussian("inverse"), mtcars), test = "Rao"), error = conditionMessage)

# A step of nlminb that meets a bound, which it later leaves.
x <- c(4.2, 5.1, 3.8, 6.3, 5.5, 4.9, 5.8, 4.4, 5.2, 6.1)
nlminb(c(4, 2), function(p) -sum(dnorm(x, p[1], p[2], log = TRUE)), lower = c(-Inf, 0.01))

m <- stats4::mle(function(mean = 5) -sum(dnorm(x, mean, log = TRUE)))
stats4::coef(stats4::summary(m))
library(stats4)
search()[1:3]

# Influence of each observation on a statistic of weights or frequencies.
library(boot)
ratio <- function(d, w) sum(d$x * w) / sum(d$u * w)
empinf(data = city, statistic = ratio)
empinf(data = city, statistic = ratio, type = "jack")
empinf(data = city, statistic = ratio, stype = "f")
set.seed(1)
boot.ci(boot(city, ratio, 499, stype = "w"), type = "bca")
empinf(boot(city, ratio, 9, stype = "w", strata = rep(1:2, c(4, 6))))

m <- lm(sr ~ pop15, LifeCycleSavings)
car::compareCoefs(m, update(m, subset = dpi > 100 & pop15 < 47 & pop75 > 1, weights = 1 / dpi))

# L-BFGS-B starts afresh when it frees a variable after a step that left none free.
unlist(optim(0.5, function(p) -dbinom(1, 40, p, log = TRUE), method = "L-BFGS-B", lower = 0.002, upper = 0.998)[1:4])

# A failed search repeats its line of the trace.
invisible(optim(c(3, 1), function(p) sum((p - 1:2)^2), method = "BFGS", control = list(trace = 1, REPORT = 1)))
medpolish(matrix(c(1, 2, 3, 4, 7, 3, 9, 1, 5) / 7, 3))
MASS::fitdistr(rep(7:8, c(7, 9)), "Poisson")
boot.ci(boot(c(11, 25, 32, 47, 58), function(x, i) median(x[i]), 199), type = c("basic", "perc"))
