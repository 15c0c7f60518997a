# A saturated fit's deviance residuals have no names, and by() names its data as R does.
f <- glm(cbind(c(24, 35, 21), c(55, 60, 19)) ~ factor(1:3), binomial)
resid(f)
hatvalues(f)
resid(f, "pearson")
by(cars$dist, cars$speed > 10, shapiro.test)
l <- loess(dist ~ speed, cars)
predict(l, data.frame(speed = 10:11))
predict(l, data.frame(speed = 10:12))
