long <- data.frame(id = rep(1:2, each = 2), t = c(1, 2), x = 5:8, y = 1:4)
w <- reshape(long, idvar = "id", timevar = "t", direction = "wide")
w
reshape(w)
reshape(w, varying = 2:5, direction = "long", idvar = "id")
reshape(w[-1], varying = list(c("x.1", "x.2")), v.names = "x", times = c("a", "b"), direction = "long")
reshape(reshape(w))
reshape(long, idvar = "id", timevar = "t", v.names = "x", direction = "wide", sep = "_", drop = "y")
