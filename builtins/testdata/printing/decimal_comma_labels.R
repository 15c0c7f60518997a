options(OutDec = ",")
quantile(precip, 0.025)
table(cut(c(1.5, 1.8, 1.6), 2))
str(c(1.75, 1.8, 2))
