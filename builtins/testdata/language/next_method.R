# The next method sees the current one's formals as they now stand.
f <- function(x, ...) UseMethod("f"); o <- structure(1, class = "a")
f.default <- function(x, k = 2, ...) { print(unclass(x)); print(k); print(substitute(x)); print(substitute(k)); print(match.call()); cat("--\n") }
f.a <- function(x, k = 1, ...) { x <- 10; k <- 20; NextMethod() }; f(o); f(o, 3+4); f(k = 3+4, o); f(x = o, z = 1+1)
f.a <- function(x, k = 1, ...) { NextMethod() }; f(o, 3+4)
f.a <- function(y, ...) { y <- 10; NextMethod() }; f(o, 3+4)
"[.a" <- function(x, i) { i <- i + 1; x <- x * 2; NextMethod() }; v <- structure(1:5, class = "a"); print(unclass(v[1]))
"[<-.a" <- function(x, i, value) { value <- value * 100; NextMethod() }; v[1] <- 2; print(unclass(v))
Ops.b <- function(e1, e2) { e1 <- unclass(e1) + 100; NextMethod(.Generic) }; b <- structure(1, class = "b"); print(unclass(b + 1))
print.b <- function(x, ...) { x <- unclass(x); NextMethod() }; b
"$.rec" <- function(x, name) { cat("get", name, "\n"); NextMethod() }
"$<-.rec" <- function(x, name, value) { value <- toupper(value); NextMethod() }
"[[.rec" <- function(x, i, ...) { i <- tolower(i); NextMethod() }
r <- structure(list(a = "x", name = "n"), class = "rec"); r$a; r$b <- "y"; r[["B"]]; names(r)
"[.grid" <- function(x, i, j, ..., drop = FALSE) structure(NextMethod(drop = drop), seen = nargs())
g <- structure(matrix(1:4, 2), class = "grid"); g[1, ]; g[, 2]; g[3]
"[.frame" <- function(x, i, j, ...) { out <- NextMethod(); attr(out, "mark") <- 1; out }
d <- structure(head(cars, 3), class = c("frame", "data.frame")); attributes(d[2, ])$mark; dim(d[, 1:2]); dim(d[1])
print.frame <- function(x, digits = 2, ...) { x$speed <- x$speed / 3; cat("A frame\n"); NextMethod(digits = digits) }; d
lazy <- function(x, y) UseMethod("lazy"); lazy.a <- function(x, y) NextMethod(); lazy.default <- function(x, y) function() y
later <- lazy(o, { cat("now\n"); 5 }); invisible(lazy(o, stop("never"))); later()
asks <- function(y) lazy(o, y); lazy.default <- function(x, y) missing(y); asks(); asks(1); lazy(o)
summary.wrapped <- function(object, ...) { object$call <- quote(hidden()); NextMethod() }
m <- lm(dist ~ speed, cars); class(m) <- c("wrapped", "lm"); summary(m)$call
