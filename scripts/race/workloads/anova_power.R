set.seed(12)
g <- gl(3, 15)
mean(replicate(1200, anova(lm(rnorm(45, as.integer(g) / 3) ~ g))[1, "Pr(>F)"]) < 0.05)
mean(replicate(2000, wilcox.test(rnorm(15), rnorm(15, 1))$p.value) < 0.05)
