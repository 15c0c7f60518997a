# Values of every type, as GNU R saved them: compact sequences, byte code and Latin-1 included.
every <- readRDS("files/every-type.rds")
str(every[1:16])
every$primitive(1, 2)
c(every$counter(), every$counter(by = 10))
every$environments[[1]]$a <- 5
every$environments[[2]]$a
every$unforced(1)

# They survive being saved again, in each form.
for (version in 2:3) for (ascii in c(FALSE, TRUE)) {
  again <- unserialize(serialize(every, NULL, ascii = ascii, version = version))
  cat(identical(again[1:17], every[1:17]), again$counter(), identical(again$environments[[1]], again$environments[[2]]), "\n")
}
