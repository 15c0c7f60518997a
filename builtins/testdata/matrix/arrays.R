say <- function(expr) tryCatch(withCallingHandlers(print(expr), warning = function(w) { cat("Warning:", conditionMessage(w), "\n"); invokeRestart("muffleWarning") }),
                               error = function(e) cat("Error:", conditionMessage(e), "\n"))
m <- matrix(1:6, 2, byrow = TRUE, dimnames = list(row = c("a", "b"), col = c("x", "y", "z"))); m; t(m); t(c(p = 1, q = 2))
say(matrix(1:6, 4)); say(matrix(1:6, 2, 2)); say(matrix(1:2, ncol = -1)); diag(2:3); diag(2, 2, 3); diag(c(a = 1, b = 2)); diag(m); row(m) + col(m); m[upper.tri(m)]
rownames(m) <- NULL; m; colnames(m)[2] <- "w"; m; say({ v <- 1:2; colnames(v) <- "a" }); colnames(diag(2), do.NULL = FALSE); NROW(1:3); NCOL(1:3)
a <- 1:2; cbind(a, b = 3, m); rbind(m, total = colSums(m)); cbind(1:2, c("u", "v")); say(rbind(m, 1:2)); say(cbind(m, matrix(1:3))); cbind(a + 1, deparse.level = 2); rbind(NULL, a)
apply(m, 1, sum); apply(m, 2, range); apply(m, c(1, 2), function(v) v * 2); apply(m, 1, function(r) r / sum(r)); apply(m, 1, function(r) r[r > 2]); say(apply(1:3, 1, sum))
cube <- array(1:12, c(2, 3, 2), list(A = c("a1", "a2"), B = NULL, C = c("c1", "c2")))
apply(cube, c(1, 3), sum); apply(cube, "C", dim); aperm(cube, c(3, 1, 2))[, , 1]; rowSums(cube, dims = 2); colMeans(cube); asplit(m, 1); slice.index(m, 2)
sweep(m, 2, colMeans(m)); sweep(m, 1, c(2, 4), "/"); scale(m); scale(1:3, center = FALSE, scale = 2); rowMeans(cbind(c(1, NA), 3), na.rm = TRUE); max.col(m, "first")
outer(c(a = 1, b = 2), 1:3); outer(1:2, 1:2, paste); say(outer(1:2, 1:2, function(a, b) 1)); kronecker(diag(2), matrix(1:2, 1)); 1:2 %o% 1:2; drop(m[1, , drop = FALSE]); as.array(c(a = 1))
