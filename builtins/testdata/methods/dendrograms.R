# Taking trees apart and putting them in order.
h <- hclust(dist(USArrests[1:5, ]))
d <- as.dendrogram(h)
str(d)
str(d, max.level = 1)
d[[1]]
d[[2]][[1]]
str(as.dendrogram(hclust(dist(c(1, 3, 9))), hang = 0.1))
cut(d, 50)
labels(rev(d))
attributes(rev(d))
labels(reorder(d, 5:1))
is.leaf(d[[1]])
labels(dendrapply(d, function(n) {
  if (is.leaf(n))
    attr(n, "label") <- toupper(attr(n, "label"))
  n
}))
labels(eurodist)[1:2]
