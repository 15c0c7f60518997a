g <- c(1, NaN, 1, NA, 2)
aggregate(1:5, list(g = g), sum)
aggregate(1:5, list(g = g), sum, drop = FALSE)
aggregate(1:3, list(day = as.Date(c("2020-01-01", NA, "2020-01-01"))), sum)
