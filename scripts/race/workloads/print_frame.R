set.seed(18)
d <- data.frame(id = 1:15000, x = rnorm(15000), p = runif(15000), group = sample(month.name, 15000, TRUE))
for (i in 1:5) text <- capture.output(print(d))
tail(text, 2)
for (i in 1:40000) line <- sprintf("%d: %s", i, format(i / 7, digits = 4))
line
