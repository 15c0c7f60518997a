# Annealing with functions that draw random numbers themselves.
set.seed(1)
roads <- as.matrix(eurodist)[1:7, 1:7]
swap <- function(s) { i <- sample(7, 2); s[i] <- s[rev(i)]; s }
optim(1:7, function(s) sum(roads[cbind(s, c(s[-1], s[1]))]), swap, method = "SANN", control = list(maxit = 300, temp = 500))[1:2]
optim(c(3, 3), function(s) sum(s^2) + runif(1), method = "SANN", control = list(maxit = 50))$par
runif(1)

# nlminb takes Newton's steps when it has the Hessian.
X <- cbind(1, rnorm(100), rnorm(100))
y <- rbinom(100, 1, plogis(X %*% c(0.3, -1, 0.6)))
nlminb(c(0, 0, 0), function(b) -sum(dbinom(y, 1, plogis(X %*% b), TRUE)), function(b) -crossprod(X, y - plogis(X %*% b)),
       function(b) crossprod(X * sqrt(c(dlogis(X %*% b)))))
round(nlminb(0.1, function(x) x^4 - x^2, function(x) 4 * x^3 - 2 * x, function(x) matrix(12 * x^2 - 2))$par, 6)
