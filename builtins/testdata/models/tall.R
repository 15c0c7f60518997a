# Tall problems take other routes to the same factors.
set.seed(1)
x <- matrix(rnorm(36000), ncol = 3)
y <- drop(x %*% 1:3) + rnorm(12000)
m <- lm(y ~ x)
coef(summary(m))[, 1:3]
m$qr$qraux
m$qr$qr[c(1:5, 12000), ]
head(hatvalues(m), 3)
coef(lm(y ~ I(x + 1e4)))
coef(summary(glm(y > 0 ~ x[, 1:2], binomial, weights = rep(0:2, 4000))))[, 1:3]
