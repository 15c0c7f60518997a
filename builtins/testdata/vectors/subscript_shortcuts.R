# The usual subscripts have paths of their own. Each result is boiled down to its layout and a checksum.
digest <- function(expr) {
  r <- tryCatch(expr, error = function(e) "error", warning = function(w) "warning")
  codes <- utf8ToInt(paste(deparse(list(typeof(r), as.character(r), attributes(r)[sort(names(attributes(r)))])), collapse = ""))
  sum(codes * seq_along(codes)) %% 997
}
vectors <- list(1:24 / 2, 24:1, letters[1:24], 1:24 %% 3 == 0, setNames(1:24, LETTERS[1:24]), matrix(1:24 / 4, 12), array(1:24, 24), ts(24:1), factor(1:24 %% 3), as.list(1:24))
flat <- list(TRUE, FALSE, NA, 1:12, 13:24, 14:25, 0:11, 12:1, 2:3, -(1:12), 1:24 > 5, c(NA, 1:23 > 5), 1:24 > 99, c(TRUE, FALSE), matrix(1:12, 6), factor(1:12), 3:14 + 0)
for (x in vectors) {
  cat(sapply(flat, function(i) digest(x[i])), "\n")
  if (is.object(x)) next
  for (v in list(12:1, 1:12 / 8, letters[1:12], 0.5)) cat(sapply(flat, function(i) digest({ x[i] <- v; x })), "\n")
}

ways <- list(quote(expr = ), 2, TRUE, 1:2, 9, -1)
picks <- expand.grid(1:6, 1:6, 1:6)
for (A in list(array(1:24 / 2, 2:4), array(1:12, c(2, 3, 2)), array(1:6 / 2, c(3, 1, 2)), array(1:8 / 2, c(2, 2, 2), list(NULL, c("a", "b"), NULL)))) {
  calls <- lapply(seq_len(nrow(picks)), function(k) as.call(c(as.name("["), quote(A), ways[unlist(picks[k, ])])))
  cat(rowsum(sapply(calls, function(call) digest(eval(call))), picks[[3]]), "|")
  cat(rowsum(sapply(calls, function(call) digest(eval(bquote({ .(call) <- -seq_along(.(call)); A })))), picks[[3]]), "\n")
}
B <- array(1:24, c(2, 2, 3, 2))
c(digest(B[2, , , 1]), digest(B[, , , 2]), digest(B[1, 2, , ]), digest(B[, 1, , 2]), digest(B[1, 1, 2, , drop = FALSE]))

for (cell in list(matrix(2.5), c(a = -1), matrix(NA_real_), structure(3, unit = "m"))) for (n in list(2L, NA, 0.5, TRUE))
  cat(digest(cell + n), digest(n / cell), digest(cell^n), digest(n * (cell - 1)), digest(cell), "\n")

L <- list(a = c(1, 2), ab = 1:2, n = 0)
set <- function(L, k) { kept <- L$a; before <- L; L$a[k] <- 5; L$a[k] <- 6; L[[2]][k] <- 0.5; L$n <- k; L[[3]] <- L$n + 1; list(L, kept, before) }
for (k in list(1, 2L, 3, TRUE, 0, -1)) cat(digest(set(L, k)), digest(L), "\n")
