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
o < "hi"
"mid" <= o
o > o[3]
max(o)
range(o)
o == "lo"
sort(o)
rev(o)
warns(o + 1)
warns(f + 1)
warns(f < "b")
fails(sum(f))
fails(sqrt(f))
fails(sum(o))
f == "a"
"a" != f
f == c("b", "a", "a", "a", "a")
f == f
f == NA
factor(1:2) == 1
factor(1) == factor(2)
factor(1:2)[1] == factor(2:3)[1]
fails(factor(1:2) == factor(3))
fails(factor(1:2) == factor(2:3))
