# The bytes written for each type are the very ones that GNU R writes, so R reads them.
values <- list(NULL, c(TRUE, NA), c(a = 2L), c(0.5, -Inf), 1i, as.raw(255), c("é", NA), list(a = list()), factor("u"),
               quote(f(x, b = x[, 1])), y ~ x, expression(a), pairlist(a = 1), globalenv(), function(x, k = 2) x * k)
for (v in values) cat(paste(serialize(v, NULL, version = 2)[-(1:14)], collapse = ""), "\n")

# A model's family is made again when it is loaded.
fit <- glm(am ~ wt, binomial("probit"), mtcars)
saveRDS(fit, "fit.rds")
predict(readRDS("fit.rds"), data.frame(wt = 3), type = "response")
