fails <- function(expr) tryCatch(expr, error = function(e) cat("Error:", conditionMessage(e), "\n"))
warns <- function(expr) {
  show <- function(w) { cat("Warning:", conditionMessage(w), "\n"); invokeRestart("muffleWarning") }
  withCallingHandlers(expr, warning = show)
}
f <- factor(c("b", "a", NA, "c", "a"))
f
o <- ordered(c("lo", "hi", "mid"), levels = c("lo", "mid", "hi"))
o
as.ordered(3:1)
is.ordered(o)
f[2:3]
f[2:3, drop = TRUE]
f[[1]]
f[-1]
f[10]
warns(f[1] <- "z")
f
f[[1]] <- "c"
f[7] <- "a"
f
levels(f) <- c("x", "x", "y")
f
levels(f) <- list(one = "x", two = c("y", "q"))
f
fails(levels(f) <- "a")
levels(f)[1] <- NA
f
droplevels(o[1:2])
addNA(f)
addNA(o, ifany = TRUE)
nlevels(f)
nlevels(1)
levels(1)
relevel(factor(1:3), "3")
relevel(factor(1:3), 2)
fails(relevel(factor(1:3), "4"))
fails(relevel(o, "hi"))
fails(relevel(1:3, 2))
reorder(factor(c("a", "b", "c", "a")), c(3, 1, 2, 5))
reorder(c("a", "b"), 1:2, decreasing = TRUE)
c(o, o)
c(factor("a"), factor("b"))
c(o, 1)
unlist(list(o, factor("z")))
rep(o, 2)
rep(o, each = 2)
as.vector(o)
as.integer(o)
as.character(o)
as.list(o[1:2])
as.logical(factor(c("T", "no")))
format(o)
is.na(f)
length(o) <- 4
o
