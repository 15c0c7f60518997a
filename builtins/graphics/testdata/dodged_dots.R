library(ggplot2)
d <- data.frame(x = "a", g = ordered(c(1, 1, 2, 2)), y = c(1, 2, 2, 4))
ggplot(d, aes(x, y, fill = g)) +
  geom_dotplot(binaxis = "y", stackdir = "center", position = "dodge", binwidth = 0.2) +
  stat_summary(fun = mean, geom = "crossbar", position = "dodge") +
  scale_fill_ordinal() +
  scale_y_continuous(sec.axis = ~ . * 10)
mosaicplot(Titanic[1:2, , 2, ], shade = TRUE, margin = list(1:2, 3))
