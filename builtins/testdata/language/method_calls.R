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
