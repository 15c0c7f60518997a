# Round numbers, axis ranges and ticks
pretty(c(3, 97)); pretty(c(-0.013, 0.2), n = 10); pretty(1234); pretty(0); pretty(c(1, NA, Inf, 20)); pretty(numeric(0))
pretty(c(1e5, 3e5)); pretty(c(0, 2e5))
for (r in list(c(0, 1), c(1, 1), c(0, 0), c(5, -3), c(10, 10.0001))) {
  plot(r, r)
  cat(par("usr"), "|", par("xaxp"), "|", axTicks(2), "\n")
}
for (r in list(c(1, 100), c(3, 8), c(1, 5000), c(0.001, 50))) {
  plot(r, log = "y")
  cat(par("usr"), "|", par("yaxp"), "|", axTicks(2), "\n")
}
plot(1:3, 3:1, asp = 1); par("usr")
plot(0:1, xaxs = "i", ylim = c(1, 0)); par("usr", "yaxp")
print(axis(3, at = c(2, 1), labels = c("a", "b")))
round(grconvertX(1:2, "user", "ndc"), 3); round(grconvertY(0.5, "npc"), 3); round(strwidth("Hello", "inches"), 2)
extendrange(1:3); n2mfrow(3); n2mfrow(7); n2mfrow(13); chull(cars); str(xy.coords(3:4))
length(contourLines(volcano))
view <- persp(outer(1:3, 1:3), theta = 30, phi = 20, expand = 0.5)
round(view, 4)
round(unlist(trans3d(0.5, 0.5, 4, view)), 4)
