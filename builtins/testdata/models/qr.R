# The QR decomposition moves aliased columns to the end.
x <- cbind(one = 1, a = 1:4, b = 2:5, c = c(1, 4, 9, 16))
q <- qr(x)
q[c("rank", "pivot")]
zapsmall(qr.R(q))
qr.Q(q)[, 1:3]
qr.coef(q, c(1, 3, 2, 5))
cbind(qr.fitted(q, c(1, 3, 2, 5)), qr.resid(q, c(1, 3, 2, 5)), qr.qy(q, qr.qty(q, 1:4)))
qr.X(q)
qr(matrix(c(2, 1, 5, 1, 3, 7, 4, 4, 9), 3))
qr.solve(matrix(c(2, 1, 1, 3), 2))
solve(qr(x[, 1:2]), c(1, 3, 2, 5))
tryCatch(qr.solve(x), error = conditionMessage)
