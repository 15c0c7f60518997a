unname(prop.table(table(mtcars$am, mtcars$gear), 1))
print(matrix(c("abcdefgh", "b"), 1), right = TRUE)
apply(ftable(Titanic[, , 2, ]), 1, sum)
apply(UCBAdmissions, 3, chisq.test)$A
