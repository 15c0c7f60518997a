# Gaps interrupt the filter's steady state, at the start, in the middle and at the end.
y <- log(AirPassengers)
y[c(1, 5, 40, 41, 100, 144)] <- NA
fit <- arima(y, c(0, 1, 1), c(0, 1, 1))
print(coef(fit), digits = 3)
print(predict(fit, 3), digits = 4)

w <- lh
w[c(2, 30, 48)] <- NA
fit <- arima(w, c(1, 0, 1))
fit
round(residuals(fit)[c(1:3, 29:32, 47)], 4)
print(predict(fit, 2), digits = 4)
