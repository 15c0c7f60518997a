# Partly linear and self-starting curves.
run <- DNase[DNase$Run == 1, ]
show <- function(m) {
  print(signif(coef(summary(m))[, 1:2], 5))
  print(m$convInfo$finIter)
}
m <- nls(mpg ~ cbind(1, b = exp(-k * wt)), mtcars, start = list(k = 0.3), algorithm = "plinear", weights = cyl)
show(m)
round(predict(m, data.frame(wt = 2:3)), 4)
show(nls(density ~ 1 / (1 + exp((xmid - log(conc)) / scal)), run, start = list(xmid = 0, scal = 1), algorithm = "plinear"))
show(nls(density ~ SSfpl(log(conc), A, B, xmid, scal), run))
show(nls(density ~ SSgompertz(log(conc), A, b2, b3), run))
show(nls(uptake ~ SSasympOff(conc, A, lrc, c0), CO2))
show(nls(conc ~ SSbiexp(time, A1, l1, A2, l2), Indometh[1:11, ]))
show(nls(weight ~ SSweibull(Time, A, D, l, p), subset(ChickWeight, Chick == 6 & Time > 0)))
show(nls(~ mpg - a - b / wt, mtcars, start = list(a = 1, b = 1)))
m <- nls(rate ~ SSmicmen(conc, Vm, K), Puromycin, subset = state == "treated")
show(m)
predict(m, data.frame(conc = 1))
print(getInitial(density ~ SSlogis(log(conc), Asym, xmid, scal), run), digits = 6)
