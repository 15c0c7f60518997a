# A handler of tryCatch is guarded by those listed after it, and not by those before.
guarded <- function(code) tryCatch(code, error = function(e) "outside")
guarded(tryCatch(warning("a"), warning = function(w) stop("b"), error = function(e) "beside"))
guarded(tryCatch(warning("a"), error = function(e) "beside", warning = function(w) stop("b")))
guarded(tryCatch(message("a"), message = function(m) warning("b"), warning = function(w) stop("c"), error = conditionMessage, finally = cat("last\n")))
guarded(tryCatch(stop("a"), error = function(e) stop("again")))

tryCatch(stop("boom", call. = FALSE), error = function(e) sprintf("Failed: %s", e))
wordy <- function() stop("a very long message that goes on and on past the usual width of a line in R")
try(wordy(), silent = TRUE)[1]
none <- function(...) missing(...)
c(none(), none(1), none(1, b = 2))
