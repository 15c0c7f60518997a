warns <- function(expr) {
  show <- function(w) { cat("Warning:", conditionMessage(w), "\n"); invokeRestart("muffleWarning") }
  withCallingHandlers(expr, warning = show)
}
d <- head(iris, 4)[c(1, 2, 5)]
names(d)[2] <- "w"
m <- head(mtcars[1:3], 3)
e <- d
e$p <- predict(lm(w ~ Sepal.Length, d))
e$p
e$t <- tapply(1:4, 1:4, sum)
e
e$z <- scale(e$w)
e
str(e)
e$q <- d["w"]
e
e[, "k"] <- d["w"]
names(e)
e[, c("u", "v")] <- cbind(1:4, 5:8)
e[c("u", "v")]
e$new[e$w > 3] <- "hi"
e$new
e[e$w > 3.1, c("u", "v")] <- NA
e[c("u", "v")]
e[, "u"] <- factor(e$u)
e$u
e[1, c("w", "v")] <- c(0, 1)
e[1:2, "mm"] <- matrix(1:2)
e$mm
e[, 1:2] <- scale(e[, 1:2])
e[1:2]
e[, "w"] <- scale(e$w)
e["w"]
e <- d
e[5, ] <- e[1, ]
e
e[6, 1] <- 1
e[8, 2] <- 2
e
e[2, ] <- NA
e[1:2, ]
e <- e[-2, ]
warns(e[nrow(e) + 1, ] <- list(1, 2, "s"))
e
e[e$w > 100 & !is.na(e$w), "w"] <- 1
e[0, "z"] <- 1
dim(e)
e[["w"]][1] <- 5
e[1, 2]
e[, 1][2] <- 9
e[2, ]$w <- 7
e[1:2, ]
e$Species <- NULL
e[2:3] <- list(NULL)
head(e, 1)
e <- data.frame(d = as.Date("2020-01-01") + 0:1, s = c("a", "b"))
e[1, "d"] <- as.Date("2021-01-01")
e[2, "d"] <- "2022-02-02"
e
e[3, ] <- list(as.Date("2000-01-01"), "c")
e
e[, "s"] <- factor(c("x", "y", "z"))
e[1, "s"] <- factor("y")
e
aggregate(d ~ s, e, min)
tapply(e$d, e$s, min)
split(e, e$d)[1]
merge(e, e, "d")
table(e$d)
summary(e)
as.matrix(e)
unique(e$d)
rbind(e, e)[4, ]
apply(e, 1, paste, collapse = " ")
