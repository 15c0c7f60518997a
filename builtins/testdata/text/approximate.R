x <- c("a lazy dog", "1 LASY", "a cat", NA)
agrep("lasy", x); agrep("lasy", x, ignore.case = TRUE, value = TRUE); agrepl("laziness", x, max.distance = 2); agrepl("laziness", x, 0.6)
