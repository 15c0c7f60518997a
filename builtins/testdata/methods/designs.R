v <- manova(cbind(mpg, hp)~wt+factor(cyl), mtcars)
v
summary(v)
summary(v)$SS
summary(v, test="Roy")
summary(v, test="W")$stats
summary(v, "H")
summary.aov(v)
anova(lm(cbind(mpg, hp)~wt, mtcars))
a <- aov(breaks~wool*tension, warpbreaks)
summary(a, split=list(tension=list(L=1, Q=2)))
dummy.coef(a)
dummy.coef(lm(mpg~factor(cyl)*wt, mtcars))
dummy.coef(a)$wool
replications(~N*P, npk)
replications(~feed, chickwts)
model.tables(aov(yield~N*P+Error(block), npk), "means")
model.tables(aov(yield~N*P*K+Error(block), npk))
r <- MASS::lm.ridge(mpg~wt+hp+qsec, mtcars, lambda=c(0, .5, 2))
r
MASS::select(r)
r$GCV
r$coef
plot(r)
MASS::lm.ridge(mpg~wt+hp, mtcars, lambda=1)
