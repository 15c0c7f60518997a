package ggplot2

import (
	"slices"
	"strings"

	"mlr/builtins/graphics/canvas"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

const withShades = "library(ggplot2); ggplot(mtcars, aes(wt, mpg, colour = hp, size = hp)) + geom_point() + "

var scaling = []rt.Builtin{
	{
		Name: "scale_x_continuous", Formals: "...", Fn: scale,
		Aliases: "scale_y_continuous scale_x_log10 scale_y_log10 scale_x_sqrt scale_y_sqrt scale_x_reverse scale_y_reverse " +
			"scale_x_date scale_y_date scale_x_datetime scale_y_datetime",
		Help: "Sets the name, breaks, labels, limits and transformation of a numeric axis.", Example: withPlot + `p + scale_x_continuous("Weight", breaks = 2:5)`,
	},
	{
		Name: "scale_x_discrete", Aliases: "scale_y_discrete", Formals: "...", Fn: scale,
		Help: "Sets the name, order and labels of an axis of categories.", Example: withBars + `geom_bar() + scale_x_discrete(limits = c("8", "6", "4"))`,
	},
	{
		Name: "scale_colour_manual", Formals: "...", Fn: scale,
		Aliases: "scale_color_manual scale_fill_manual scale_shape_manual scale_linetype_manual scale_size_manual scale_linewidth_manual scale_alpha_manual",
		Help:    "Gives each category the style in values.", Example: withPlot + `p + scale_colour_manual(values = c("navy", "orange"))`,
	},
	{
		Name: "scale_colour_discrete", Formals: "...", Fn: scale,
		Aliases: "scale_color_discrete scale_fill_discrete scale_colour_hue scale_color_hue scale_fill_hue scale_colour_brewer scale_color_brewer " +
			"scale_fill_brewer scale_colour_grey scale_color_grey scale_fill_grey scale_colour_viridis_d scale_color_viridis_d scale_fill_viridis_d " +
			"scale_colour_ordinal scale_color_ordinal scale_fill_ordinal",
		Help: "Colours categories by hue, or from a ColorBrewer, grey or viridis palette.", Example: withPlot + `p + scale_colour_brewer(palette = "Set1")`,
	},
	{
		Name: "scale_colour_gradient", Formals: "...", Fn: scale,
		Aliases: "scale_color_gradient scale_fill_gradient scale_colour_continuous scale_color_continuous scale_fill_continuous scale_colour_gradient2 " +
			"scale_color_gradient2 scale_fill_gradient2 scale_colour_gradientn scale_color_gradientn scale_fill_gradientn scale_colour_distiller " +
			"scale_color_distiller scale_fill_distiller scale_colour_viridis_c scale_color_viridis_c scale_fill_viridis_c",
		Help: "Colours numbers along a gradient.", Example: withShades + `scale_colour_gradient(low = "gold", high = "red")`,
	},
	{
		Name: "scale_colour_steps", Formals: "...", Fn: scale,
		Aliases: "scale_colour_binned scale_color_binned scale_fill_binned scale_color_steps scale_fill_steps " +
			"scale_colour_steps2 scale_color_steps2 scale_fill_steps2 scale_colour_stepsn scale_color_stepsn " +
			"scale_fill_stepsn scale_colour_fermenter scale_color_fermenter scale_fill_fermenter scale_colour_viridis_b scale_color_viridis_b scale_fill_viridis_b",
		Help: "Colours numbers along a gradient, with one colour between each two breaks.", Example: withShades + "scale_colour_steps()",
	},
	{
		Name: "sec_axis", Aliases: "dup_axis", Formals: "transform = NULL, name, breaks, labels, guide, trans",
		Help: "Describes an axis on the far side of the panel.", Example: withPlot + `p + scale_y_continuous(sec.axis = sec_axis(~ . * 0.425, name = "km/l"))`,
		Fn: func(c *rt.Call) value.Value {
			settings := settingsOf(c, "")
			if c.Has("trans") {
				settings.Add("transform", c.Arg("trans"))
			}
			return settings.List().WithClass("AxisSecondary", "gg")
		},
	},
	{
		Name: "scale_size", Formals: "...", Fn: scale,
		Aliases: "scale_size_continuous scale_size_discrete scale_size_area scale_radius scale_alpha scale_alpha_continuous scale_alpha_discrete scale_linewidth " +
			"scale_linewidth_continuous scale_linewidth_discrete scale_shape scale_shape_discrete scale_linetype scale_linetype_discrete",
		Help: "Sets the range, name and labels of sizes, opacities, shapes or line types.", Example: withShades + "scale_size(range = c(1, 4))",
	},
	{
		Name: "scale_colour_identity", Formals: "...", Fn: scale,
		Aliases: "scale_color_identity scale_fill_identity scale_size_identity scale_shape_identity scale_linetype_identity scale_alpha_identity",
		Help:    "Takes the data as the styles themselves.", Example: `library(ggplot2); ggplot(cars, aes(speed, dist, colour = "red")) + geom_point() + scale_colour_identity()`,
	},
	{
		Name: "xlim", Aliases: "ylim", Formals: "...",
		Help: "Sets the limits of an axis, and drops the data beyond them.", Example: withPlot + "p + xlim(0, 6)",
		Fn: func(c *rt.Call) value.Value { return limited(c, c.Name()[:1], c.DoWith("c", c.Dots())) },
	},
	{
		Name: "lims", Formals: "...", Help: "Sets the limits of several scales.", Example: withPlot + "p + lims(x = c(0, 6), y = c(0, 40))",
		Fn: func(c *rt.Call) value.Value {
			given := parameters(c)
			return value.ListOf(value.Map(vec.Positions(given.Len()), func(i int) value.Value { return limited(c, given.Names[i], given.Values[i]) })...)
		},
	},
	{
		Name: "expansion", Aliases: "expand_scale", Formals: "mult = 0, add = 0",
		Help: "Says how much room an axis leaves beyond the data.", Example: withPlot + "p + scale_y_continuous(expand = expansion(mult = c(0, 0.1)))",
		Fn: func(c *rt.Call) value.Value {
			mult, add := canvas.Cycle[float64](c.Floats("mult")), canvas.Cycle[float64](c.Floats("add"))
			return value.Nums(mult.At(0), add.At(0), mult.At(1), add.At(1))
		},
	},
}

// scaleArguments lists what scales take. The first two may be given without their names.
const scaleArguments = "name breaks labels limits values expand transform trans guide palette minor_breaks n.breaks na.value na.translate drop oob " +
	"position aesthetics date_breaks date_labels date_minor_breaks low mid high midpoint colours space type direction option begin end alpha start " +
	"c l range max_size solid sec.axis"

func scaleSettings(c *rt.Call) (settings value.Items) {
	known, unnamed := strings.Fields(scaleArguments), 0
	for i := range c.DotCount() {
		name, v := strings.Replace(c.DotExprs().Name(i), "color", "colour", 1), c.Dot(i)
		if v.IsMissing() {
			continue
		} else if name == "" && unnamed < 2 {
			name, unnamed = known[unnamed], unnamed+1
		}
		at := slices.Index(known, name)
		if at < 0 {
			at = slices.IndexFunc(known, func(full string) bool { return name != "" && strings.HasPrefix(full, name) })
		}
		if at < 0 {
			panic(c.Unsupported("the argument '" + name + "'"))
		} else if known[at] == "position" {
			c.Note("axes are always drawn below and on the left")
		}
		if known[at] == "trans" {
			at--
		}
		if known[at] == "sec.axis" && v.Inherits("formula") {
			v = c.Do("ggplot2::sec_axis", v)
		}
		if !v.Inherits("waiver") {
			settings.Add(known[at], v)
		}
	}
	return settings
}

// scale reads its aesthetic and kind from the name under which it was called.
func scale(c *rt.Call) value.Value {
	aesthetic, kind, _ := strings.Cut(strings.TrimPrefix(c.Name(), "scale_"), "_")
	if aesthetic == "radius" {
		aesthetic, kind = "size", aesthetic
	} else if kind == "ordinal" {
		kind = "viridis_d"
	}
	settings, palette := scaleSettings(c).With("aesthetics", value.Str(aesthetic)), strings.TrimSuffix(strings.TrimSuffix(kind, "_d"), "_c")
	switch kind {
	case "log10", "sqrt", "reverse":
		settings = settings.With("transform", value.Str(kind)).With("discrete", value.False)
	case "discrete", "manual", "hue", "brewer", "grey", "viridis_d":
		settings.Add("discrete", value.True)
	case "", "identity":
	default:
		settings.Add("discrete", value.False)
	}
	if smooth := map[string]string{"binned": "gradient", "steps": "gradient", "steps2": "gradient2", "stepsn": "gradientn", "fermenter": "distiller", "viridis_b": "viridis"}[kind]; smooth != "" {
		settings, palette = settings.With("binned", value.True), smooth
	}
	if _, ok := settings.Get("values"); !ok && kind == "manual" {
		panic(rt.MissingArgument("values"))
	}
	if own, _ := settings.Get("type"); kind == "discrete" && own.Len() > 1 {
		settings.Add("values", own)
	} else if own, _ := settings.Get("palette"); kind == "discrete" && !own.IsNull() {
		panic(c.Unsupported("the argument 'palette'"))
	}
	return settings.With("palette.kind", value.Str(palette)).List().WithClass("Scale", "gg")
}

func limited(c *rt.Call, aesthetic string, limits value.Value) value.Value {
	isDiscrete := limits.Kind() == value.Character || limits.IsFactor()
	settings := value.Named("aesthetics", value.Str(aesthetic)).With("limits", limits.Share()).With("discrete", value.Bool(isDiscrete))
	if !isDiscrete && limits.Len() != 2 {
		panic(value.Errorf("`limits` must be a two-element vector."))
	} else if !isDiscrete && canvas.Numbers(c, limits)[0] > canvas.Numbers(c, limits)[1] {
		settings.Add("transform", value.Str("reverse"))
	}
	return settings.List().WithClass("Scale", "gg")
}
