# The call that RStudio's import dialogue writes, and other settings that rarely matter.
readr::read_delim(I("a;b\n1;x\n"), delim = ";", escape_double = FALSE, trim_ws = TRUE, show_col_types = FALSE)
strsplit("a b", " ", useBytes = TRUE)
c(formatC(c(1.7, 1234), format = "d", mode = "integer"), formatC(1234567L, mode = "double"), formatC(1.6, mode = "integer"))
