# Long columns of repeated strings take a quicker path through the grouping engine.
set.seed(1)
side <- sample(c("left", "right", NA), 70000, replace = TRUE)
side[7] <- paste0("le", "ft")
table(side, useNA = "ifany")
colSums(is.na(merge(data.frame(side), data.frame(side = "left", code = 1), all.x = TRUE)))
nlevels(factor(paste0("id", 1:70000)))
