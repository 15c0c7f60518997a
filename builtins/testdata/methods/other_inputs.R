# Fits from matrices and covariances, and step functions.
library(MASS)
summary(stepfun(1:9, c(1:9, 2)))
summary(stepfun(1:2, 1:3))
rlm(cars$speed, cars$dist)
summary(rlm(cbind(1, cars$speed), cars$dist, psi = psi.bisquare))
predict(rlm(dist ~ speed, cars), data.frame(speed = 9), se.fit = TRUE, interval = "conf")
head(predict(rlm(dist ~ speed, cars)))
l <- lda(iris[1:4], iris$Species)
predict(l, iris[71, 1:4], dimen = 1)
qda(Species ~ ., iris, method = "mle")$ldet
lda(Species ~ ., iris, method = "mle")
p <- princomp(covmat = ability.cov, cor = TRUE)
p
summary(princomp(covmat = cov(USArrests)), loadings = TRUE)
print(factanal(mtcars[1:6], 2, control = list(lower = 0.01)), digits = 2, cutoff = 0.3, sort = TRUE)
i <- isoreg(c(3, 1, 2, 5, 4), c(1, 2, 4, 3, 7))
fitted(i)
resid(i)
wilcox.test(extra ~ 1, sleep, mu = 1, digits.rank = 7)
summary(prcomp(USArrests, rank. = 2))$importance
l <- lda(iris[1:2], iris$Species)
l$call
l
lda(Species ~ ., iris)$call
i <- isoMDS(dist(scale(swiss)))
head(i$points, 2)
i$stress
