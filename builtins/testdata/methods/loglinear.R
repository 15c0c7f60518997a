library(MASS)
loglin(HairEyeColor, list(1:2, 3), param=TRUE)
loglin(UCBAdmissions, list(1:2, 2:3, c(1, 3)), fit=TRUE)$fit[, , 1]
loglin(UCBAdmissions, list("Admit", "Dept"), print=FALSE)$df
m <- loglm(~Hair+Eye, margin.table(HairEyeColor, 1:2))
m
names(m)
summary(m)
anova(m, update(m, ~.^2))
fitted(m)
residuals(m)
resid(m, "pearson")
coef(m)
loglm(~(Admit+Gender+Dept)^2, UCBAdmissions)
loglm(~1*2+2*3, UCBAdmissions)
loglm(Freq~Sat*Infl+Type*Cont+Sat*Type+Infl*Type, housing)
loglm(~1+2, matrix(1:4, 2))
s <- loglm(~Hair*Eye*Sex, HairEyeColor)
s
drop1(s, test="Chisq")
deviance(m)
step(s, trace = 0)
