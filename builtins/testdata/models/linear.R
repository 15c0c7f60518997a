# Linear models and their methods.
m <- lm(mpg ~ wt * factor(am), mtcars)
m
summary(m, correlation = TRUE)
anova(m)
anova(lm(mpg ~ wt, mtcars), m)
anova(lm(mpg ~ wt, mtcars), m, test = "Cp")
names(m)
confint(m, 2, level = 0.9)
confint.default(m, "wt")
vcov(summary(m))[1, ]
logLik(m)
c(logLik(m, REML = TRUE), BIC(m), sigma(m), extractAIC(m), nobs(m), df.residual(m), deviance(m))
AIC(m, update(m, . ~ wt))
new <- data.frame(wt = c(2, NA, 4), am = c(0, 1, 1))
predict(m, new, interval = "prediction", se.fit = TRUE)
predict(m, new[1, ], type = "terms")
head(residuals(m, "partial"), 2)
head(simulate(m, 2, seed = 1), 2)
round(head(proj(m), 1), 3)
list(variable.names(m), head(case.names(m), 2), labels(m), formula(m), family(m)$link, head(model.matrix(m), 1))
printCoefmat(coef(summary(m)), digits = 2, signif.legend = FALSE)
printCoefmat(coef(summary(m))[, 1:2], cs.ind = 1:2, tst.ind = integer())

# Weights, offsets, missing values and aliased columns
d <- data.frame(y = c(1, 0, 1, 1, 0, 3, 5), x = c(1, 2, 3, 5, 4, NA, 8), w = c(1, 2, 0, 1, 1, 1, 3))
w <- lm(y ~ x + I(2 * x) + offset(w), d, weights = w, na.action = na.exclude)
summary(w)
cbind(fitted(w), resid(w), resid(w, "pearson"), weights(w))
weighted.residuals(update(w, na.action = na.omit))
vcov(w)
alias(w)
suppressWarnings(predict(w, data.frame(x = 1, w = 2), interval = "prediction", weights = ~ w))
summary(lm(y ~ 0, d))
aliased <- lm(y ~ x + z, transform(d, z = 2 * x))
suppressWarnings(predict(aliased, data.frame(x = 1, z = 2:3)))

# Several responses, and fits without a formula
both <- lm(cbind(mpg, hp) ~ wt, mtcars)
both
summary(both)[[2]]$sigma
confint(both)
predict(both, data.frame(wt = 3))
lm.wfit(cbind(1, cars$speed), cars$dist, 1 / cars$speed)$coefficients
.lm.fit(cbind(1, cars$speed), cars$dist)$coefficients
lsfit(1:5, c(2, 4, 5, 4, 5))$coefficients
for (bad in expression(lm(log(am) ~ wt, mtcars), lm(mpg ~ wt, mtcars, weights = -wt), lm(mpg ~ wt, mtcars[0, ]),
                       predict(m, data.frame(wt = 1, am = 2)), predict(m, data.frame(wt = "1", am = 1)),
                       anova(lm(Ozone ~ Wind, airquality), lm(Ozone ~ Solar.R, airquality))))
  print(tryCatch(eval(bad), error = conditionMessage))
