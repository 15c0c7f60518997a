library(lubridate)
c(period("1d 2H"), period("2 months, 3 days"), period("1M 30S"), period("day"))
duration("1.5 hours")
days(3) + 5
ymd_hms("2020-03-08 01:30:00", tz = "America/New_York") + hours(1:2)
x <- ymd_hms("2020-03-31 12:00:00")
rollback(x)
rollforward(ymd("2020-02-03"), roll_to_first = TRUE)
floor_date(x, "halfyear")
floor_date(ymd("2020-03-14"), "5 days")
wday(x) <- 1
x
date(x) <- ymd("2021-01-01")
tz(x) <- "Asia/Tokyo"
x
quarter(ymd("2020-01-01") + months(0:5), fiscal_start = 4, with_year = TRUE)
semester(x, with_year = TRUE)
int_overlaps(ymd("2020-01-01") %--% ymd("2020-03-01"), ymd(c("2020-02-01", "2020-03-02")) %--% ymd("2020-04-01"))
