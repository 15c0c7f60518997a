r <- MASS::rlm(mpg ~ wt, mtcars, weights = hp)
r
summary(r)
head(r$w)
head(resid(r), 2)
summary(MASS::rlm(mpg ~ wt, mtcars))
