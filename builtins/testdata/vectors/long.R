# Long vectors take the paths that work in blocks, on several cores.
digest <- function(x) cat(typeof(x), length(x), sum(is.na(x)), format(sum(as.numeric(x) * (seq_along(x) %% 101), na.rm = TRUE), digits = 11), "\n")
set.seed(1)
n <- 70000
x <- rnorm(n); k <- sample(-20:20, n, TRUE); g <- runif(n) < 0.4; h <- runif(n) < 0.5
x[sample(n, 50)] <- NA; k[sample(n, 50)] <- NA; g[sample(n, 5000)] <- NA; h[sample(n, 5000)] <- NA
for (op in c("+", "-", "*", "/", "%%", "%/%", "<", ">=", "==", "!=", "&", "|")) {
  f <- match.fun(op)
  digest(f(k, 3L)); digest(f(k, rev(k) + 21L)); digest(f(k, c(0.5, 2, 3, 4, 5, 6, 7))); digest(f(abs(k[1:3500]), k + 0.5)); digest(f(g, h + 1L)); digest(f(2, k + 0.5))
}
digest(g & h); digest(g | h); digest(!g); digest(x^3); digest(x^-2 > 1); digest(x^0.5); digest(0.9^k); digest(abs(x)^x); digest(x^0)
digest(suppressWarnings(k * 200000000L))
digest(x[g]); digest(x[abs(k) + 1L]); digest(x[-5]); digest(x[-n]); digest(x[c(1L, 70001L)]); digest(rev(k)); digest(which(g))
digest(ifelse(g, k, 0L)); digest(ifelse(g, h, FALSE)); print(table(ifelse(g, "a", c("b", "c")), useNA = "ifany"))
digest(replace(x, g, 2L)); digest(replace(k, g, 0.5)); digest(replace(h, g, NA)); digest(replace(h, g, 7L))
for (i in 1:4) { digest(!is.na(x) & (seq_len(n) > i | (1:n) %% 3L == 0)); digest(seq_len(n) * 20000L - i) }
digest(tanh(x * 3)); digest(pmax(x, 0)); digest(pmin(na.omit(x), 0.5)); digest(round(x, 2)); digest(cumsum(k)); digest(rle(g)$lengths); digest(rep(k, each = 2))
digest(order(x)); digest(order(k, -x, na.last = FALSE)); digest(order(g, k, decreasing = TRUE)); digest(sort(x)); digest(sort(k)); digest(rank(k))
digest(findInterval(k, -3:3, left.open = TRUE)); digest(cut(k, c(-20, 0, 5, 20), right = FALSE, include.lowest = TRUE))
digest(cummax(k)); digest(nchar(as.character(k / 4))); digest(letters[k + 21] != "c"); digest(cumprod(1 + na.omit(x) / 100))
digest(spline(1:50, x[1:50], n = n, xmin = -2, xmax = 55, method = "natural")$y); digest(svd(matrix(na.omit(x)[1:3000], 600))$u)
digest(match(letters[k + 21], c("z", NA, "c")))
print(c(range(k, na.rm = TRUE), mean(g, na.rm = TRUE), sum(k), max(x, na.rm = TRUE)))

m <- matrix(x, ncol = 7)
m[1, 1] <- 100; x[2] <- 200
print(c(m[1:2, 1], x[1:2]))
digest(t(m)); digest(matrix(k, ncol = 7, byrow = TRUE)); digest(m[g[1:10000], c(2, NA)]); digest(rbind(x, k)); digest(rowMeans(m, na.rm = TRUE))
digest(rowSums(m > 0)); digest(colMeans(matrix(k, 700), na.rm = TRUE)); digest(colSums(t(m))); digest(sweep(m, 2, 1:7)); digest(sweep(m, 1, 1:10000, "/")); digest(sweep(array(k, c(100, 7, 100)), 2, 1:7))

u <- runif(n)
for (draws in list(rexp(n, 2), rexp(n, u + 1), rnorm(n, u, 2), rgamma(n, 1.1), rchisq(n, 30), rweibull(n, 2, 3), rbinom(n, 1, u),
  rbinom(n, 9, 0.8), rbinom(n, 200, 0.4), rbinom(n, 1e5, 0.9), rpois(n, 9), rpois(n, 40), rt(n, 5), rt(n, 1.5), rbeta(n, 2, 3), rbeta(n, 9, 2), rlogis(n, 1, 2), rbinom(n, 20, u),
  sample(n), sample(40000, n, TRUE), sample(5, n, TRUE, 1:5),
  sample(300, n, TRUE, u[1:300]), sample(n, 5000, TRUE, u))) digest(draws)
print(runif(1))

z <- runif(300001)
print(c(sum(z), mean(z), var(z), cov(z, rev(z)), sum(c(z, Inf)), mean(c(NA, z))), digits = 14)
digest(suppressWarnings(dexp(x, c(2, 0, -1, Inf, 0.5)) > 0.1)); digest(dexp(u, 3, log = TRUE)); digest(pmin(0.5, u))
