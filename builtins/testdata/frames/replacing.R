fails <- function(expr) tryCatch(expr, error = function(e) cat("Error:", conditionMessage(e), "\n"))
warns <- function(expr) {
  show <- function(w) { cat("Warning:", conditionMessage(w), "\n"); invokeRestart("muffleWarning") }
  withCallingHandlers(expr, warning = show)
}
d <- data.frame(id = 1:4, x = c(1.5, NA, 3.25, 10), s = c("a", "bb", NA, "a"), f = factor(c("u", "v", "u", NA)))
d
e <- d
e[2, "x"] <- 7
e[1, 1] <- 0.5
e[3, "s"] <- "q"
e[4, "f"] <- "v"
e
d
warns(e[1, "f"] <- "zz")
e[6, ] <- list(9, 9, "n", "u")
e["new", "x"] <- 1
e
e <- d
e[, "k"] <- 1:2
e[6] <- "z"
e[["w"]] <- TRUE
e$x <- NULL
e[c("p", "q")] <- list(1, 2)
e[2, "r"] <- 5
e
e[c("p", "q")] <- NULL
e[, 1:2] <- 1:8
e[e$id > 2, "w"] <- FALSE
e[] <- lapply(e, as.character)
e
e <- d
warns(e[is.na(e)] <- 0)
e
e <- d[1:2]
e[e > 2] <- -1
e
e[cbind(1:2, 2:1)] <- c(8, 9)
e
e[1, ] <- c(5, 6)
e[[2, "x"]] <- 0
e[3:4, ] <- e[1:2, ]
e
fails(e$z <- 1:3)
fails(e[1:2, 1] <- 1:3)
fails(e[1:2, 1:2] <- 1:3)
fails(e[c(NA, TRUE), 1] <- 1)
fails(e[, 5] <- 1)
fails(e[1, 1] <- NULL)
e$m <- matrix(1:8, 4)
e$n <- cbind(a = 1:4)
e$l <- list(1, 2:3, "a", NULL)
e
e[2:3, ]
dim(e)
e <- data.frame()
e[1, "a"] <- 1
e[2, "b"] <- "x"
e
e <- data.frame(a = numeric(), b = character())
e[1, ] <- list(1, "x")
e[nrow(e) + 1, ] <- c(2, "y")
e
str(e)
e <- data.frame()
fails(e$a <- 1:2)
e <- as.data.frame(matrix(NA, 2, 2))
for (i in 1:2) e[i, ] <- c(i, i / 2)
e
