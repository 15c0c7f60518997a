# Adding and dropping terms.
m <- lm(mpg ~ wt + qsec + drat, mtcars)
drop1(m, test = "F")
drop1(m, ~ wt, scale = 5, test = "Chisq")
add1(m, ~ .^2 + am, test = "F")
step(m, list(lower = ~ wt, upper = ~ . + am))$anova
g <- glm(carb ~ wt + hp, poisson, mtcars)
drop1(g, test = "LRT")
drop1(g, test = "Rao")
add1(g, ~ . + am, test = "Rao")
drop1(update(g, family = quasipoisson), test = "F")
step(g, trace = 0)$call
MASS::dropterm(m, test = "F", sorted = TRUE)
MASS::addterm(g, ~ . + am, test = "Chisq")
MASS::stepAIC(m, ~ . + am, trace = FALSE)$anova
# A search that takes no step leaves its terms as the formula.
step(glm(am ~ wt, binomial, mtcars), trace = 0)$formula
names(step(lm(mpg ~ wt, mtcars), trace = 0))
