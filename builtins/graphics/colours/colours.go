// Package colours has R's functions that make colours, and reads the colours that plots are given.
package colours

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"mlr/builtins/internal/colour"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Module is this part of R's grDevices package.
var Module = rt.Module{Package: "grDevices", Builtins: [][]rt.Builtin{mixing, palettes}}

var mixing = []rt.Builtin{
	{
		Name: "colors", Aliases: "colours", Formals: "distinct = FALSE", Unsupported: "distinct",
		Help: "Returns the names of the colours.", Example: "head(colors())",
		Fn: func(*rt.Call) value.Value { return value.Strings(colour.Names()) },
	},
	{
		Name: "rgb", Formals: "red, green, blue, alpha, names = NULL, maxColorValue = 1",
		Help: "Makes colours from red, green and blue intensities and an opacity.", Example: "rgb(0, 0, 1, 0.2)",
		Fn: rgb,
	},
	{
		Name: "hsv", Formals: "h = 1, s = 1, v = 1, alpha",
		Help: "Makes colours from hue, saturation and value.", Example: "hsv(0.5, 0.5, 1)",
		Fn: func(c *rt.Call) value.Value {
			return mix(c, [3][]float64{c.Floats("h"), c.Floats("s"), c.Floats("v")}, 1, func(h, s, v float64) (colour.Colour, bool) {
				if !(min(h, s, v) >= 0 && max(h, s, v) <= 1) {
					panic(value.Errorf("invalid hsv color"))
				}
				return colour.HSV(h, s, v), true
			})
		},
	},
	{
		Name: "hcl", Formals: "h = 0, c = 35, l = 85, alpha, fixup = TRUE",
		Help: "Makes colours from hue, chroma and luminance.", Example: "hcl(c(15, 135, 255), 100, 65)",
		Fn: func(c *rt.Call) value.Value {
			return mix(c, [3][]float64{c.Floats("h"), c.Floats("c"), c.Floats("l")}, 1, func(h, chroma, l float64) (colour.Colour, bool) {
				made, exact := colour.HCL(h, chroma, l)
				return made, !math.IsNaN(l) && (exact || c.Bool("fixup"))
			})
		},
	},
	{
		Name: "gray", Aliases: "grey", Formals: "level, alpha",
		Help: "Makes greys, from 0 for black to 1 for white.", Example: "gray(0:4 / 4)",
		Fn: func(c *rt.Call) value.Value {
			return mix(c, [3][]float64{c.Floats("level"), {0}, {0}}, 1, func(level, _, _ float64) (colour.Colour, bool) {
				if !(level >= 0 && level <= 1) {
					panic(value.Errorf("invalid gray level, must be in [0,1]."))
				}
				return colour.RGB(level, level, level), true
			})
		},
	},
	{
		Name: "col2rgb", Formals: "col, alpha = FALSE",
		Help: "Returns the red, green and blue intensities of colours.", Example: `col2rgb("tomato")`,
		Fn: func(c *rt.Call) value.Value {
			given, rows := c.Arg("col"), []string{"red", "green", "blue", "alpha"}[:3+value.BoolToInt(c.Bool("alpha"))]
			if given.IsFactor() {
				given = vec.Labels(given)
			}
			var levels []int32
			for _, each := range Of(c, given) {
				levels = append(levels, []int32{int32(each.R), int32(each.G), int32(each.B), int32(each.A)}[:len(rows)]...)
			}
			return value.Ints(levels).WithDim(len(rows), given.Len()).WithDimNames(rows, given.Names())
		},
	},
	{
		Name: "adjustcolor", Formals: "col, alpha.f = 1, red.f = 1, green.f = 1, blue.f = 1, offset = c(0, 0, 0, 0), transform", Unsupported: "transform",
		Help: "Scales the opacity or intensities of colours.", Example: `adjustcolor("red", alpha.f = 0.3)`,
		Fn: func(c *rt.Call) value.Value {
			offset := vec.Recycle(c.Arg("offset"), 4).Floats()
			scaled := func(level uint8, factor string, i int) uint8 {
				return colour.Level(float64(float64(level)/255*c.Float(factor)) + offset[i])
			}
			return value.Strings(value.Map(Of(c, c.Arg("col")), func(x colour.Colour) string {
				return colour.HexAlpha(colour.Colour{R: scaled(x.R, "red.f", 0), G: scaled(x.G, "green.f", 1), B: scaled(x.B, "blue.f", 2), A: scaled(x.A, "alpha.f", 3)})
			}))
		},
	},
	{
		Name: "colorRamp", Formals: rampFormals, Unsupported: "interpolate",
		Help: "Returns a function from 0 to 1 that blends colours into intensities.", Example: `colorRamp(c("red", "blue"))(0.5)`,
		Fn: func(c *rt.Call) value.Value {
			blend, channels := ramp(c)
			return c.NewFunction(rt.Builtin{Name: "ramp", Formals: "x", Fn: func(c *rt.Call) value.Value {
				x := c.Floats("x")
				levels := make([]float64, channels*len(x))
				for i := range levels {
					levels[i] = blend(x[i%len(x)])[i/len(x)]
				}
				return value.Floats(levels).WithDim(len(x), channels)
			}})
		},
	},
	{
		Name: "colorRampPalette", Formals: rampFormals, Unsupported: "interpolate",
		Help: "Returns a function that makes any number of colours between the given ones.", Example: `colorRampPalette(c("red", "blue"))(5)`,
		Fn: func(c *rt.Call) value.Value {
			blend, channels := ramp(c)
			return c.NewFunction(rt.Builtin{Name: "palette", Formals: "n", Fn: func(c *rt.Call) value.Value {
				return value.Strings(colour.Spaced(count(c), func(t float64) string {
					x := blend(t)
					return colour.HexAlpha(colour.Colour{R: uint8(x[0]), G: uint8(x[1]), B: uint8(x[2]), A: uint8(x[3])})[:1+2*channels]
				}))
			}})
		},
	},
	{
		Name: "rgb2hsv", Formals: "r, g = NULL, b = NULL, maxColorValue = 255", Help: "Gives the hue, saturation and value of colours, a column for each.",
		Example: `rgb2hsv(col2rgb("orange"))`,
		Fn: func(c *rt.Call) value.Value {
			levels := c.Arg("r")
			if !c.Arg("g").IsNull() {
				levels = c.Do("rbind", levels, c.Arg("g"), c.Arg("b"))
			}
			if levels.Len()%3 != 0 {
				panic(value.Errorf("rgb matrix must have 3 rows"))
			}
			var all []float64
			for rgb := range slices.Chunk(vec.Floats(c, levels), 3) {
				h, s := colour.HueAndSaturation(rgb[0], rgb[1], rgb[2])
				all = append(all, h, s, slices.Max(rgb)/c.Float("maxColorValue"))
			}
			return value.Floats(all).WithDim(3, len(all)/3).WithDimNames([]string{"h", "s", "v"}, levels.DimNames(1))
		},
	},
}

const rampFormals = `colors, bias = 1, space = c("rgb", "Lab"), interpolate = "linear", alpha = FALSE`

// Of reads colours: names, hexadecimal codes, or positions in the palette, as a factor's codes are.
func Of(c *rt.Call, v value.Value) []colour.Colour {
	if v.IsList() {
		v = vec.Combine(c, v.Items(), true, false)
	}
	var palette []colour.Colour
	numbered := func(i int32) colour.Colour {
		if i == 0 || i == value.NAInt {
			return colour.Named("transparent")
		} else if i < 0 {
			panic(value.Errorf("numerical color values must be >= 0, found %d", i))
		}
		if palette == nil {
			palette = value.Map(rt.State[paletteState](c.Interp).current(), colour.Named)
		}
		return palette[int(i-1)%len(palette)]
	}
	if v.IsNumber() || v.IsNull() {
		return value.Map(v.Ints(), numbered)
	} else if v.Kind() != value.Character {
		panic(value.Errorf("invalid color specification"))
	}
	return value.Map(v.Strings(), func(text string) colour.Colour {
		if named, ok := colour.Parse(text); ok {
			return named
		} else if i, err := strconv.ParseFloat(text, 64); err == nil || text == value.NAString {
			return numbered(value.FloatToInt(i))
		} else if strings.HasPrefix(text, "#") {
			panic(value.Errorf("invalid RGB specification"))
		}
		fault := value.Errorf("invalid color name '%s'", text)
		if near := rt.Nearest(text, colour.Names()); near != "" {
			panic(fault.WithHint("did you mean %s?", near))
		}
		panic(fault.WithHint("colors() lists the names; to colour by group, write col = factor(x)"))
	})
}

// First reads one colour. It is transparent if v is empty.
func First(c *rt.Call, v value.Value) colour.Colour { return append(Of(c, v), colour.Colour{})[0] }

func intensity(x, most float64, what string) float64 {
	if !(x >= 0 && x <= most) {
		panic(value.Errorf("%s %s, not in %s", what, strings.Replace(strconv.FormatFloat(x/most, 'g', 6, 64), "NaN", "NA", 1), "[0,1]"))
	}
	if most == 255 {
		x = math.Trunc(x)
	}
	return x / most
}

// mix makes a colour from each triple of coordinates, with the call's alpha if there is one.
func mix(c *rt.Call, parts [3][]float64, most float64, make3 func(a, b, c float64) (colour.Colour, bool)) value.Value {
	alpha := c.Opt("alpha").Floats()
	if min(len(parts[0]), len(parts[1]), len(parts[2])) == 0 {
		return value.Strs()
	}
	out := make([]string, max(len(parts[0]), len(parts[1]), len(parts[2]), len(alpha)))
	for i := range out {
		at := func(x []float64) float64 { return x[i%len(x)] }
		switch made, ok := make3(at(parts[0]), at(parts[1]), at(parts[2])); {
		case !ok:
			out[i] = value.NAString
		case len(alpha) > 0:
			out[i] = colour.HexAlpha(colour.WithAlpha(made, intensity(at(alpha), most, "alpha level")))
		default:
			out[i] = colour.Hex(made)
		}
	}
	return value.Strings(out)
}

func rgb(c *rt.Call) value.Value {
	var parts [3][]float64
	if c.Has("green") || c.Has("blue") {
		parts = [3][]float64{c.Floats("red"), c.Floats("green"), c.Floats("blue")}
	} else {
		table := c.Do("as.matrix", c.Arg("red"))
		if table.Dim()[1] < 3 {
			panic(value.Errorf("at least 3 columns needed"))
		}
		for i, n := 0, table.Dim()[0]; i < 3; i++ {
			parts[i] = table.Floats()[i*n:][:n]
		}
	}
	most := c.Float("maxColorValue")
	level := func(x float64) float64 { return intensity(x, most, "color intensity") }
	out := mix(c, parts, most, func(r, g, b float64) (colour.Colour, bool) { return colour.RGB(level(r), level(g), level(b)), true })
	return vec.SetAttr(c, out, "names", c.Opt("names"))
}

// ramp returns the blend that the call describes, in intensities up to 255, and how many of them matter.
func ramp(c *rt.Call) (blend func(t float64) [4]float64, channels int) {
	stops, bias := Of(c, c.Arg("colors")), c.Float("bias")
	if len(stops) == 0 || !(bias > 0) {
		panic(value.Errorf("need at least one color, and a positive 'bias'"))
	}
	if len(stops) == 1 {
		stops = append(stops, stops[0])
	}
	knots, inLab, isLab := colour.Spaced(len(stops), func(t float64) float64 { return math.Pow(t, bias) }), colour.Ramp(stops), c.Choice("space") == "Lab"
	levels := func(x colour.Colour) [4]float64 {
		return [4]float64{float64(x.R), float64(x.G), float64(x.B), float64(x.A)}
	}
	return func(t float64) (out [4]float64) {
		if !(t >= 0 && t <= 1) {
			return [4]float64{value.NAFloat, value.NAFloat, value.NAFloat, value.NAFloat}
		}
		at, _ := slices.BinarySearch(knots, t)
		at = max(at, 1)
		from, to, share := levels(stops[at-1]), levels(stops[at]), (t-knots[at-1])/(knots[at]-knots[at-1])
		if isLab {
			return levels(inLab((float64(at-1) + share) / float64(len(stops)-1)))
		} else if share == 1 {
			return to
		}
		for k := range out {
			out[k] = min(max(from[k]/255+float64((to[k]/255-from[k]/255)*share), 0), 1) * 255
		}
		return out
	}, 3 + int(value.BoolToInt(c.Bool("alpha")))
}
