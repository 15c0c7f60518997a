with(mtcars, table(cyl, gear, dnn = c("C", "G")))[, -1]
table(cut(mtcars$mpg, 3), mtcars$am > 0)
table(mtcars[c("am", "vs")])
table(mtcars["am"])
table(iris$Species)[["setosa"]]
table(c(0.1, 0.25, 1e5))
table(table(mtcars$cyl))
table(NA)
table(c(NA, NA), useNA = "ifany")
round(prop.table(table(mtcars$cyl)) * 100, 1)
t <- table(mtcars$am, mtcars$vs)
dimnames(t) <- list(am = c("a", "m"), vs = c("v", "s"))
t
colnames(t) <- 1:2
t
rbind(t, colSums(t))
cbind(t, Total = rowSums(t))
t[2:1, 2:1]
t * 1.5
sum(diag(t)) / sum(t)
apply(t, 1, prop.table)
as.data.frame.matrix(t)
unname(t)
t - t
outer(rowSums(t), colSums(t))
t %*% t
chisq.test(t)$expected
str(t)
as.numeric(names(table(c(2, 5))))
rownames(table(c(2, 5)))
table(letters)[1:30]
table(1:30)
t(table(1:3))
tail(table(1:10), 3)
format(t)
paste(t)
sort(t)
mean(t)
is.matrix(t)
data.frame(unclass(t))
knitr::kable(t)
rm(t)
