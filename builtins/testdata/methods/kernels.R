# Smoothing kernels, and forecasts with a multiplicative season.
k <- kernel("daniell", c(1, 1))
k
str(unclass(k))
kernel("modified.daniell", c(1, 2))
kernel(c(0.5, 0.25), name = "a")[-1:2]
bandwidth.kernel(k)
df.kernel(k)
kernapply(ts(1:7, start = 3), k)
kernapply(1:6, k, circular = TRUE)
s <- spec.pgram(lh, k, plot = FALSE)
s$df
s$spec[1:3]
spec.pgram(lh, kernel = k, plot = FALSE)$bandwidth
spectrum(lh, spans = c(3, 5), plot = FALSE)$kernel
nextn(c(1, 13, 1001))
nextn(100, 2)
predict(HoltWinters(AirPassengers, seasonal = "mult"), 26, prediction.interval = TRUE)
z <- ts(1:3)
ts.union(z, lag(z, -1), dframe = TRUE)
time(z, offset = 0.5)
