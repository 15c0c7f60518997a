# Numbers that are already in order, or are but for a missing one.
for (x in list(c(1, 1, 2, Inf), c(NA, 1L, 2L), c(NaN, 1, 2), c(1, NA, 2), c(0, -0, 3), c("a", "b", NA))) {
  cat(order(x), "|", order(x, decreasing = TRUE), "|", order(x, na.last = FALSE), "\n")
}
