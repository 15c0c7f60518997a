HoltWinters(Nile, beta=FALSE, gamma=FALSE)
h <- HoltWinters(co2)
h
predict(h, 2, TRUE)
h$SSE
head(fitted(h), 2)
head(resid(h))
plot(h, predict(h, 5))
HoltWinters(uspop, gamma=FALSE)
m <- HoltWinters(AirPassengers, seasonal="mult")
m$alpha
predict(m, 3)
HoltWinters(UKgas, beta=FALSE)
s <- spectrum(lh)
s$spec[1:3]
s$df
s$bandwidth
s <- spec.pgram(ldeaths, c(3, 5), plot=FALSE)
s$spec[1:3]
s$df
s$bandwidth
spectrum(sunspot.year, log="no")$freq[1:2]
convolve(1:3, c(2, 1, .5), type="o")
convolve(1:3, c(0, 1, .5))
convolve(1:5, 1:2, type="f")
