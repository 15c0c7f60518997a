library(tidyr)
pivot_longer(head(iris, 2), -Species, names_to = c(NA, ".value"), names_sep = "\\.")
pivot_longer(head(iris, 1), -Species, names_to = c("part", NA), names_sep = "\\.")
pivot_wider(warpbreaks[c(1, 10, 28), ], names_from = wool, values_from = breaks, id_expand = TRUE)
