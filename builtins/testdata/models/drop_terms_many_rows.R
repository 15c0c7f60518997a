# With many rows the candidate models are compared on a condensed problem, unless columns are aliased.
set.seed(3)
d <- data.frame(a = rnorm(300), b = runif(300), g = gl(3, 100), h = gl(2, 1, 300), w = c(0, runif(299)))
d$y <- d$a + rnorm(300)
print(drop1(lm(y ~ a + b + g + h, d), test = "F"))
print(add1(lm(y ~ a, d, weights = w + 1), ~ . + b + g + h + I(a^2)))
print(formula(step(lm(y ~ a + b + g * h + offset(b), d, weights = w), trace = 0)))
print(drop1(lm(y ~ a + b + I(a + b) + g + h, d)))
