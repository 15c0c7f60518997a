a <- aggregate(cbind(mpg, hp) ~ factor(am), mtcars, function(x) c(n = length(x), m = mean(x)))
summary(a)
as.matrix(a)
write.csv(a)
write.csv(a[-1])

format.temp <- function(x, ...) paste0(unclass(x), "C")
d <- data.frame(id = 1:2)
d$t <- structure(c(20.5, 25), class = "temp")
rbind(d, d)

tryCatch(subset(cars, speed = 4), warning = conditionMessage)
summary(as.difftime(c(1.23456, 2.34567), units = "mins"), digits = 2)
print(rle(c(1, 1, 2)), prefix = "# ")
toString(1:3, collapse = "-")
sessionInfo()$R.version$major

d <- data.frame(k = 1:2)
d$est <- list(1, 2:13)
summary(d)
