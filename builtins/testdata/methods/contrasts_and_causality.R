x <- gl(3, 1, labels=letters[1:3])
contrasts(x) <- contr.treatment
x
C(x, contr.SAS)
model.matrix(~x, contrasts.arg=list(x=contr.treatment))
lmtest::grangertest(mdeaths, fdeaths, 2)
lmtest::grangertest(mpg~wt, order=1, data=mtcars)
