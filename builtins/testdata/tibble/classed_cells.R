library(tibble)
d <- tibble(a = as.difftime(c(1,2), units="days"), b = as.Date("2020-01-01") + 0:1)
d[[1,1]]
d[[2,"b"]]
d$a[[1]]
as.data.frame(d)[[1,1]]
