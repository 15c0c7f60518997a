# Dates, times and intervals that meet others on another scale.
fails <- function(code) inherits(try(code, silent = TRUE), "try-error")
days <- as.Date("2020-01-05") + 0:2
evening <- as.POSIXct("2020-01-05 22:00", tz = "America/New_York")
hours <- as.difftime(c(1, 36), units = "hours")
day <- as.difftime(1, units = "days")
pmin(days, "2020-01-06")
pmin(days[2], days)
pmax(hours, day)
rbind(data.frame(gap = hours), data.frame(gap = day))
diff(days)[[1]]
fails(cumsum(hours))
fails(seq(days[1]))
fails(seq(as.POSIXlt(evening)))
suppressWarnings(days > evening)

library(dplyr, warn.conflicts = FALSE)
between(evening, days[1], days[2])
bind_rows(tibble(at = days[1]), tibble(at = evening))$at
if_else(c(TRUE, FALSE), evening, as.POSIXct("2020-01-01", tz = "UTC"))
midnight <- as.POSIXct("2020-01-06", tz = "UTC")
inner_join(tibble(at = days), tibble(at = midnight, n = 1), by = "at")
semi_join(tibble(at = days), tibble(at = midnight), by = "at")
nrow(inner_join(tibble(gap = hours), tibble(gap = day), by = "gap"))
case_match(hours, day ~ "a day", .default = "other")
purrr::set_names(days[1])

library(lubridate, warn.conflicts = FALSE)
days > evening
evening >= days
days == midnight
dhours(1:2)[[2]]
days(1:2)[[2]]
cumsum(dhours(1:2))
as.integer(minutes(2))
clock <- readr::parse_time(c("10:30", "09:00"))
clock[[1]]
mean(clock)
clock + 60
