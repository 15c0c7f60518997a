d <- head(iris, 4)[c(1, 2, 5)]
m <- head(mtcars[1:3], 3)
merge(data.frame(k = c("b", "a", "B"), x = 1:3), data.frame(k = factor(c("a", "B", "c")), y = 1:3), all = TRUE)
merge(data.frame(a = c(1, 10, 2), b = 1), data.frame(a = c(2, 10, 1), b = 1, z = 1:3))
merge(m, m, by = "row.names")[1:3]
merge(data.frame(k = c(1, NA), x = 1:2), data.frame(k = c(NA, 1), y = 1:2))
merge(data.frame(k = factor(c("z", "a"), c("z", "a"))), data.frame(k = factor(c("a", "z"), c("z", "a")), y = 1:2))
Reduce(function(a, b) merge(a, b, "k"), rep(list(data.frame(k = 1, v = 2)), 3))
merge(table(a = c(1, 1, 2)), data.frame(a = 1, z = 0))
merge(1:2, c("a", "b"))
merge(data.frame(k = 3:1), data.frame(k = 1:3, z = 1:3), all.x = TRUE)
merge(data.frame(k = factor(c("z", "a"), c("z", "a"))), data.frame(k = factor(c("a", "z"), c("z", "a")), y = 1:2), all.x = TRUE)
