# Smoothers.
l <- loess(dist ~ speed, cars)
summary(l)
p <- predict(l, data.frame(speed = c(4.5, 10, 30)), se = TRUE)
p$fit
signif(c(p$se.fit, p$df), 4)
head(predict(loess(dist ~ speed, cars, family = "symmetric", degree = 1, span = 0.5)))
head(fitted(loess(mpg ~ wt + hp, mtcars, surface = "direct", span = 1.5)), 3)
lowess(cars)$y[1:5 * 10]
lowess(faithful$waiting, faithful$eruptions, f = 0.2)$y[1:5 * 50]
loess.smooth(cars$speed, cars$dist, evaluation = 4)
ksmooth(cars$speed, cars$dist, "normal", 3, n.points = 4)
ksmooth(cars$speed, cars$dist, x.points = c(4, 5))
s <- smooth.spline(cars$speed, cars$dist)
s
predict(s, c(1, 10, 30))$y
predict(s, 10, deriv = 1)$y
signif(head(residuals(s)), 5)
smooth.spline(cars$speed, cars$dist, df = 5)
smooth.spline(women$height, women$weight, spar = 0.5, cv = TRUE)
smooth.spline(quakes$depth, quakes$mag)
scatter.smooth(cars$speed, cars$dist)
with(cars, lowess(dist ~ speed, iter = 0))$y[1:2]
lowess(Nile)$y[1:2]
lowess(c(1, 4, 2, 8))$y
