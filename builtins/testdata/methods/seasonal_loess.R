s <- stl(nottem, "per")
s$time.series[c(1, 2, 240), ]
plot(s)
stl(log(AirPassengers), s.window = 7, t.window = 21)$time.series[c(1, 70, 144), ]
stl(log(UKgas), s.window = 15, s.degree = 1)$time.series[c(1, 108), ]
stl(window(log(UKgas), end = c(1986, 3)), "per", robust = TRUE)$time.series[c(1, 107), ]
stl(window(UKgas, end = c(1962, 4)), "periodic")
summary(stl(log(co2), 8, t.window = 50, t.jump = 1, l.window = 14, s.degree = 1, inner = 3))
summary(stl(window(nottem, end = c(1939, 11)), "periodic", robust = TRUE))
