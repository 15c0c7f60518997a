# What a response carries besides its numbers reaches the residuals.
d <- data.frame(y = c(1, 3, 2, 6, 5), x = 1:5)
resid(lm(scale(y) ~ scale(x), d))
attr(d$y, "label") <- "Yield"
fitted(lm(y ~ x, d, weights = x))
poly(c(a = 1, b = 2, c = 4), 1)[, 1]

library(MASS)
robust <- rlm(dist ~ speed, cars)
anova(robust, update(robust, . ~ 1))
coef(MASS::lda(Species ~ Sepal.Length + Petal.Width, iris))
car::Anova(polr(Exer ~ Pulse + Sex, survey))

# A time series stays one unless rows could have been dropped.
earnings <- window(log(JohnsonJohnson), end = 1962)
trend <- lm(earnings ~ time(earnings), na.action = NULL)
fitted(trend)
window(rstandard(trend), 1961)
is.ts(resid(update(trend, na.action = na.omit)))
xtabs(cbind(am, 1 - am) ~ vs, mtcars)
dim(fitted(loglm(~ Hair + Eye, HairEyeColor, fit = TRUE)))
suppressWarnings(nls(mpg ~ a * exp(b * wt), mtcars, c(a = 40, b = -0.2), list(maxiter = 1, warnOnly = TRUE)))$convInfo$finTol
both <- cbind(mdeaths, fdeaths)
colnames(both / ldeaths)
colnames(ldeaths - log(both))
class(formula(polr(Sat ~ Infl, housing, Freq)))
names(fitdistr(precip, "normal"))
aggregate(window(ldeaths, c(1977, 3)))
