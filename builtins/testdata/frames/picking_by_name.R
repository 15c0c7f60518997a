d <- head(iris, 4)[c(1, 2, 5)]
m <- head(mtcars[1:3], 3)
d$Species[2] <- "virginica"
levels(d$Species)[1] <- "s"
d
names(d)[2] <- "w"
d[order(-d$w), ]
d[d$w > 9, ]
d[which(d$w > 3), -3]
d[, sapply(d, is.numeric)]
d[nrow(d):1, ]
d[, -which(names(d) == "w")]
d[-which(d$w > 9), ]
m["Mazda RX4", ]
m["Dat", "mpg"]
m[factor(c("b", "a")), ]
m[c(1, 1, 2, 1), ]
m[1.9, ]
m[NULL, ]
m[, NULL]
m[NA, ]
m[0]
m[, c(TRUE, FALSE, FALSE)]
m[m > 100]
m[cbind(1:2, 1:2)]
m[matrix(c(TRUE, FALSE, TRUE)), ]
m[table(c(1, 2, 2)), ]
m[, 2, FALSE]
m[[1]][2]
m[[c(1, 2)]]
m[-1, -1][1, 1]
rownames(m)[1] <- "x"
m
t(m)
as.data.frame(t(m))
scale(m)
cor(m)
sapply(m, class)
lapply(m[1], max)
unlist(m)
as.numeric(m[1, ])
as.character(m[1, ])
paste(m)
dim(t(m))
length(m)
colnames(m) <- NULL
m
unname(d)
