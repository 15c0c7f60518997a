# Package readr, and the labelled vectors of haven.
suppressMessages(library(readr))
rd <- function(...) str(as.data.frame(suppressWarnings(read_csv(..., show_col_types = FALSE))), give.attr = FALSE)
rd(I("a,b,c,d\n 1 ,x y,2020/01/02,1/2/20\nNA,,2020/01/03,3/4/20"))
rd(I("a,b,c,d\n1,2,x,y"), col_types = "icf_")
rd(I("a,b,c\n1,02/01/2020,x\nq,03/01/2020,y"), col_types = cols(a = col_integer(), b = col_date("%d/%m/%Y"), .default = col_factor(c("y",
    "x"))))
rd(I("a,b\n1,2"), col_types = cols_only(b = "c"))
rd(I("a,b\n1,2"), col_types = list(a = "c"))
rd(I("t\n# c\n1,2\n3,4"), skip = 1, comment = "#", col_names = FALSE, n_max = 1)
rd(I("1,-9\n3"), col_names = c("x", "y"), na = "-9")
rd(I("a,b,c\n1,2,3"), col_select = c(c, a))
rd(I("a,b\n"))
read_csv(I("a,b\n1,x\n2,y"), show_col_types = FALSE)
str(read_csv(I("a b,d\n1,2020-01-01"), show_col_types = FALSE))
class(read_csv(I("a\n1"), show_col_types = FALSE)[1, ])
spec(read_tsv(I("a\tb\n1\tT"), show_col_types = FALSE))
read_csv2(I("a;b\n1,5;1.200"), show_col_types = FALSE)$a
read_delim(I("a|b\n1| x"), "|", show_col_types = FALSE)$b
read_table(I("a  b\n1 x"), show_col_types = FALSE)$a
read_csv(I("t\n10:00:30\n"), show_col_types = FALSE)$t
read_lines(I("a\nb\nc"), skip = 1, n_max = 1)
parse_number(c("$1,200.50", "20%", "-3 m", "x.5", "1e3", NA, "2-3"))
parse_number("1.200,5", locale = locale(decimal_mark = ","))
parse_integer(c(" 1", ""))
parse_logical(c("T", "0"))
parse_date("2020-03-01")
parse_datetime("2020-03-01T10:00:00+01:00")
levels(parse_factor(c("b", "a")))
x <- data.frame(n = c(1.5, NA, 1e+05, 1/3, 1e-04, 1e+15, 1e-10, 0.0012), s = c("a\"b", NA, "c,d", "", "NA", "e f",
    "g", "h"), d = as.Date("2020-01-01"), t = as.POSIXct("2020-01-01 10:00", tz = "UTC"))
write_csv(x, "x.csv")
writeLines(readLines("x.csv"))
write_tsv(x[1:2, ], "x.csv", na = "")
write_delim(x[6, ], "x.csv", append = TRUE)
writeLines(readLines("x.csv"))
write_rds(1:2, "x.rds")
read_rds("x.rds")
h <- haven::labelled(c(1, 2, 5, NA), c(no = 1, yes = 2, maybe = 3), label = "Answer")
h
h[1:2]
haven::as_factor(h)
haven::as_factor(h, levels = "both")
haven::as_factor(h, levels = "labels")
haven::zap_labels(h)
h == 1
h * 2
