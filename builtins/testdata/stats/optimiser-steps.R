# The counts, and the residues, show that each method takes R's steps.
set.seed(4)
x <- rnorm(40, 3, 2)
normal <- function(p) -sum(dnorm(x, p[1], p[2], log = TRUE))
valley <- function(p) 1 + 40 * (p[2] - p[1]^2)^2 + (1 - p[1])^2
slope <- function(p) c(-160 * p[1] * (p[2] - p[1]^2) - 2 * (1 - p[1]), 80 * (p[2] - p[1]^2))
str(nlminb(c(mean = 1, sd = 1), normal))
str(nlminb(c(1, 1), normal, lower = c(-Inf, 0.01)))
str(nlminb(c(-1.2, 1), valley, slope))
str(nlminb(c(-1.2, 1), valley, slope, lower = -50))
str(nlminb(c(-1.2, 1), valley, slope, upper = c(0.5, 2))[1:3])
str(nlminb(c(-1.2, 1), valley, control = list(iter.max = 3, trace = 1)))
str(nlminb(c(-1.2, 1), valley, control = list(eval.max = 5)))
str(nlminb(c(1, 1), normal, scale = c(2, 0.5)))
optim(c(1, 1), normal, method = "L-BFGS-B", lower = c(-Inf, 0.01), hessian = TRUE)
optim(c(-1.2, 1), valley, slope, method = "L-BFGS-B")
optim(3, function(p) 70 * p^2, method = "L-BFGS-B", lower = -8, upper = 8)$par
optim(c(-1.2, 1), valley, method = "L-BFGS-B", lower = -2, upper = c(0.8, 2))$counts
calls <- 0
fit <- nlm(function(p) { calls <<- calls + 1; valley(p) }, c(0, 0))
c(calls, fit$iterations)
# The first step overflows, and later the curvature is negative.
fit <- suppressWarnings(nlm(function(p) 5 * normal(c(p[1], exp(p[2]))), c(0, 0)))
c(round(fit$estimate, 5), fit$iterations, fit$code)
t <- 1:20 / 4
fit <- suppressWarnings(nlm(function(p) sum((2 * exp(0.4 * t) + sin(7 * t) - p[1] * exp(p[2] * t))^2), c(1, 0.1)))
c(round(fit$estimate, 5), fit$iterations, fit$code)
