# Classical tests of data that have nothing to test.
show <- function(test) {
  h <- tryCatch(suppressWarnings(test), error = conditionMessage)
  if (is.character(h)) cat(h, "\n") else print(unname(c(h$statistic, h$p.value, h$conf.int, h$estimate)))
}
y <- c(2.1, 3.3, 1.2, 5.9, 4.4, 7.5)
same <- rep(3, 6)
show(fisher.test(matrix(c(0, 3, 0, 4, 0, 2), 2), simulate.p.value = TRUE))
show(fisher.test(matrix(c(0, 0, 1, 4, 0, 0), 2), simulate.p.value = TRUE))
tryCatch(fisher.test(matrix(0, 3, 3)), error = function(e) "stops")
tryCatch(fisher.test(matrix(c(1.5, 2, 3, 4), 2)), warning = conditionMessage)
for (method in c("pearson", "kendall", "spearman")) show(cor.test(same, y, method = method))
show(wilcox.test(same, conf.int = TRUE))
show(wilcox.test(0 * same, conf.int = TRUE))
show(wilcox.test(y > 3))
show(shapiro.test(y > 3))
show(kruskal.test(list(y, numeric(0), same)))
show(kruskal.test(letters[1:6], gl(2, 3)))
show(friedman.test(ordered(c(1, 2, 2, 3, 1, 3)), gl(2, 3), gl(3, 1, 6)))
show(fligner.test(gl(3, 2), gl(2, 3)))
show(quade.test(same, gl(2, 3), gl(3, 1, 6)))
show(ansari.test(c(1, 2.5, Inf, 4), y))
show(mcnemar.test(gl(2, 3), factor(rep(1, 6), 1:2)))
show(prop.test(3, 10, conf.level = 1))
show(t.test(y, conf.level = 1))
tryCatch(kmeans(c(1, 5), 2), error = conditionMessage)
tryCatch(MASS::lda(Species ~ ., iris[1:100, ]), warning = conditionMessage)
predict(lm(numeric(6) ~ y), data.frame(y = 1), interval = "prediction")

# The names that a test gives its data under Map.
unlist(mapply(t.test, list(y, y + 1), list(same), MoreArgs = list(mu = 1))["data.name", ])
stats::princomp(cars)$call
