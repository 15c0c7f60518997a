# Formulas are calls that remember where they were written.
f <- y ~ a + b
f[[2]]
f[-2]
as.character(f)
f[[3]] <- quote(z)
f
terms(y ~ a * b + offset(w) - 1)
labels(terms(y ~ (a + b + c)^2 - a:b))
attr(terms(y ~ a / b / c), "factors")
attr(terms(y ~ b %in% a + a), "term.labels")
attr(terms(y ~ s(x) + z, specials = c("s", "t")), "specials")
formula(terms(mpg ~ . - hp, data = mtcars[1:4]))
formula(terms(mpg ~ . + log(cyl), data = mtcars[1:3]))
formula(terms(y ~ a * b, simplify = TRUE))
formula(delete.response(terms(y ~ a + offset(b))))
formula(drop.terms(terms(y ~ a + b + c), 2, keep.response = TRUE))
formula(terms(y ~ a + b + c)[-1])
update(y ~ x + z, log(.) ~ . * w)
update(y ~ x - 1, . ~ . - x)
update(y ~ x + (1 | g), ". ~ . + z")
reformulate(c("a", "b"), "y", intercept = FALSE)
as.formula(paste("y ~", paste0("x", 1:20, collapse = " + ")))
formula(trees)
for (bad in expression(as.formula("y"), terms(y ~ .), terms(y ~ x^0.5), terms(y ~ 2 + x)))
  print(tryCatch(eval(bad), error = conditionMessage))
