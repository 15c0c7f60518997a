dropped <- list(-(1:2), c(-1, 0, -9), c(-1, -1.9), c(-1L, NA), c(-1, 2), -Inf, c(-Inf, 1), -9L, -(1:9), -0.5, c(-1e10, -1))
for (v in list(1:5, c(1.5, 2), letters[1:3], factor(1:3), integer(), matrix(1:6, 2), 7)) {
  for (i in dropped) print(tryCatch(v[i], error = function(e) "an error"))
}
