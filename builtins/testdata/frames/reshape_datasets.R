d <- head(iris, 4)[c(1, 2, 5)]
m <- head(mtcars[1:3], 3)
head(reshape(Indometh, direction = "wide", idvar = "Subject", timevar = "time")[1:4], 2)
head(reshape(anscombe, varying = 1:8, sep = "", direction = "long", timevar = "set"), 2)
reshape(data.frame(id = 1:2, a = 3:4, b = 5:6), direction = "long", varying = c("a", "b"), v.names = "y", timevar = "k", times = c("a", "b"), idvar = "id")
reshape(data.frame(a = 3:4, b = 5:6), direction = "long", varying = list(1:2), ids = c("p", "q"))
stack(m, select = -mpg)
unstack(PlantGrowth)[1:2, ]
unstack(chickwts, weight ~ feed)[1]
data.matrix(data.frame(a = c("z", "y"), b = c(TRUE, NA), d = as.Date("2020-01-01")))
