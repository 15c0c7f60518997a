library(lubridate)
library(dplyr)
p <- c(days(2), hours(3), days(2), minutes(90), days(1))
match(p[2], p)
p %in% p[1]
median(p)
sd(p)
summary(p)
count(tibble(p), p)
arrange(tibble(p), p)
p[2] <- months(1)
p[[3]] <- p[[4]]
p[5] <- NA
p
d <- dminutes(c(5, 90, 5, NA, 2))
unique(d)
median(d, na.rm = TRUE)
summary(d)
is.numeric(d)
i <- interval(ymd(c("2020-01-02", "2020-01-01", "2020-01-02")), ymd(c("2020-01-04", "2020-01-03", "2020-01-04")))
unique(i)
count(tibble(i), i)
summary(i)
i / 2
i[1] <- i[2]
i
lt <- strptime(c("2020-01-01", "2021-05-05"), "%F", tz = "UTC")
if_else(c(FALSE, TRUE), lt, lt[2])
lt[[1]] <- lt[[2]]
lt
