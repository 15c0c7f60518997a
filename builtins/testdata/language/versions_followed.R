packageVersion("dplyr") >= "1.0.0"; isNamespaceLoaded("stats")
citation()
slotNames(stats4::mle(function(m = 1) sum((1:3 - m)^2), method = "BFGS"))
