# Tied x in an isotonic fit, rows excluded from components, and strata with unused levels.
fitted(isoreg(c(1, 2, 2, 3), c(1, 3, 5, 6)))
isoreg(cars$speed, cars$dist)$iKnots
prcomp(~ Ozone + Wind, airquality, na.action = na.exclude)$x[4:6, ]
princomp(~ Ozone + Wind, airquality, na.action = na.exclude)$scores[4:6, ]
library(boot)
set.seed(1)
b <- boot(grav, function(d, i) diff(tapply(d$g[i], d$series[i, drop = TRUE], mean)), 199, strata = grav$series)
boot.ci(b, type = "bca")
class(summary(b))
class(summary(car::Boot(lm(dist ~ speed, cars), R = 9)))
car::deltaMethod(lm(dist ~ speed, cars), "-(Intercept) / speed")
two <- iris[c(51:60, 101:110)[c(rbind(1:10, 11:20))], ]
two$long <- two$Sepal.Length > 6.4
fisher.test(two$Species, two$long)
empinf(boot(two$Sepal.Width, function(x, i) mean(x[i]), 60, strata = two$Species))[1:4]
rule <- suppressWarnings(MASS::lda(Species ~ Sepal.Length, two))
table(predict(rule)$class, two$Species)
head(predict(rule)$posterior, 2)
round(factanal(~ Ozone + Solar.R + Wind + Temp, 1, airquality, na.action = na.exclude, scores = "regression")$scores[4:7, ], 4)
set.seed(2)
y <- c(3, 5, 4, 7, 8, 6, 9, 5, 7)
length(unique(replicate(300, oneway.test(sample(y) ~ gl(3, 3), var.equal = TRUE)$statistic)))
window(ts(1:12), start = 2, deltat = 5)
slot(stats4::mle(function(m = 0) -sum(dnorm(y, m, log = TRUE))), "coef")
