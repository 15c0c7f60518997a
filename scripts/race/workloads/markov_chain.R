set.seed(3)
P <- matrix(c(0.7, 0.2, 0.1, 0.3, 0.4, 0.3, 0.2, 0.3, 0.5), 3, byrow = TRUE)
state <- integer(300000); state[1] <- 1L
for (t in 2:length(state)) state[t] <- sample(1:3, size = 1, prob = P[state[t - 1], ])
table(state)
