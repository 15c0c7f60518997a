# Either side of each place where an expansion takes over.
for (shape in c(50, 50.5, 700, 1e4, 1e7)) {
  x <- shape + c(-6, -2.2, -2, 0, 0.4, 2, 2.2, 7.9, 8.1) * sqrt(shape)
  print(pgamma(x, shape, log.p = TRUE), digits = 10)
  print(pgamma(x, shape, lower.tail = FALSE), digits = 10)
}
for (df in c(29.5, 30, 65, 198, 1e6)) print(pt(-c(0, 0.4, 0.6, 2, 3.5, 3.7, 9, 19.9, 20.1), df), digits = 10)
print(qt(c(1e-8, 0.025, 0.45), 198), digits = 10)
