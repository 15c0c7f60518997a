5 + 1
.Last.value * 2
x <- c(1, 2)
y <- .Last.value
x[1] <- 9
y
for (i in 1:2) i
.Last.value
