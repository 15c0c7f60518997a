# Deletion diagnostics.
m <- lm(stack.loss ~ Air.Flow, stackloss[1:9, ])
cbind(hatvalues(m), rstandard(m), rstandard(m, type = "predictive"), rstudent(m), dfbeta(m))
influence.measures(m)
summary(influence.measures(m))
lm.influence(m)$sigma
hat(1:4)
g <- glm(am ~ wt, binomial, mtcars)
head(cbind(hatvalues(g), rstandard(g), rstudent(g), cooks.distance(g), dffits(g), covratio(g), dfbetas(g)), 3)
names(influence(g))
