suppressPackageStartupMessages(library(lubridate))
x <- ymd(c("2021-01-02", "2021-01-03", "2019-12-30", "2020-07-01"))
str(epiweek(x)); epiyear(x); str(isoyear(x)); str(semester(x)); quarter(x, with_year = TRUE); quarter(x, type = "year.quarter")
yq(c("2020-Q2", "2021.4")); date_decimal(2020.5)
