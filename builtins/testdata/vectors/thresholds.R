# Lengths on either side of where a builtin changes its method.
for (n in c(63, 64, 2500)) {
  i <- c(0L, 99L, 100L, 999L, 1000L, 99999L, 100000L, 1023999L, seq_len(n - 8) * 397L)
  print(identical(as.character(i), sprintf("%d", i)))
  print(tail(as.character(c(i, 1024000L, -1L, NA)), 4))
}
for (table in list(c(3, 1, 3), c(NaN, 0, NA), c(3, 1, 3, 0, 7), c("1", NA), 3:1))
  print(match(rep(c(1, -0, NA, NaN, 3), 4), table)[16:20])
print(which(rep(c(TRUE, NA, FALSE), 7)))
print(xor(c(TRUE, TRUE, NA, FALSE), c(TRUE, FALSE, TRUE, FALSE)))
print(bitwXor(c(5L, NA, -2L), 3L))
print(sum(is.finite(c(1:20, 1e200))) + sum(is.infinite(c(1:20, -Inf))) + sum(is.nan(1:20)))
print(as.numeric(c("0.123456789012345", "9007199254740993", "-.5", "5.")) - c(0.123456789012345, 2^53, -0.5, 5))
set.seed(1)
x <- round(rnorm(20000), 1)
for (k in c(3, 11, 13, 401)) print(sum(runmed(x, k) * seq_along(x)))
print(sd(x - mean(x)))
