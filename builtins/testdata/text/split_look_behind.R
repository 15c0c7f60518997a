# Each piece is sought in what is left, so a look-behind does not see the pieces before it.
print(strsplit(c("Où? Ici. Là!  Fin", "Fin", "", "n"), "(?<=[.!?])\\s+", perl = TRUE))
print(strsplit("aXbXXc", "(?<!X)X", perl = TRUE))
print(gsub("(?<=é)(t)?", "<\\1>", c("été", "té", "é"), perl = TRUE))
print(lengths(strsplit(strrep("Ça va. ", 2000), "(?<=\\.) ", perl = TRUE)))
