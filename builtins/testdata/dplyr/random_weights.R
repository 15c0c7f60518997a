library(dplyr)
set.seed(1)
iris |> group_by(Species) |> slice_sample(n = 1, weight_by = runif(n()))
iris |> group_by(Species) |> sample_n(1, weight = runif(n()))
