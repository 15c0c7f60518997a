library(magrittr)
cars %>% extract(1:2, ) %>% set_colnames(c("a", "b"))
cars %>% extract2("dist") %>% head(3) %>% add(1) %>% divide_by(2)
1:2 %>% set_names(c("x", "y")) %>% raise_to_power(2) %>% equals(4)
