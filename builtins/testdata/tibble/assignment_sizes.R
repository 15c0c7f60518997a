library(tibble)
stops <- function(expr) inherits(try(expr, silent = TRUE), "try-error")
u <- tibble(a = 1:4, b = 5:8)
c(stops(u$c <- 1:2), stops(u[["c"]] <- 1:2), stops(u[, "c"] <- 1:2), stops(u[1:4, "a"] <- 1:2), stops(u[c("c", "d")] <- 1:8))
c(stops(u[1, ] <- c(3L, 4L)), stops(u[7, ] <- list(1L, 2L)), stops(u[c(TRUE, FALSE), "a"] <- 0L))
u[5, ] <- list(9L, 0L)
u[c("c", "d")] <- matrix(1:10, 5)
u$e <- c(v = 1, w = 2, x = 3, y = 4, z = 5)
u
u$e
