fails <- function(expr) tryCatch(expr, error = function(e) cat("Error:", conditionMessage(e), "\n"))
d <- head(iris, 4)[c(1, 2, 5)]
m <- head(mtcars[1:3], 3)
r <- NULL
for (i in 1:3) r <- rbind(r, data.frame(i, est = c(a = i / 2)))
r
r <- data.frame()
for (i in 1:2) r <- rbind(r, c(i, i * 2))
r
r <- data.frame(a = numeric(), b = character())
r <- rbind(r, list(1, "x"))
r
r <- rbind(data.frame(a = numeric()), data.frame(a = 1))
r
rbind(cars[1:2, ], colMeans(cars))
rbind(mean = colMeans(cars), cars[1, ])
rbind(cars[1:2, ], as.matrix(cars[5:6, ]))
rbind(m, m)
rbind(head(cars, 3), tail(cars, 2))
rbind(head(cars, 2), "...", tail(cars, 1))
cbind(cars[1:2, ], m = m[1:2, ])
cbind(a = 1:3, m)
cbind(d, table(1:4))
cbind.data.frame(a = 1, b = "x")
cbind(cars[1:2, ], list(z = 1))
cbind(cars[0, ], z = numeric())
cbind(data.frame(a = 1:2), predict(lm(dist ~ speed, cars), data.frame(speed = 1:2), interval = "conf"))
fails(cbind(cars, 1:3))
