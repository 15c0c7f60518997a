fft(1:8)
Arg(fft(c(-1, -2, 5, -2)))
fft(c(1, 0, 0, 2, 0, 0), inverse = TRUE)

# Each radix, and primes that are too large for one, against the definition.
set.seed(1)
for (n in c(1, 2, 12, 49, 97, 101, 200, 202, 360)) {
  z <- complex(real = rnorm(n), imaginary = rnorm(n))
  k <- seq_len(n) - 1
  direct <- exp(-2i * pi * (outer(k, k) %% n) / n) %*% z
  cat(n, max(Mod(fft(z) - direct)) < 1e-11, max(Mod(fft(fft(z), inverse = TRUE) / n - z)) < 1e-13,
      max(Mod(fft(Re(z)) + 1i * fft(Im(z)) - direct)) < 1e-11, "\n")
}
