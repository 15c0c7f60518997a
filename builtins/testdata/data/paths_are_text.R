# Only text names a file to move or copy. The target's folder does not exist, so nothing can be harmed.
nowhere <- file.path(tempfile(), "absent", 1:2)
for (change in c(file.rename, file.copy, file.append)) {
  print(tryCatch(change(factor(c("a", "b")), nowhere), error = function(e) "refused"))
  print(tryCatch(change(nowhere, 1:2), error = function(e) "refused"))
}
