library(stringr)
s <- c("Apple pie 12", "it's a banana", NA)
str_glue("{1 + 1}: {s} {{x}} {toupper('}')}")
str_glue("{a}", "{b}", a = pi, b = "!", .sep = "-")
str_glue_data(head(cars, 2), "{speed} mph")
glue::glue("
  one
    two \\
  three
  ")
length(str_glue("a{NULL}"))
text <- "The method of least squares finds the line that makes the sum of the squared residuals as small as it can be."
for (width in c(12, 25, 40)) writeLines(str_wrap(text, width))
writeLines(str_wrap(text, 30, indent = 4, exdent = 2))
str_locate_all(s, "an")
str_match_all(s, "(a)(.)")
str_sub(s[2], str_locate_all(s[2], "n.")[[1]])
str_count(s, boundary("word"))
str_split(s[1:2], boundary("word"))
str_replace_all(s, "[aeiou]", toupper)
str_view(s[1:2], "an")
str_sub(s, 1, 2) <- "_"
str_unique(c(s, s))
file <- tempfile()
readr::write_rds(readr::read_csv("a\n1\n", show_col_types = FALSE), file)
readRDS(file)$a
strwrap(text, 30, prefix = "# > ")
strwrap(text, 30, initial = "Abstract: ")
