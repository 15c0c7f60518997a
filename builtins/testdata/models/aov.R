# Analysis of variance.
a <- aov(len ~ supp * factor(dose), ToothGrowth)
a
summary(a)
TukeyHSD(a, "factor(dose)", ordered = TRUE, conf.level = 0.9)
model.tables(a, "means", se = TRUE)
model.tables(aov(len ~ supp * factor(dose), ToothGrowth[-(1:3), ]))
summary(aov(breaks ~ tension, warpbreaks), split = list(tension = list(M = 1, H = 2)))
summary(aov(Ozone ~ factor(Month), airquality))
summary(aov(cbind(mpg, hp) ~ wt, mtcars))
summary(aov(lm(len ~ supp, ToothGrowth)))
blocked <- aov(yield ~ N * P * K + Error(block), npk)
blocked
summary(blocked)
coef(blocked)
aov(mpg ~ factor(cyl) + I(cyl == 4) - 1, mtcars, weights = gear, subset = hp > 70)
