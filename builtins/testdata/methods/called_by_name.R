m <- cbind(a = c(2, 1), b = c(1, 3))
boxplot.matrix(m, plot = FALSE)$names
determinant.matrix(m)$sign
isSymmetric.matrix(unname(m))
transform.data.frame(head(cars, 2), ratio = dist / speed)
within.data.frame(head(cars, 2), ratio <- dist / speed)
cat(readr::format_tsv(data.frame(day = lubridate::NA_Date_, n = 1)))
