say <- function(expr) withCallingHandlers(print(expr, digits = 13), warning = function(w) { cat("Warning:", conditionMessage(w), "\n"); invokeRestart("muffleWarning") })
x <- c(-2.5, 0, 0.3, 1, 7.25, NA)
for (f in c("exp", "log", "log2", "log10", "log1p", "expm1", "sqrt", "sin", "cos", "tan", "asin", "acos", "atan", "sinh", "cosh", "tanh", "asinh", "acosh", "atanh",
            "sinpi", "cospi", "sign", "floor", "ceiling", "trunc", "gamma", "lgamma", "digamma", "trigamma", "factorial", "lfactorial", "cumsum", "cumprod", "cummax", "cummin")) { cat(f, ""); say(get(f)(x)) }
say(c(sin(pi), cos(pi / 2), log(8, 2), log(81, 3), atan2(1, -1), psigamma(2, 2), factorial(20)))
say(c(choose(50, 25), choose(0.5, 2), choose(-2, 3), choose(3, 5), lchoose(1e6, 10), beta(2.5, 3), lbeta(200, 300), lbeta(0.5, 1e8)))
say(round(c(0.15, 2.5, -1.005, 1234.567), c(1, 0, 2, -2))); say(signif(c(123456, 0.00012345), 3)); say(zapsmall(c(1, 1e-20)))
say(c(-7 %% 3, 7 %% -3, -7 %/% 2, 5.5 %% 2, 1 %/% 0.1)); say(c(-7L %% 3L, -7L %/% 2L))
say(c(sum(1:10, 0.5), prod(1:20), mean(c(1, 2, 9, 100), trim = 0.25), mean(c(1, NA), na.rm = TRUE), sum(rep(0.1, 1000)))); say(mean("a"))
say(range(c(2, NA, Inf, 1), finite = TRUE)); say(max("a", "B")); say(pmin(c(a = 1, b = NA), 0, na.rm = TRUE)); say(pmax(matrix(1:4, 2), 2.5)); say(c(any(NA, FALSE), all(NA, na.rm = TRUE)))
z <- complex(real = 3, imaginary = 4); say(c(Mod(z), Arg(z), Re(z^2), Im(Conj(z)))); say(sqrt(-1 + 0i)); say(z / (1 - 2i)); say(sum(z, 1)); say(cumsum(c(z, z))); say(round(exp(z), 2))
say(round(sort(Re(polyroot(c(6, -5, 1)))), 8)); say(round(Mod(polyroot(c(1, 0, 0, 1))), 8))
tryCatch(choose(5, 2.5), warning = conditionMessage)
suppressWarnings(c(choose(7, 2.5), lchoose(7, 3.5), sum(choose(7, (1:2000) / 8) * 2)))
