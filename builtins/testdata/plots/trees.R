tree <- as.dendrogram(hclust(dist(mtcars[1:8, 1:4])))
tree
order.dendrogram(tree)
labels(tree)
attributes(tree)
str(heatmap(as.matrix(mtcars), scale = "column"))
heatmap(cor(mtcars), symm = TRUE)$colInd
heatmap(as.matrix(mtcars[1:5, ]), Rowv = NA)$rowInd
shares <- cdplot(factor(cyl) ~ wt, data = mtcars)
round(sapply(shares, function(f) f(3)), 3)
print(stars(mtcars[1:5, 1:4]))
scales::rescale(c(a = 1, b = NA, c = 5), to = c(0, 10))
scales::squish(c(-1, 0.5, 2, Inf))
scales::breaks_width(5)(c(1, 12))
scales::scientific(c(12345, 0.5))
scales::label_log()(c(10, 100))
scales::label_date("%b %d")(as.Date("2020-03-01"))
