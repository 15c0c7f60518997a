# Distances, clusters and principal components.
say <- function(expr) tryCatch(withCallingHandlers(print(expr), warning = function(w) {
  cat("Warning:", conditionMessage(w), "\n"); invokeRestart("muffleWarning")
}), error = function(e) cat("Error:", conditionMessage(e), "\n"))
x <- as.matrix(USArrests[1:6, ]); na <- x; na[1, 2] <- NA
dist(x)
print(dist(x[1:3, ], "man", diag = TRUE, upper = TRUE))
sapply(c("euclidean", "maximum", "manhattan", "canberra", "binary", "minkowski"), function(m) c(dist(na[1:3, ] %% 4, m, p = 3)))
as.matrix(dist(1:3))
as.dist(cor(x))
dist(1)
d <- dist(scale(USArrests[1:12, ]))
for (m in c("ward.D", "ward.D2", "single", "complete", "average", "mcquitty", "median", "centroid")) { h <- hclust(d, m); cat(h$merge, "\n", h$height, "\n", h$order, "\n") }
h <- hclust(dist(expand.grid(1:3, 1:3)), "average"); h
c(h$merge, h$order)
cutree(hclust(d), 3)
cutree(hclust(d), h = c(2, 3))
say(cutree(h, 20))
set.seed(1); kmeans(USArrests[1:15, ], 3)
for (k in c(1, 2, 3, 5, 8)) for (a in c("Hartigan-Wong", "Lloyd", "MacQueen")) { f <- kmeans(iris[1:4], k, 30, algorithm = a); cat(f$size, f$tot.withinss, f$iter, f$ifault, "\n") }
for (i in 1:10) { f <- kmeans(matrix(rnorm(600), 300), 7); cat(f$size, f$iter, "\n") }
kmeans(iris[1:4], 4, nstart = 10)$centers
kmeans(c(1, 2, 3, 10, 11), c(1, 10))[1:2]
say(kmeans(c(1, 1, 2), 3))
fitted(kmeans(x, x[1:2, ]))
p <- prcomp(USArrests, scale = TRUE); p
summary(p)
head(p$x, 2)
predict(p, USArrests[1:2, 4:1])
summary(prcomp(~ mpg + wt + hp, mtcars, rank. = 2))
prcomp(t(x))$sdev[1:3]
p <- princomp(USArrests, cor = TRUE); p
summary(p, loadings = TRUE)
loadings(p)
head(p$scores, 2)
predict(princomp(~ mpg + wt, mtcars), mtcars[1:2, ])
mahalanobis(x, colMeans(x), cov(x))
mahalanobis(c(1, 2), c(0, 0), diag(2), inverted = TRUE)
cmdscale(dist(x))
cmdscale(d, 1, eig = TRUE)$GOF
