suppressMessages({library(dplyr); library(lubridate)})
suppressWarnings(as_date(c("2024-03-01", "20240302", "2024/3/3", "soon", NA)))
suppressWarnings(as_datetime(c("2024-03-01 10:30:15", "2024-03-01T10:30:15Z", "2024-03-02", "later")))
as_datetime("2024-03-01 10:30:15", tz = "Asia/Tokyo")
none <- tibble(x = numeric())
none$k <- "a"
none
cbind(group_by(tibble(g = c("p", "q")), g), k = 0)
cat(readr::format_csv(data.frame(a = c(NaN, Inf))))
scales::dollar(c(-2.25, 1259))
scales::dollar(c(1.5, 1e5))
scales::percent(c(Inf, 0.5))
stem(c(-193, -44, 500, 900))
