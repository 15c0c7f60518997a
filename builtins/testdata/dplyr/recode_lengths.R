for (to in list(NULL, c("a", "b", "c"), "a")) print(tryCatch(dplyr::recode_values(1:3, from = 1:2, to = to), error = function(e) "an error"))
