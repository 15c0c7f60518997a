say <- function(expr) tryCatch(print(expr), error = function(e) cat("Error:", conditionMessage(e), "\n"))
area <- function(shape, ...) UseMethod("area")
area.default <- function(shape, unit = "m", ...) paste("area in", unit)
area.square <- function(shape, ...) c("square", NextMethod(unit = "cm"))
area.numeric <- function(shape, ...) c("numeric", NextMethod())
area(structure(1, class = c("square", "shape"))); area(1L); area("a")
lonely <- function(x) UseMethod("lonely"); say(lonely(1)); say(lonely(matrix("a")))
money <- function(x) structure(x, class = "money")
Ops.money <- function(e1, e2) { v <- get(.Generic)(unclass(e1), unclass(e2)); if (.Generic %in% c("+", "*")) money(v) else v }
Math.money <- function(x, ...) money(get(.Generic)(unclass(x), ...))
Summary.money <- function(..., na.rm) paste(.Generic, "of money")
format.money <- function(x, ...) paste0("$", unclass(x)); print.money <- function(x, ...) cat(format(x), "\n")
"[.money" <- function(x, i) money(NextMethod()); "[<-.money" <- function(x, i, value) { cat("set\n"); NextMethod() }
length.money <- function(x) 99L
m <- money(c(1.234, 5)); m + 1; 2 * m; m > 2; round(m, 1); max(m); m[2]; m[1] <- 7; m; length(m); list(a = m)
"$.record" <- function(x, name) paste("field", name); "$<-.record" <- function(x, name, value) { attr(x, name) <- value; x }
r <- structure(list(), class = "record"); r$z; r$k <- 2; attr(r, "k")
toString.tag <- function(x, ...) "a tag"; toString(structure(1, class = "tag"))
registerS3method("area", "circle", function(shape, ...) "round"); area(structure(1, class = "circle"))
inherits(m, c("a", "money"), which = TRUE); oldClass(1); unclass(m); class(quote(a + b)); class(sum); class(NULL); class(quote(if (a) b))
x <- 1:4; attr(x, "dim") <- c(2, 2); attributes(x); class(x) <- "numeric"; storage.mode(x) <- "character"; x
structure(1:4, .Dim = c(2L, 2L), note = "n"); I(1:3)[2]
