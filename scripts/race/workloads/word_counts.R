set.seed(17)
words <- replicate(30000, paste(sample(letters[1:6], sample(2:5, 1), TRUE), collapse = ""))
counts <- new.env()
for (w in rep(words, 5)) counts[[w]] <- if (is.null(counts[[w]])) 1 else counts[[w]] + 1
head(sort(unlist(mget(ls(counts), envir = counts)), decreasing = TRUE), 3)
sum(sapply(words, function(w) w == paste(rev(strsplit(w, "")[[1]]), collapse = "")))
