# A method's own name is in its call, for match.call, sys.call and conditions.
linmod <- function(x, ...) UseMethod("linmod")
linmod.default <- function(x, y, ...) list(call = match.call(), seen = sys.call())
linmod.formula <- function(formula, data, ...) match.call()
linmod.child <- function(x, ...) NextMethod()
linmod(1:3, 4:6)
linmod(dist ~ speed, cars)
child <- structure(1, class = "child")
linmod(child, 2)$call
print.child <- function(x) stop("no")
`[.child` <- function(x, i) stop("no")
Ops.child <- function(e1, e2) warning("no")
length.child <- function(x) stop("no")
shown <- function(code) print(tryCatch(code, condition = identity))
shown(print(child))
shown(child[1])
shown(child * 2)
shown(length(child))

# An unknown variable is blamed on the function in which it is written.
use <- function(x) x + 1
passes <- function() use(unknown)
shown(unknown)
shown(mean(unknown))
shown(use(unknown))
shown(passes())
shown(use())
cat(try(unknown, silent = TRUE))
shown(glm(c(0, 0, 1, 1) ~ I(1:4), binomial))

# Code that came through the dots is named by its place there.
matched <- function(a, b, ...) match.call()
(function(k, ...) matched(k, ..., z = y))(1, u + 1, "text", v)
(function(...) linmod(...))(pi, 2)$call

Ops.sided <- function(e1, e2) .Method
sided <- structure(1, class = "sided")
list(sided + 1, 1 > sided, sided == sided, -sided)
Summary.sided <- function(..., na.rm) c(.Generic, na.rm, ...length())
list(range(sided), max(sided, 2, na.rm = TRUE))

settings <- function(n, level = 0.95, absent) { z <- 1; d <- 2; as.list(environment()) }
str(settings(10))
