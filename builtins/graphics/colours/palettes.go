package colours

import (
	"math"
	"slices"
	"strings"

	"mlr/builtins/internal/colour"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

var palettes = []rt.Builtin{
	{
		Name: "palette", Formals: "value",
		Help: "Returns or sets the colours that numbers stand for.", Example: "palette()",
		Fn: palette,
	},
	{
		Name: "palette.colors", Formals: `n = NULL, palette = "Okabe-Ito", alpha, recycle = FALSE, names = FALSE`, Unsupported: "names",
		Help: "Returns colours from a named qualitative palette.", Example: "palette.colors(3)",
		Fn: func(c *rt.Call) value.Value {
			all := value.Map(namedPalette(c.Str("palette")), colour.Named)
			if !c.Arg("n").IsNull() {
				for c.Bool("recycle") && len(all) < count(c) {
					all = append(all, all...)
				}
				all = all[:min(count(c), len(all))]
			}
			return finish(c, all)
		},
	},
	{
		Name: "rainbow", Formals: "n, s = 1, v = 1, start = 0, end = max(1, n - 1)/n, alpha, rev = FALSE",
		Help: "Returns n colours round the colour wheel.", Example: "rainbow(6)",
		Fn: func(c *rt.Call) value.Value {
			start, end, s, v := c.Float("start"), c.Float("end"), c.Float("s"), c.Float("v")
			if count(c) > 0 && (start == end || !(min(start, end) >= 0 && max(start, end) <= 1)) {
				panic(value.Errorf("'start' and 'end' must be distinct and in [0, 1]."))
			} else if start > end {
				end++
			}
			return finish(c, sweep(count(c), hsv{start, s, v}, hsv{end, s, v}))
		},
	},
	{
		Name: "heat.colors", Formals: sweepFormals,
		Help: "Returns n colours from red through yellow towards white.", Example: "heat.colors(5)",
		Fn: func(c *rt.Call) value.Value {
			pale := count(c) / 4
			edge := 1 / float64(2*max(pale, 1))
			return finish(c, sweep(count(c)-pale, hsv{0, 1, 1}, hsv{1.0 / 6, 1, 1}), sweep(pale, hsv{1.0 / 6, 1 - edge, 1}, hsv{1.0 / 6, edge, 1}))
		},
	},
	{
		Name: "terrain.colors", Formals: sweepFormals,
		Help: "Returns n colours from green through yellow to white.", Example: "terrain.colors(5)",
		Fn: func(c *rt.Call) value.Value {
			low, yellow := count(c)/2, hsv{2.0 / 12, 1, 0.9}
			return finish(c, sweep(low, hsv{4.0 / 12, 1, 0.65}, yellow), sweep(count(c)-low+1, yellow, hsv{0, 0, 0.95})[1:])
		},
	},
	{
		Name: "topo.colors", Formals: sweepFormals,
		Help: "Returns n colours from blue through green to yellow.", Example: "topo.colors(5)",
		Fn: func(c *rt.Call) value.Value {
			third := count(c) / 3
			return finish(c, sweep(count(c)-2*third, hsv{43.0 / 60, 1, 1}, hsv{31.0 / 60, 1, 1}),
				sweep(third, hsv{23.0 / 60, 1, 1}, hsv{11.0 / 60, 1, 1}), sweep(third, hsv{10.0 / 60, 1, 1}, hsv{6.0 / 60, 0.3, 1}))
		},
	},
	{
		Name: "cm.colors", Formals: sweepFormals,
		Help: "Returns n colours from cyan through white to magenta.", Example: "cm.colors(5)",
		Fn: func(c *rt.Call) value.Value {
			n := count(c)
			cyan, magenta := sweep(n/2+1, hsv{0.5, 0.5, 1}, hsv{0.5, 0, 1}), sweep(n/2+1, hsv{10.0 / 12, 0, 1}, hsv{10.0 / 12, 0.5, 1})
			return finish(c, cyan[:(n+1)/2], magenta[1:])
		},
	},
	{
		Name: "gray.colors", Aliases: "grey.colors", Formals: "n, start = 0.3, end = 0.9, gamma = 2.2, alpha, rev = FALSE",
		Help: "Returns n greys from dark to light.", Example: "gray.colors(4)",
		Fn: func(c *rt.Call) value.Value {
			return finish(c, colour.Spaced(count(c), func(t float64) colour.Colour {
				return colour.Grey(c.Float("start"), c.Float("end"), c.Float("gamma"), t)
			}))
		},
	},
	{
		Name: "hcl.colors", Formals: `n, palette = "viridis", alpha = NULL, rev = FALSE, fixup = TRUE`, Unsupported: "fixup",
		Help: "Returns n colours from a perceptually even palette.", Example: `hcl.colors(5, "Blues")`,
		Fn: func(c *rt.Call) value.Value {
			name, n := c.Str("palette"), count(c)
			if made := colour.HCLPalette(name, n); made != nil {
				return finish(c, made)
			} else if stops := colour.Brewer(name, 11); stops != nil {
				return finish(c, colour.Spaced(n, colour.Ramp(stops)))
			}
			panic(value.Errorf("'palette' does not correspond to any given palette").WithHint("hcl.pals() lists those that mlr has"))
		},
	},
	{
		Name: "hcl.pals", Formals: `type = ""`, Help: "Returns the names of the palettes of hcl.colors.", Example: `hcl.pals("diverging")`,
		Fn: func(c *rt.Call) value.Value { return value.Strings(colour.HCLPaletteNames(c.Str("type"))) },
	},
}

// Brewer is R's RColorBrewer package.
var Brewer = rt.Module{Package: "RColorBrewer", Builtins: [][]rt.Builtin{{{
	Name: "brewer.pal", Formals: "n, name", Help: "Returns n colours of a ColorBrewer scheme.", Example: `RColorBrewer::brewer.pal(3, "Set2")`,
	Fn: func(c *rt.Call) value.Value {
		scheme := colour.Brewer(c.Str("name"), count(c))
		if scheme == nil {
			panic(value.Errorf("%s is not a valid palette name for brewer.pal\n", c.Str("name")))
		} else if len(scheme) != count(c) {
			c.Warn("palette %s has no version with %d colors; returning %d", c.Str("name"), count(c), len(scheme))
		}
		return value.Strings(value.Map(scheme, colour.Hex))
	},
}, {
	Name: "display.brewer.pal", Formals: "n, name", Flags: rt.Invisible,
	Help: "Draws the colours of a ColorBrewer scheme.", Example: `RColorBrewer::display.brewer.pal(3, "Set2")`,
	Fn: func(c *rt.Call) value.Value {
		scheme := c.Do("RColorBrewer::brewer.pal", c.Arg("n"), c.Arg("name"))
		c.DoWith("barplot", value.Of(c.Do("rep", value.Int(1), value.Int(scheme.Len()))).With("col", scheme).With("space", value.Int(0)).
			With("axes", value.False).With("xlab", c.Arg("name")))
		return value.Null
	},
}}}}

const sweepFormals = "n, alpha, rev = FALSE"

func count(c *rt.Call) int {
	const most = 1 << 24 // all the colours that there are
	if c.Int("n") > most {
		panic(rt.Invalid("n"))
	}
	return max(c.Int("n"), 0)
}

type hsv struct{ h, s, v float64 }

func sweep(n int, from, to hsv) []colour.Colour {
	out := make([]colour.Colour, n)
	for i := range out {
		step := func(a, b float64) float64 {
			if i > 0 && i == n-1 {
				return b
			}
			return a + float64(float64(i)*((b-a)/float64(max(n-1, 1))))
		}
		out[i] = colour.HSV(math.Mod(step(from.h, to.h), 1), step(from.s, to.s), step(from.v, to.v))
	}
	return out
}

// finish joins runs of colours, and applies the call's alpha and rev.
func finish(c *rt.Call, runs ...[]colour.Colour) value.Value {
	all, alpha := slices.Concat(runs...), c.Opt("alpha").Floats()
	codes := value.Map(all, colour.Hex)
	for i := 0; i < len(all) && len(alpha) > 0; i++ {
		codes[i] = colour.HexAlpha(colour.WithAlpha(all[i], alpha[i%len(alpha)]))
	}
	if c.HasFormal("rev") && c.Bool("rev") {
		slices.Reverse(codes)
	}
	return value.Strings(codes)
}

// paletteState is the session's palette, or nil for the default.
type paletteState struct{ colours []string }

func (p *paletteState) current() []string {
	if p.colours == nil {
		return namedPalette("default")
	}
	return p.colours
}

func namedPalette(name string) []string {
	switch strings.ToLower(strings.NewReplacer(" ", "", "-", "").Replace(name)) {
	case "default", "r4":
		return strings.Fields("black #DF536B #61D04F #2297E6 #28E2E5 #CD0BBC #F5C710 gray62")
	case "r3":
		return strings.Fields("black red green3 blue cyan magenta yellow gray")
	case "ggplot2":
		return strings.Fields("black #F8766D #00BA38 #619CFF #00BFC4 #F564E3 #B79F00 gray62")
	case "okabeito":
		return strings.Fields("black #E69F00 #56B4E9 #009E73 #F0E442 #0072B2 #D55E00 #CC79A7 gray60")
	case "tableau10", "tableau":
		return strings.Fields("#4E79A7 #F28E2B #E15759 #76B7B2 #59A14F #EDC948 #B07AA1 #FF9DA7 #9C755F #BAB0AC")
	}
	if scheme := colour.Brewer(strings.ReplaceAll(name, " ", ""), 12); scheme != nil {
		return value.Map(scheme, colour.Hex)
	}
	panic(value.Errorf("unknown palette (need >= 2 colors)"))
}

func palette(c *rt.Call) value.Value {
	state := rt.State[paletteState](c.Interp)
	old := value.Strs(state.current()...)
	switch given := c.Opt("value"); {
	case given.Len() == 0:
		return old
	case given.Len() == 1:
		state.colours = namedPalette(c.Str("value"))
	default:
		state.colours = value.Map(Of(c, given), colour.Name)
	}
	return c.Invisible(old)
}

// ViridisLite is R's package of that name, and Viridis the one that attaches it.
var (
	Viridis     = rt.Module{Package: "viridis", Attaches: []string{"viridisLite"}}
	ViridisLite = rt.Module{Package: "viridisLite", Builtins: [][]rt.Builtin{{{
		Name: "viridis", Aliases: "magma inferno plasma cividis", Formals: `n, alpha = 1, begin = 0, end = 1, direction = 1, option`,
		Help: "Returns n colours of a perceptually even palette.", Example: "viridis(3)",
		Fn: func(c *rt.Call) value.Value {
			option, from, to := c.Name(), c.Float("begin"), c.Float("end")
			if c.Has("option") {
				option = c.Str("option")
			}
			if c.Float("direction") < 0 {
				from, to = to, from
			}
			if !(min(from, to) >= 0 && max(from, to) <= 1) {
				panic(value.Errorf("begin and end must be in [0,1]"))
			}
			ramp := colour.Viridis(option)
			return value.Strings(colour.Spaced(min(c.Count("n"), 1e6), func(t float64) string {
				return colour.HexAlpha(colour.WithAlpha(ramp(from+t*(to-from)), c.Float("alpha")))
			}))
		},
	}}}}
)
