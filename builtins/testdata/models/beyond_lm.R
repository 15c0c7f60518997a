suppressMessages({library(MASS); library(nnet); library(car); library(lmtest); library(broom)})
# Several responses.
coeftest(lm(cbind(mpg, hp) ~ wt + am, mtcars))
# Aliased terms.
aliased <- lm(mpg ~ wt + I(2 * wt) + am, mtcars)
coeftest(aliased)
coefci(aliased)
coeftest(aliased, sandwich::vcovHC)
# One coefficient.
new <- mtcars[1:2, ]
predict(lm(mpg ~ 1, mtcars), new, se.fit = TRUE)$se.fit
predict(glm(am ~ 1, binomial, mtcars), new, se.fit = TRUE)$se.fit
predict(glm(am ~ 1, binomial, mtcars), new, se.fit = TRUE, type = "response")$se.fit
summary(influence.measures(lm(1:10 ~ 1)))
# Rows of zero weight.
augment(lm(mpg ~ wt, head(mtcars), weights = c(1, 0, 1, 2, 1, 2)))[-(1:4)]
# Categories.
m <- multinom(Sat ~ Infl * Cont, housing, weights = Freq, trace = FALSE)
Anova(m, type = 3)
nobs(m)
step(m, trace = 0)$anova
summary(update(m, . ~ Cont), correlation = TRUE)
p <- polr(Sat ~ Infl * Cont, housing, weights = Freq, Hess = TRUE)
Anova(p, type = 3)
summary(update(p, . ~ Cont), correlation = TRUE)
head(augment(p), 3)
augment(p, newdata = housing[c(1, 60), ])
# Robust and nonlinear fits.
r <- rlm(mpg ~ wt, mtcars)
tidy(r, conf.int = TRUE)
glance(r)
waldtest(multinom(am ~ wt, mtcars, trace = FALSE))
anova(nls(mpg ~ a * exp(b * wt), mtcars, list(a = 40, b = -0.2)), nls(mpg ~ a + b / wt, mtcars, list(a = 1, b = 10)))
# A step after which the dispersion, and so the criterion, is larger.
set.seed(1)
x <- round(rnorm(24), 2)
d <- data.frame(x, g = gl(3, 1, 24), w = rep(1:4, 6))
invisible(runif(24))
d$y <- round(5 + x + rnorm(24), 2)
s <- step(glm(y ~ x + g, Gamma, d, weights = w))
s$anova
formula(s)
S(glm(cbind(ncases, ncontrols) ~ as.numeric(agegp), family = binomial, data = esoph, subset = ncases > 0))
counts <- glm(Days ~ Sex, poisson, quine)
str(unname(counts$y))
class(glm(low ~ 1, binomial, birthwt)$y)
sapply(list(a = counts, b = update(counts, . ~ . + Eth)), function(m) list(formula = formula(m), terms = terms(m), aic = AIC(m)))
print(deltaMethod(counts, "exp(SexM)"), digits = 3)
class(ks.test(1:3, 2:5 + 0.1))
print(density(precip), digits = 2)
signif(boxCox(lm(dist ~ speed, cars), lambda = 0:2, plotit = FALSE)$y, 7)
# With no word on the dispersion there is no default test.
anova(glm(Days ~ Sex, negative.binomial(1.2), quine))
# One factor leaves no curvature to test.
suppressWarnings(residualPlots(lm(breaks ~ tension, warpbreaks)))
