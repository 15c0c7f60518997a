# Local regression on several predictors, interpolated over a k-d tree.
show <- function(m) print(c(m$trace.hat, m$enp, m$s, m$two.delta, fitted(m)[1:4]), digits = 6)
show(loess(mpg ~ wt + hp, mtcars, degree = 1, span = 0.5))
show(loess(stack.loss ~ ., stackloss))
show(loess(Ozone ~ Wind + Temp + Solar.R, airquality, family = "symmetric"))
show(loess(mag ~ lat + long, quakes, span = 0.1))
show(loess(mag ~ lat + long + depth + stations, quakes, span = 0.3))
show(loess(Ozone ~ Wind + Temp + Day, airquality, parametric = "Temp"))
show(loess(Ozone ~ Wind + Temp, airquality, statistics = "exact"))
show(loess(dist ~ speed, cars, degree = 0))
fitted(loess(Ozone ~ Wind + Temp, airquality, drop.square = 2))[1:4]
m <- loess(Ozone ~ Wind + Temp, airquality)
predict(m, expand.grid(Wind = c(1, 5, 10), Temp = c(70, 80)), se = TRUE)
anova(m, update(m, span = 0.4))
