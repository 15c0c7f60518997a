# Tables of means with a covariate, no intercept, or an empty cell.
cars <- transform(mtcars, cyl = factor(cyl), gear = factor(gear))
suppressWarnings(model.tables(aov(len ~ dose + supp, ToothGrowth), "means"))
model.tables(aov(weight ~ group - 1, PlantGrowth), "means")
tail(TukeyHSD(aov(mpg ~ cyl * gear, cars))$`cyl:gear`)
head(proj(aov(weight ~ group - 1, PlantGrowth)), 2)
coef(aov(yield ~ N + Error(block), npk))

# Few digits, by option or by argument.
options(digits = 2)
TukeyHSD(aov(mpg ~ cyl, cars))
options(digits = 7)
print(MASS::lda(cyl ~ wt, cars), digits = 3)
print(MASS::rlm(mpg ~ wt, cars), digits = 3)
print(MASS::polr(gear ~ wt, cars), digits = 3)
# A logical variable is not a factor here.
with_flag <- aov(breaks ~ tension + I(wool == "A"), warpbreaks)
names(suppressWarnings(TukeyHSD(with_flag)))
knitr::kable(summary(with_flag)[[1]])
