library(dplyr)
library(tidyr)
tibble(a=c(1e-10,1,NA,0,-5e20),b=c(1e-20,2.5e-18,Inf,NaN,3e-4),c=c(123456.789,0.5,-1,NA,Inf),d=c(1e15,1e3,1,1,1),e=c(0.00001234,1,99.99,999.9,1000))
tibble(s=c("a b"," x",NA,""),t=c("q\"","a","\\","b"),u=c("a\nb","NA",NA,"c"),f=factor(c("a",NA,"","b")),o=ordered(1:4),l=c(TRUE,NA,FALSE,TRUE),li=list(1,1:3,NULL,tibble(a=1)),m=list(lm(1~1),"a",diag(2),cars))
tibble(m=diag(2),df=tibble(a=1:2,b=3), n=cbind(a=1:2,b=2), s=c("NA","x"))
tibble()
tibble(a=integer())
as_tibble(iris)[,0]
as_tibble(mtcars,rownames="car")[0,]
starwars
ggplot2::msleep
ggplot2::diamonds %>% group_by(cut,color) %>% print(n=1,width=40)
tibble(a_very_long_name_for_a_column_number_one=1,a_very_long_name_for_a_column_number_two=2,a_very_long_name_for_a_column_number_three=3,a_very_long_name_for_a_column_number_four=4,x=1)
print(starwars,n=2,width=Inf)
print(ggplot2::midwest,n=2,width=Inf)
print(ggplot2::msleep,n=2,width=120)
glimpse(starwars)
glimpse(ggplot2::diamonds)
glimpse(ggplot2::economics)
glimpse(airquality)
glimpse(penguins)
glimpse(ggplot2::msleep)
glimpse(cars[0,])
set.seed(1)
