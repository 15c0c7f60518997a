times <- strptime(c("2020-02-01 08:00", "2021-03-15 17:45", "2021-03-15 17:45"), "%F %R", tz = "UTC")
median(times)
quantile(times, 0.25)
match(times, times)
times %in% times[1]
factor(times)
sprintf("at %s", times)
strftime(as.POSIXct("2023-03-12 01:30:00", tz = "America/New_York"), "%H", tz = "UTC")
days <- as.Date("2024-03-01") + 0:2
is.na(days) <- 2
length(days) <- 4
days
as.Date(c("2020 10 1", "2023 01 7", "2021 00 6"), "%Y %U %u")
as.Date(c("2024-01-Mon", "2020-10-Sun"), "%Y-%W-%a")
