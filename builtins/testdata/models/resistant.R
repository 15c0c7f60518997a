# Least trimmed squares and least median of squares, by all subsets and by a sample of them.
library(MASS)
ltsreg(calls ~ year, phones)
lmsreg(calls ~ year, phones)
set.seed(1)
round(coef(lqs(stack.loss ~ ., stackloss)), 6)
coef(ltsreg(mpg ~ wt + hp + qsec, mtcars, nsamp = "exact"))
fit <- lqs(mpg ~ wt, data = mtcars, method = "lqs")
fit
predict(fit, data.frame(wt = 2:3))
head(resid(fit))
lmsreg(dist ~ speed - 1, cars)
lqs(Fertility ~ ., swiss, quantile = 30)
runif(1)
