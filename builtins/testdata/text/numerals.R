r <- as.roman(c(4, 1990, 0, 3888))
r
r[2] + 10
r > 5
as.integer(as.roman(c("xiv", "12")))
paste("Chapter", rep(as.roman(2), 2))
format(as.roman(1:3))
as.hexmode(c(10, 255))[2]
adist(c(a = "kitten", b = "Sit"), c("sitting", NA), ignore.case = TRUE)
adist(c("ab", "ba"))
table(strsplit("hello", ""))
letters_of <- strsplit("hello", "")
table(letters_of)
format(summary(c(1000, 25000)), big.mark = ",")
t(summary(1:12))
diff(summary(c(1000, 25000.5, 7)))
