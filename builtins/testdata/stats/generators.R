# A checksum of each generator's draws in each regime, and where it leaves the stream.
check <- function(label, draw) {
  set.seed(7); x <- draw(2000)
  cat(label, typeof(x), sprintf("%.11g", sum(x * (1:2000 %% 97))), sprintf("%.10f", runif(1)), "\n")
}
for (n in c(1, 2, 20, 59, 60, 100, 1000, 1e5, 1e7, 1e9, 3e9)) for (p in c(1e-6, 0.05, 0.3, 0.5, 0.99)) check(paste("binom", n, p), function(k) rbinom(k, n, p))
for (m in c(1e-3, 0.5, 4, 9.99, 10, 11.5, 30, 1e3, 1e6, 1e10)) check(paste("pois", m), function(k) rpois(k, m))
for (a in c(1e-3, 0.1, 0.9, 1, 1.3, 3.686, 5, 13.1, 1e3, 1e9)) check(paste("gamma", a), function(k) rgamma(k, a))
for (a in c(1e-3, 0.3, 1, 1.1, 7, 1e4)) for (b in c(1e-3, 0.3, 1, 2, 1e4)) check(paste("beta", a, b), function(k) rbeta(k, a, b))
for (m in c(3, 25, 100, 5000, 1e6)) for (n in c(7, 25, 200, 1e5)) for (f in c(0.1, 0.5, 0.8)) check(paste("hyper", m, n, f), function(k) rhyper(k, m, n, round(f * (m + n))))
for (df in c(0.5, 1, 3, 100, Inf)) check(paste("t", df), function(k) rt(k, df))
for (df in c(0.5, 3, 100)) for (l in c(0, 2, 50)) { check(paste("ncp", df, l), function(k) rt(k, df + 2, l) + rchisq(k, df, l) + rf(k, df, 9, l) + rbeta(k, df, 2, l)) }
for (s in c(0.1, 3, 1e4)) for (p in c(0.01, 0.5, 1)) check(paste("nbinom", s, p), function(k) rnbinom(k, s, p) + rnbinom(k, s, mu = 1 / p) + rgeom(k, p))
check("closed", function(k) rexp(k, 3) + rlogis(k) + atan(rcauchy(k)) + rweibull(k, 0.7, 2) + rlnorm(k) + rf(k, 3, Inf))
check("ranks", function(k) rsignrank(k, 12) + rwilcox(k, 3, 9))
check("tables", function(k) sapply(r2dtable(k, c(30, 2, 19), c(5, 20, 25, 1)), function(t) sum(t * 1:12)))
check("multinom", function(k) colSums(rmultinom(k, 500, c(1, 5, 0, 2, 9)) * 1:5))
check("walker", function(k) sample(500, k, TRUE, sqrt(1:500)))

for (m in c(1e5, 1e8, 1e9)) for (n in c(1e9, 2e9)) for (drawn in c(1e6, 1e8)) { set.seed(drawn / 1e4 + m / 1e5); cat(sum(rhyper(1e4, m, n, drawn) %% 1000), runif(1), "\n") }
for (n in c(1e12, 1e14, 1e15)) for (p in c(0.3, 0.77)) check(paste("binom", n, p), function(k) rbinom(k, n, p) %% 1000)
