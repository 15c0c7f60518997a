Titanic[, , "Adult", ]
UCBAdmissions[, , 1]
margin.table(HairEyeColor, c(2, 1))
prop.table(UCBAdmissions[, , 1:2], c(2, 3))
addmargins(UCBAdmissions[, , 1:2])
ftable(addmargins(UCBAdmissions[, , 1:2], 2))
ftable(Survived ~ Sex + Class, Titanic)
ftable(UCBAdmissions, row.vars = 3:2)
round(ftable(prop.table(HairEyeColor, 3)), 2)
summary(HairEyeColor)
apply(Titanic, c(3, 4), sum)
aperm(UCBAdmissions, c(2, 1, 3))[, , 1]
xtabs(Freq ~ Sex, Titanic)
xtabs(cbind(ncases, ncontrols) ~ agegp, esoph)
xtabs(~ cyl + (mpg > 20), mtcars)
xtabs(breaks ~ ., warpbreaks)
as.table(rbind(a = 1:2, b = 3:4))
as.table(array(1:4, c(2, 1, 2)))
ftable(xtabs(~ cyl + am + vs, mtcars), col.vars = 2:3)
as.matrix(ftable(UCBAdmissions))[1:2, 1:2]
occupationalStatus[1:2, ]
