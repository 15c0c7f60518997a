set.seed(23)
n <- 2000; stay <- matrix(c(0.9, 0.2, 0.1, 0.8), 2); state <- rep(1, n)
for (t in 2:n) state[t] <- sample(1:2, 1, prob = stay[state[t - 1], ])
counts <- rpois(n, c(2, 7)[state])
minus_ll <- function(p) {
  leave <- plogis(p[3:4]); moves <- rbind(c(1 - leave[1], leave[1]), c(leave[2], 1 - leave[2]))
  rates <- exp(p[1:2]); belief <- c(0.5, 0.5); total <- 0
  for (t in 1:n) {
    belief <- (belief %*% moves) * dpois(counts[t], rates)
    total <- total + log(sum(belief)); belief <- belief / sum(belief)
  }
  -total
}
round(optim(c(1, 2, -1, -1), minus_ll)$par, 2)
