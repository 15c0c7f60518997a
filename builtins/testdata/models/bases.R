# Polynomial and spline bases, which new data must share with the fitted data.
library(splines)
poly(1:4, 2)
poly(1:3, 2, raw = TRUE)
predict(poly(1:9, 2), c(3, 12))
bs(c(1:4, NA), df = 4)
ns(1:5, df = 2)
predict(ns(1:5, df = 2), 7)[, ]
new <- data.frame(wt = c(1, 3, 6), hp = 100)
for (f in c(mpg ~ poly(wt, 3), mpg ~ poly(wt, hp, degree = 2), mpg ~ bs(wt, knots = 3), mpg ~ ns(wt, 4), mpg ~ scale(wt)))
  print(suppressWarnings(predict(lm(f, mtcars), new)))
tryCatch(poly(1:3, 3), error = conditionMessage)
