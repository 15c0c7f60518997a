# Every root is found, in R's order.
for (p in list(c(1, -0.7, 0.1), c(1, 0, 0, 1), c(1, -1.5, 0.75), c(-6, 11, -6, 1), c(0, 0, 2, 1), c(1, 2, 1), c(1i, 2, 1), 1:8)) {
  print(round(polyroot(p), 5) + 0)
}
