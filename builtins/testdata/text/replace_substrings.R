for (first in c(-1, 1, 3, 6, 7)) for (last in c(0, 2, 6, 20)) for (new in c("", "Z", "éXYéQRSTU")) {
  s <- "aébcdü"
  substr(s, first, last) <- new
  cat(s, if (last == 20 && new != "") "\n")
}
