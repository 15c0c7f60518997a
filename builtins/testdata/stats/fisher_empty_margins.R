# Empty rows and columns take no part in a simulated p-value, nor any random numbers.
for (cells in list(c(3, 0, 5, 0, 0, 0, 9, 2, 1), c(3, 0, 5, 4, 0, 1, 9, 0, 1))) {
  set.seed(1)
  print(c(fisher.test(matrix(cells, 3), simulate.p.value = TRUE)$p.value, runif(1)))
}
