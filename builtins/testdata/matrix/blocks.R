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
cube <- array(1:24, 2:4)
cube[2, 3, 4] <- 0L
dimnames(cube) <- list(NULL, c("u", "v", "w"), NULL)
c(cube[2, 3, 4], cube[[1, 2, 3]])
dimnames(cube)[[1]] <- c("a", "b")
cube[1, 2, 3]
(11:16)[-(1:2)]
c(match(2, c(NA, 1L, 2L)), match(2.5, 1:3), match("b", c(NA, "b")), match(NA, c(1, NA)), match(TRUE, c(0, 1)))
