set.seed(14)
train <- matrix(rnorm(4000 * 5), ncol = 5); label <- ifelse(rowSums(train) + rnorm(4000) > 0, "a", "b"); test <- matrix(rnorm(1500 * 5), ncol = 5)
table(apply(test, 1, function(p) names(which.max(table(label[order(colSums((t(train) - p)^2))[1:9]])))))
