set.seed(4)
mean(replicate(100000, any(duplicated(sample(365, 23, replace = TRUE)))))
mean(replicate(50000, { doors <- sample(c("car", "goat", "goat")); doors[-1][which(doors[-1] == "goat")[1] %% 2 + 1] == "car" }))
