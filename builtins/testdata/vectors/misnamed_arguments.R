tryCatch(seq(1, 5, step = 2), warning = conditionMessage)
tryCatch(sort(1:3, descending = TRUE), error = conditionMessage)
tryCatch(round(1.25, 1, na.rm = TRUE), error = conditionMessage)
sort(c(2, 1), index = TRUE, meth = "radix")
