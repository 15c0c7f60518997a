# Multinomial logistic regression.
library(nnet)
housing <- MASS::housing
m <- multinom(Sat ~ Infl + Cont, housing, Freq, Hess = TRUE)
m
summary(m, Wald.ratios = TRUE)
confint(m, "ContHigh")
anova(update(m, . ~ Cont, trace = FALSE), m)
predict(m, housing[c(1, 9), ], type = "probs")
table(predict(m))
logLik(m)
step(update(m, trace = FALSE), trace = 0)$AIC
b <- multinom(am ~ wt, mtcars, trace = FALSE)
summary(b)
head(predict(b, type = "probs"), 2)
signif(coef(multinom(cbind(a = c(3, 5, 9), b = c(4, 4, 2), c = c(1, 6, 8)) ~ I(1:3), trace = FALSE)), 3)
