library(knitr)
kable(list(head(cars, 1), head(women, 1)), caption = "Two")
kable(head(cars, 2), "latex", longtable = TRUE)
kable(head(cars, 7), "latex", longtable = TRUE, caption = "Long", booktabs = TRUE)
