library(ggplot2)
d <- data.frame(x = c(1, 2, 3, 4, 2, 5), y = c(2, 1, 4, 3, 9, 5), g = rep(c("a", "b"), 3), h = rep(c("u", "v"), each = 3))
p <- ggplot(d, aes(x, y))
p + geom_point(aes(colour = g, shape = g)) + geom_smooth(method = "lm", formula = y ~ x) + scale_y_log10() +
  labs(title = "Title", subtitle = "Subtitle", caption = "Caption", x = expression(mu)) + theme_bw()
ggplot(d, aes(h, y, fill = g)) + geom_col() + facet_grid(g ~ ., labeller = label_both) + coord_flip() +
  scale_fill_brewer(palette = "Set1") + theme_classic() + theme(legend.position = "bottom", axis.text.x = element_text(angle = 45, hjust = 1))
p + geom_point(aes(colour = y, size = x)) + scale_size(breaks = c(2, 4)) + scale_colour_viridis_c() + facet_wrap(~ h, scales = "free_x") + theme_void()
ggplot(d, aes("", fill = g)) + geom_bar() + coord_polar("y") + theme_minimal() + theme(legend.position = c(0.9, 0.9))
theme_set(theme_void() + theme(legend.position = "none"))
gridExtra::grid.arrange(top = grid::textGrob("Geoms", gp = grid::gpar(fontsize = 14)),
  p + geom_line(aes(linetype = g)) + geom_step() + geom_rug(sides = "b", data = d[1, ]) + geom_hline(yintercept = 2) + geom_abline(),
  ggplot(d, aes(g, y)) + geom_violin() + geom_boxplot(coef = 0.5, notch = TRUE) + geom_point(aes(fill = h), position = position_jitterdodge(seed = 1)),
  ggplot(d, aes(y, g)) + stat_summary(fun.data = mean_cl_normal) + stat_summary(fun = mean, fun.min = min, fun.max = max, geom = "errorbar"),
  p + geom_area(aes(fill = g)) + geom_text(aes(label = h), nudge_y = 1, check_overlap = TRUE, data = d[1:2, ]) +
    annotate("label", 2, 2, label = "alpha", parse = TRUE) + annotate("segment", 1, 1, xend = 2, yend = 2, arrow = arrow()),
  ggplot(d, aes(x)) + geom_freqpoly(bins = 2) + stat_ecdf() + geom_density() + geom_dotplot(binwidth = 2) + stat_function(fun = ~ .x / 5) + xlim(0, 6),
  p + geom_bin_2d(bins = 2) + geom_hex(bins = 2) + stat_ellipse() + geom_density_2d(bins = 2) + geom_count() + scale_fill_gradient2(),
  ggplot(expand.grid(a = 1:3, b = 1:3), aes(a, b, z = a * b)) + geom_contour_filled(breaks = c(0, 4, 9)) + geom_contour(binwidth = 5) + coord_fixed(),
  qplot(sample = y, data = d) + geom_qq_line(),
  qplot(g, data = d, fill = I("red"), main = "Quick"))
ggplot(data.frame(day = as.Date("2024-01-01") + c(0, 70), y = 1:2), aes(day, y)) + geom_ribbon(aes(ymin = 0, ymax = y)) +
  scale_x_date(date_breaks = "1 month", date_labels = "%b") + scale_y_continuous(breaks = 1, labels = scales::percent) + theme_light()
