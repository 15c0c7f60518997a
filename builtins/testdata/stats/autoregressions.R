# Autoregressions by least squares and likelihood, unit roots, and stretches of a series.
ar.ols(lh)
ar.ols(log(lynx))$aic
ar.ols(lh,order.max=1,demean=F,intercept=T)
ar.ols(lh,order.max=1,intercept=F)
ar(lh,method="ols",order.max=2,aic=F)$asy.se.coef
predict(ar.ols(lh),n.ahead=2)
ar(lh,method="mle")
head(ar.ols(lh)$resid)
ar.ols(lh,F,2)$ar
PP.test(lh)
PP.test(LakeHuron,lshort=F)
PP.test(Nile)
PP.test(log(EuStockMarkets[,1]))
PP.test(uspop)
head(spec.ar(lh,plot=F)$spec)
spectrum(ldeaths,method="ar")$method
x <- AirPassengers
window(x,1950,c(1950,3))<-0
head(x,16)
is.mts(x)
na.contiguous(presidents)
