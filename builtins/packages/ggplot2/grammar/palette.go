package grammar

import (
	"math"
	"slices"
	"strings"

	"mlr/builtins/graphics/canvas"
	"mlr/builtins/graphics/colours"
	"mlr/builtins/internal/colour"
	"mlr/builtins/internal/ticks"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

func (s *scale) isColour() bool { return s.aesthetic == "colour" || s.aesthetic == "fill" }

func (s *scale) missingStyle() value.Value {
	if s.has("na.value") {
		return s.get("na.value")
	} else if s.isColour() {
		return value.Str("grey50")
	}
	return value.NA
}

// style returns the colour, size, shape or line type of each element.
func (s *scale) style(v value.Value) value.Value {
	switch {
	case s.str("palette.kind", "") == "identity" && v.IsFactor():
		return vec.Labels(v)
	case s.str("palette.kind", "") == "identity":
		return v
	case !s.isDiscrete:
		return s.continuousStyle(vec.Floats(s.c, v))
	}
	levels := slices.DeleteFunc(slices.Clone(s.levels()), func(level string) bool { return level == value.NAString })
	styles := vec.Concat(s.c, []value.Value{s.discreteStyles(levels).Bare(), s.missingStyle()})
	return styles.Take(value.Map(s.indices(v), func(at int) int {
		if at < 0 || at >= len(levels) || styles.IsNAAt(at) && s.isColour() {
			return len(levels)
		}
		return at
	}))
}

func hexes(all []colour.Colour) value.Value { return value.Strings(value.Map(all, hexOf)) }

func hexOf(c colour.Colour) string {
	if c.A < 255 {
		return colour.HexAlpha(c)
	}
	return colour.Hex(c)
}

// discreteStyles returns one style for each level.
func (s *scale) discreteStyles(levels []string) value.Value {
	n, first := len(levels), vec.Positions(len(levels))
	switch given := s.get("values"); {
	case given.Names() != nil:
		return given.Take(vec.MatchNames(levels, given.Names()))
	case !given.IsNull() && given.Len() < n:
		panic(value.Errorf("Insufficient values in manual scale. %d needed but only %d provided.", n, given.Len()))
	case !given.IsNull() && s.get("breaks").IsAtomic() && s.get("breaks").Len() == given.Len():
		return given.Take(vec.MatchNames(levels, vec.Strings(s.c, s.get("breaks"))))
	case !given.IsNull():
		return given.Take(first)
	case s.isColour():
		all := s.discreteColours(n)
		if s.float("direction", 1) < 0 {
			slices.Reverse(all)
		}
		return hexes(all).Take(first)
	case s.aesthetic == "shape":
		if n > 6 {
			s.c.Warn("The shape palette can deal with a maximum of 6 discrete values; you have requested %d.", n)
		}
		if !s.flag("solid", true) {
			return value.Nums(1, 2, 0, 3, 7, 8).Take(first)
		}
		return value.Nums(16, 17, 15, 3, 7, 8).Take(first)
	case s.aesthetic == "linetype":
		return value.Strings(strings.Fields("solid 22 42 44 13 1343 73 2262 12223242 F282 F4448444 224282F2 F1")).Take(first)
	}
	from, to := s.outputRange(2)
	return value.Floats(ticks.Even(from, to, n-1)).Take(first)
}

// outputRange returns the least and greatest size, width or opacity.
func (s *scale) outputRange(leastSize float64) (from, to float64) {
	if r := s.floats("range"); len(r) == 2 {
		return r[0], r[1]
	} else if s.aesthetic == "alpha" {
		return 0.1, 1
	}
	return leastSize, 6
}

func (s *scale) brewer(n int) []colour.Colour {
	name := s.str("palette", "")
	if name == "" {
		names := strings.Fields(map[string]string{
			"seq": "Blues Greens BuGn BuPu GnBu Greys Oranges OrRd PuBu PuBuGn PuRd Purples RdPu Reds YlGn YlGnBu YlOrBr YlOrRd",
			"div": "BrBG PiYG PRGn PuOr RdBu RdGy RdYlBu RdYlGn Spectral",
			"qua": "Accent Dark2 Paired Pastel1 Pastel2 Set1 Set2 Set3",
		}[(s.str("type", "seq") + "   ")[:3]])
		name = canvas.Cycle[string](names).At(s.count("palette", 1) - 1)
	}
	scheme := colour.Brewer(name, n)
	if scheme == nil {
		s.c.Warn("Unknown palette: \"%s\"", name)
		scheme = colour.Brewer("Greens", n)
	}
	return scheme[:min(n, len(scheme))]
}

func (s *scale) viridis() func(float64) colour.Colour {
	ramp, begin, end := colour.Viridis(s.str("option", "D")), s.float("begin", 0), s.float("end", 1)
	if ramp == nil {
		panic(value.Errorf("mlr does not support the viridis option \"%s\"", s.str("option", "")))
	}
	return func(t float64) colour.Colour { return colour.WithAlpha(ramp(begin+t*(end-begin)), s.float("alpha", 1)) }
}

func (s *scale) discreteColours(n int) []colour.Colour {
	switch kind := s.str("palette.kind", ""); {
	case kind == "brewer":
		return s.brewer(n)
	case kind == "grey":
		return colour.Spaced(n, func(t float64) colour.Colour { return colour.Grey(s.float("start", 0.2), s.float("end", 0.8), 2.2, t) })
	case kind == "viridis" || kind == "" && s.isOrdered:
		return colour.Spaced(n, s.viridis())
	}
	return colour.Hues(n, s.float("c", 100), s.float("l", 65))
}

func (s *scale) gradient() func(t float64) colour.Colour {
	stop := func(name, fallback string) colour.Colour {
		return append(colours.Of(s.c, s.get(name)), colour.Named(fallback))[0]
	}
	stops, direction := []colour.Colour{stop("low", "#132B43"), stop("high", "#56B1F7")}, 1.0
	switch kind := s.str("palette.kind", ""); {
	case kind == "gradient2":
		stops = []colour.Colour{stop("low", "#832424"), stop("mid", "white"), stop("high", "#3A3A98")}
	case kind == "gradientn":
		if stops = colours.Of(s.c, s.get("colours")); len(stops) == 0 {
			panic(value.Errorf("argument \"colours\" is missing, with no default"))
		}
	case kind == "distiller":
		stops, direction = s.brewer(7), -1
	case kind == "viridis" || s.str("type", "") == "viridis":
		stops = colour.Spaced(6, s.viridis())
	}
	if s.float("direction", direction) < 0 {
		slices.Reverse(stops)
	}
	ramp, places := colour.Ramp(stops), s.floats("values")
	if len(places) < 2 {
		return ramp
	}
	even := ticks.Even(0, 1, len(places)-1)
	return func(t float64) colour.Colour { return ramp(between(places, even, t)) }
}

// between interpolates y at a place among the rising x, and holds it level beyond them.
func between(x, y []float64, at float64) float64 {
	i, _ := slices.BinarySearch(x, at)
	if i == 0 || i == len(x) {
		return y[min(i, len(x)-1)]
	}
	return y[i-1] + (y[i]-y[i-1])*(at-x[i-1])/(x[i]-x[i-1])
}

// binner returns the function that takes a number to the middle of its bin, if the scale has bins.
func (s *scale) binner() func(float64) float64 {
	if !s.flag("binned", false) {
		return func(x float64) float64 { return x }
	}
	lo, hi := s.limits()
	major, _ := s.breaks(lo, hi)
	edges := distinct(append(value.Map(major, func(t tick) float64 { return t.at }), lo, hi))
	return func(x float64) float64 {
		if len(edges) < 2 || !(x >= lo && x <= hi) {
			return x
		}
		bin := binOf(edges, x, true)
		return (edges[bin] + edges[bin+1]) / 2
	}
}

// rescaler returns the function that takes the limits to 0 and 1, and anything outside them to NaN.
func (s *scale) rescaler() func(float64) float64 {
	lo, hi := s.limits()
	from, to := lo, hi
	if middle := s.forward(s.float("midpoint", 0)); s.str("palette.kind", "") == "gradient2" {
		reach := max(math.Abs(lo-middle), math.Abs(hi-middle))
		from, to = middle-reach, middle+reach
	} else if s.str("palette.kind", "") == "area" {
		from = 0
	}
	return func(x float64) float64 {
		if s.has("oob") {
			x = min(max(x, lo), hi)
		}
		if slack := 1e-10 * (hi - lo); !(x >= lo-slack && x <= hi+slack) {
			return math.NaN()
		} else if from == to {
			return 0.5
		}
		return min(max((x-from)/(to-from), 0), 1)
	}
}

func (s *scale) continuousStyle(x []float64) value.Value {
	shares := value.Map(value.Map(x, s.binner()), s.rescaler())
	switch s.aesthetic {
	case "shape", "linetype":
		panic(value.Errorf("A continuous variable cannot be mapped to the %s aesthetic.", s.aesthetic).WithHint("factor() turns numbers into categories"))
	case "colour", "fill":
		const steps = 511
		ramp, missing := s.gradient(), vec.Strings(s.c, s.missingStyle())[0]
		var codes [steps + 1]string
		return value.Strings(value.Map(shares, func(t float64) string {
			if math.IsNaN(t) {
				return missing
			}
			step := int(t*steps + 0.5)
			if codes[step] == "" {
				codes[step] = hexOf(ramp(float64(step) / steps))
			}
			return codes[step]
		}))
	}
	from, to := s.outputRange(1)
	if s.str("palette.kind", "") == "area" {
		from, to = 0, s.float("max_size", 6)
	}
	return value.Floats(value.Map(shares, func(t float64) float64 {
		if s.aesthetic == "size" && s.str("palette.kind", "") != "radius" { // the area shows the value
			t = math.Sqrt(t)
		}
		return from + t*(to-from)
	}))
}
