# Time series.
say <- function(expr) tryCatch(withCallingHandlers(print(expr), warning = function(w) {
  cat("Warning:", conditionMessage(w), "\n"); invokeRestart("muffleWarning")
}), error = function(e) cat("Error:", conditionMessage(e), "\n"))
q <- ts(c(5, 7, 6, 9, 8, 11, 10, 14.5, 12), start = c(2020, 2), frequency = 4); q
ts(1:14, start = c(2020, 11), frequency = 12)
ts(1:3, start = c(2020, 3), frequency = 12)
ts(1:5, start = 1990)
ts(1:10, frequency = 7)
print(ts(1:10, frequency = 7), calendar = TRUE)
ts(1:3, start = 0.5, deltat = 0.3)
ts(1:3, end = 2000)
ts(1:2, 1, 5)
say(ts(numeric()))
m <- ts(cbind(a = 1:3, b = c(2.5, 1, 4)), start = c(2020, 12), frequency = 12); m
ts(matrix(1:4, 2), start = 2000)
ts(matrix(1:4, 2), frequency = 4)
m[, "b"]
m[2, ]
q[2:3]
list(start(q), end(q), frequency(q), deltat(q), tsp(q), is.ts(q), start(1:3), class(m))
time(q)
cycle(q)
window(q, 2021, c(2021, 3))
say(window(q, end = 2030))
window(q, 2020, 2020.5, extend = TRUE)
window(q, frequency = 1)
diff(q, 2)
diff(m)
lag(q, -1)
q - lag(q, -1)
q * 2 > 15
log(q)
cumsum(q)
cbind(q, l = lag(q))
ts.intersect(m, z = lag(m[, 1]))
ts.union(a = ts(1:2), b = ts(1:2, 2), dframe = TRUE)
aggregate(q, FUN = mean)
as.data.frame(m)
data.frame(q, t = 1:9)[1:2, ]
as.ts(1:3)
na.omit(filter(q, rep(1 / 3, 3)))[1:7]
filter(q, c(0.5, 0.25), sides = 1)
filter(1:5, rep(1, 4), circular = TRUE)
filter(1:5, c(0.5, 0.2), "recursive", init = 1:2)
decompose(q)[2:5]
embed(1:5, 2)
toeplitz(1:3)
round(Re(fft(fft(1:6), inverse = TRUE)), 9)
acf(lh, plot = FALSE)
acf(q, 3, "cov", FALSE)
pacf(lh, 5, plot = FALSE)
acf(lh, plot = FALSE)[1:2]
acf(cbind(a = lh, b = rev(lh)), 1, plot = FALSE)
ccf(lh, rev(lh), 2, plot = FALSE)
say(acf(c(1, NA, 3)))
acf(c(lh, NA, 2), 2, na.action = na.pass, plot = FALSE)$acf
summary(q)
head(q, 3)
x <- q; tsp(x) <- NULL; x
q[2] <- 0; q
tail(q, 2); tail(m, -1)
set.seed(1); arima.sim(list(ar = c(0.5, 0.2), ma = 0.3), 4, sd = 2)
arima.sim(list(order = c(0, 1, 1), ma = 0.3), 3)
arima.sim(list(), 2, innov = 1:2)
say(arima.sim(list(ar = 1), 3))
