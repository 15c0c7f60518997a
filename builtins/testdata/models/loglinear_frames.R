# Each row of a data frame is a cell, even if the formula does not tell it from another.
library(MASS)
h <- as.data.frame(HairEyeColor)
loglm(Freq ~ Hair + Eye, h)
coef(loglm(Freq ~ Hair + Eye, h))$Eye
loglm(Freq ~ Hair + Eye + Sex, h[-c(1, 7), ])
loglm(Freq ~ Hair + Eye, h[-c(1, 7), ])
fit <- loglm(Freq ~ Hair * Eye + Sex, h)
resid(fit)[, , 1]
stepAIC(fit, ~ Hair * Eye * Sex)
# Zero counts under a variance of mu^2.
y <- c(0, 3, 1, 0, 7, 4, 12, 0, 9, 15)
glm(y ~ seq_along(y), quasi(link = "log", variance = "mu^2"), start = c(1, 0))
