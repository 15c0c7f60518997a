halves <- split(head(cars, 4), c(1, 2, 1, 2))
scaled <- lapply(halves, transform, z = dist - mean(dist))
unsplit(scaled, c(1, 2, 1, 2))
unsplit(lapply(halves, transform, z = scale(dist)), c(1, 2, 1, 2))
lapply(halves, subset, speed > 4, select = dist)
sapply(halves, with, mean(dist / speed))
by(cars, cars$speed > 10, with, cor(speed, dist))
within_limit <- function(limit) sapply(lapply(halves, subset, TRUE), function(d, most) sum(d$dist < most), limit)
within_limit(5)
sapply(1:2, function(i, unused) i, stop("never needed"))
purrr::map(halves, dplyr::filter, dist > 5)
purrr::map_dfr(halves, dplyr::summarise, m = mean(dist), .id = "half")
purrr::pmap_dbl(list(a = 1:2, `b c` = 3:4), function(`b c`, a, k) a - `b c` * k, k = 2)
apply(diag(2), 1, function(x, unused) sum(x), stop("never needed"))
# A model's call names what came through the dots by its place.
fits <- lapply(split(mtcars, mtcars$am), lm, formula = mpg ~ wt, x = TRUE)
fits[[1]]
anova(fits[[2]]); predict(fits[[1]], data.frame(wt = 3)); confint(fits[[1]]); plot(fits[[1]], 1)
fit_with <- function(...) glm(am ~ wt, ..., data = mtcars)
fit_with(family = binomial)$call
drop1(fit_with(family = "binomial"))
purrr::map(cars, t.test)$dist$data.name
purrr::pmap(cars[1, ], function(speed, dist) deparse(substitute(dist)))
