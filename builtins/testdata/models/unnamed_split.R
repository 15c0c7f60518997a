summary(aov(weight ~ group, PlantGrowth), split = list(group = list(1, 2)))
