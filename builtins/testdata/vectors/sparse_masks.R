x <- seq_len(1003)
mask <- x %in% c(1, 8, 9, 500, 1001, 1003)
print(x[mask])
mask[c(17, 1002)] <- NA
print(x[mask])
print(subset(data.frame(x), mask)$x)
print(bitwXor(c(1L, NA, -5L, 7L), c(3L, 2L)))
m <- outer(1:20, 1:20)
print(c(isSymmetric(m), isSymmetric(replace(m, 2, 0)), isSymmetric(replace(m, 207, 0))))
