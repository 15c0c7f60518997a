warns <- function(expr) {
  show <- function(w) { cat("Warning:", conditionMessage(w), "\n"); invokeRestart("muffleWarning") }
  withCallingHandlers(expr, warning = show)
}
head(ChickWeight, 2)
head(CO2, 2)
str(Orange)
head(freeny, 2)
BOD
euro <- 1
head(state.x77, 2)
data(state)
data("iris", "cars")
ls(pattern = "^state")
data(Boston, package = "MASS")
dim(Boston)
print(data(women))
warns(data(nonesuch))
head(longley, 2)
eurodist[1:2]
anscombe[1, ]
str(infert)
VADeaths
head(Loblolly, 2)
