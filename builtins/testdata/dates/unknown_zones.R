# The third argument of difftime, and the second of as.POSIXct, is a zone.
difftime(as.Date("2020-02-01"), as.Date("2020-01-01"), "weeks")
as.POSIXct("2020-01-05 10:00", "%Y-%m-%d %H:%M")
as.POSIXct("2020-01-05", tz = "PST")
x <- as.POSIXct("2020-01-05 10:00", tz = "UTC")
format(x, tz = "GMT+1", usetz = TRUE)
format(x, "%H %Z %z", tz = "UTC-8")
