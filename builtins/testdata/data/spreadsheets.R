# Excel workbooks and Stata files.
book <- "files/book.xlsx"
readxl::excel_sheets(book)
str(readxl::read_excel(book, na = "-"))
str(readxl::read_excel(book, "titled", skip = 1))
str(readxl::read_excel(book, range = "people!B3:C4", col_names = c("a", "b")))
str(readxl::read_excel(book, n_max = 1, col_types = c("skip", "text", "numeric", "logical", "numeric")))
str(suppressWarnings(readxl::read_excel(book, col_types = "numeric"))$mixed)
tryCatch(readxl::read_excel(book, "none"), error = conditionMessage)
unzip(book, list = TRUE)$Name
unzip(book, "xl/styles.xml", exdir = "out", junkpaths = TRUE)
list.files("out")
nchar(readLines(unz(book, "xl/workbook.xml"), warn = FALSE))

old <- foreign::read.dta("files/format-110.dta")
str(old, give.attr = FALSE)
attr(old, "label.table")
foreign::read.dta("files/format-115.dta", convert.factors = FALSE)[-3]
new <- haven::read_dta("files/format-118.dta")
attr(new$mass, "label")
new$group
as.data.frame(haven::as_factor(new))
dim(haven::read_dta("files/format-115.dta", skip = 1, n_max = 1))
