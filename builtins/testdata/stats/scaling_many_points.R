# Distances in few dimensions leave most eigenvalues at zero; only the leading vectors are needed.
set.seed(4)
x <- matrix(rnorm(900), 300) %*% diag(3:1)
s <- cmdscale(dist(x), k = 2, eig = TRUE)
print(abs(head(s$points)))
print(s$eig[1:3])
print(max(abs(dist(cmdscale(dist(x), k = 3)) - dist(x))) < 1e-10)
