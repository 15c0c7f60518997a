# Rows, columns, cells and blocks keep the names that R keeps.
plain <- matrix(1:6 / 2, 2)
shapes <- list(plain, `rownames<-`(plain, c("a", "b")), `colnames<-`(plain, c("u", "v", "w")),
               matrix(letters[1:6], 2, dimnames = list(row = c("a", "b"), col = c("u", "v", "w"))), scale(plain))
for (m in shapes) {
  for (picked in list(m[2, 3], m[2, ], m[, 2], m[1:2, 2:3], m[2:1, c(3, 1)], m[1, 2, drop = FALSE], m[-1, c(TRUE, FALSE, TRUE)])) dput(picked)
  m[1, ] <- m[2, ]
  m[, c(3, 1)] <- 0
  m[2, 2] <- NA
  print(m[, ])
}
counts <- matrix(0L, 2, 2, dimnames = list(c("x", "y"), c("x", "y")))
for (pair in list(c("x", "y"), c("y", "y"), c("x", "y"))) counts[pair[1], pair[2]] <- counts[pair[1], pair[2]] + 1L
counts
do.call(`[`, list(plain, quote(expr = ), 2))
