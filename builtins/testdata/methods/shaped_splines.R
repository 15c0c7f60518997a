x <- c(1, 2, 4, 5, 8)
y <- c(1, 1.1, 6, 6, 20)
at <- c(0, 1.5, 3, 4.5, 7, 9)
splinefun(x, y, "monoH.FC")(at)
splinefun(x, y, "monoH.FC")(at, 1)
splinefun(x, y, "hyman")(at[2:5])
spline(x, c(1, 3, 0, 2, 1), xout = at, method = "periodic")$y
mvtnorm::dmvt(rbind(1:2, 3:4), 1:2, diag(2) + 1, df = 3)
mvtnorm::dmvt(c(0, 1), log = FALSE)
