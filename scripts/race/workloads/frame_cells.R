set.seed(16)
d <- data.frame(day = 1:15000, rain = rexp(15000), store = 0, state = "")
for (i in 2:nrow(d)) {
  d$store[i] <- max(0, d$store[i - 1] + d[i, "rain"] - 1.1)
  d[i, "state"] <- if (d$store[i] > 0) "wet" else "dry"
}
table(d$state)
