# What the verbs do with awkward types, missing values and tables taken row by row.
library(dplyr, warn.conflicts = FALSE)
library(tidyr)
fails <- function(code) inherits(try(code, silent = TRUE), "try-error")
replace_na(c(TRUE, NA), 0)
replace_na(1:2, 2.5)
fails(replace_na(c(1L, NA), 2.5))
fails(replace_na(factor(c("a", NA)), "z"))
rows <- rowwise(tibble(a = c("x-y", "z-w", "u-v"), b = c(1, NA, 3)))
summarise(drop_na(rows), total = sum(b))
class(separate(rows, a, c("p", "q")))
fill(rows, b)$b
count(tibble(x = c(NA, NaN, 1)), x)
between(factor(1:3), factor(1, 1:3), factor(2, 1:3))
suppressWarnings(recode(c(3L, NA), b = "B"))
fails(recode(TRUE, `TRUE` = "yes"))
tibble(short = c("", "ab", NA), long = c("", "abc", NA))
levels(forcats::fct_reorder(factor(c("a", "b"), c("a", "b", "c")), 1:2, .desc = TRUE))
stringr::str_extract_all("ab12c", "[0-9]*")
stringr::str_replace_all(c("12", ""), ".*", "x")
kept <- tibble(n = c(1L, NA), flag = c(TRUE, NA), blank = NA)
kept[is.na(kept)] <- 0
kept[1, "n"] <- 7
kept
fails(kept[1, "n"] <- 2.5)
fails(kept[1, "n"] <- "a")
fails(tibble(a = 1:3)[c(TRUE, FALSE), ])
c(suppressWarnings(readr::parse_number(c("-$5", "$-5", "Mr. 7", "about .5"))))
words <- tibble(s = c("a", "b"))
words[1, "s"] <- factor("k")
words$s
