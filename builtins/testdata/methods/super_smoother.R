supsmu(cars$speed, cars$dist, bass = 7)
with(faithful, supsmu(waiting, eruptions, span = 0.3))$y[1:8]
set.seed(1)
x <- runif(200)
y <- sin(6.28 * x) + rnorm(200)
summary(supsmu(x, y, runif(200))$y)
summary(supsmu(x, y, periodic = TRUE)$y)
supsmu(c(1, 2, 4, NA), 1:4)
