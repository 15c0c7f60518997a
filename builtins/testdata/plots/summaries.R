# What the charts return or print
hist(c(1, 2, 2, 3, NA, Inf), plot = FALSE)
for (rule in c("Sturges", "FD", "Scott")) print(hist(precip, rule, right = FALSE)$counts)
hist(1:10, breaks = c(0, 2, 10))$density
hist(as.Date("2024-01-15") + 0:80, "months")$counts
nclass.FD(c(rep(0, 20), 1:3))
str(boxplot(list(a = 1:5, b = c(2, NA, 40, 3, 4, 2), c = numeric(0))))
boxplot(mpg ~ cyl, data = mtcars, subset = am == 1)$n
boxplot(1:5, 3:9, plot = FALSE)$names
boxplot.stats(precip)
print(barplot(1:3, space = 1, width = 1:3))
print(barplot(matrix(1:4, 2))); print(barplot(matrix(1:4, 2), beside = TRUE))
barplot(c(-1, 2), horiz = TRUE); par("usr")
barplot(c(1, 10, 100), log = "y"); par("usr")
curve(x^2, 0, 1, n = 3)$y
plot(1:10); str(legend("topleft", c("one", "two"), lty = 1:2, pch = 1))
qqnorm(c(a = 3, b = 1, c = NA, d = 2), plot.it = FALSE)
qqplot(1:5, c(1, 4, 9), plot.it = FALSE)
co.intervals(1:20, 3)
stem(mtcars$mpg)
stem(c(-12, -3, -0.2, 4, 5, 18, 22))
stem(precip, scale = 2)
stem(rep(1:2, 100))
set.seed(1); stripchart(list(1:3, 2:5), method = "jitter"); runif(1)
set.seed(1); plot(runif(2), runif(2), col = print(sample(100, 1)))
