# Each device writes a file that starts as its format asks
start <- function(device, bytes) {
  name <- tempfile()
  device(name)
  image(volcano[1:3, 1:3], useRaster = TRUE, main = expression(frac(alpha, 2)))
  points(0.5, 0.5)
  print(names(dev.cur()))
  dev.off()
  readChar(name, bytes, useBytes = TRUE)
}
start(tiff, 3)
start(bmp, 2)
start(postscript, 14)
