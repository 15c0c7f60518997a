package colour

import (
	_ "embed"
	"math"
	"slices"
	"strconv"
	"strings"
)

var (
	//go:embed data/brewer.txt
	brewerFile string
	//go:embed data/viridis.txt
	viridisFile string
	//go:embed data/hcl.csv
	hclFile string
)

// Spaced returns f at n even steps from 0 to 1.
func Spaced[T any](n int, f func(t float64) T) []T {
	out := make([]T, n)
	for i := range out {
		out[i] = f(float64(i) * (1 / float64(max(n-1, 1))))
	}
	if n > 1 {
		out[n-1] = f(1)
	}
	return out
}

func parseAll(fields []string) []Colour {
	colours := make([]Colour, len(fields))
	for i, digits := range fields {
		colours[i], _ = parseHex(digits)
	}
	return colours
}

// Brewer returns a ColorBrewer scheme with n colours, or as near to n as it has; nil if there is
// no such scheme.
func Brewer(name string, n int) []Colour {
	var fields []string
	for line := range strings.Lines(brewerFile) {
		if strings.HasPrefix(line, name+" ") && (fields == nil || len(fields) < n) {
			fields = strings.Fields(line)[2:]
		}
	}
	if fields == nil {
		return nil
	}
	return parseAll(fields[:min(max(n, 3), len(fields))])
}

// Viridis returns a colour map by its name or letter, or nil.
func Viridis(option string) func(t float64) Colour {
	letter := 'A'
	for line := range strings.Lines(viridisFile) {
		if strings.HasPrefix(line, option+" ") || option == string(letter) {
			return Ramp(parseAll(strings.Fields(line)[1:]))
		}
		letter++
	}
	return nil
}

// Hues returns n colours of one chroma and luminance, evenly spaced round the wheel.
func Hues(n int, chroma, luminance float64) []Colour {
	colours := make([]Colour, n)
	for i := range colours {
		colours[i], _ = HCL(15+360*float64(i)/float64(n), chroma, luminance)
	}
	return colours
}

// Grey returns the grey that lies a fraction t of the way between two levels, to the eye.
func Grey(start, end, gamma, t float64) Colour {
	from, to := math.Pow(start, gamma), math.Pow(end, gamma)
	level := math.Pow(from+t*(to-from), 1/gamma)
	return RGB(level, level, level)
}

// HCLPaletteNames returns the names of the HCL palettes of one kind, or of all if kind is "".
func HCLPaletteNames(kind string) []string {
	var names []string
	for line := range strings.Lines(hclFile) {
		if fields := strings.Split(line, ","); strings.HasPrefix(fields[1], kind) {
			names = append(names, fields[0])
		}
	}
	return names
}

// trajectory is a path through HCL space (Zeileis and others 2020). NaN marks what is not set.
type trajectory struct{ h1, h2, c1, c2, l1, l2, p1, p2, cmax float64 }

func or(x, fallback float64) float64 {
	if math.IsNaN(x) {
		return fallback
	}
	return x
}

// at returns the colour of an intensity from 0 to 1.
func (t trajectory) at(hue, intensity float64) Colour {
	c2, reach := or(t.c2, 0), math.Pow(intensity, or(t.p1, 1))
	chroma := c2 - (c2-t.c1)*reach
	if peak := 1 / (1 + math.Abs(t.cmax-t.c1)/math.Abs(t.cmax-c2)); peak > 0 && peak < 1 {
		if chroma = c2 - (c2-t.cmax)*reach/peak; reach > peak {
			chroma = t.cmax - (t.cmax-t.c1)*(reach-peak)/(1-peak)
		}
	}
	c, _ := HCL(hue, chroma, t.l2-(t.l2-t.l1)*math.Pow(intensity, or(t.p2, or(t.p1, 1))))
	return c
}

// HCLPalette returns n colours of a palette whose name may be cut short, or nil.
func HCLPalette(name string, n int) []Colour {
	plain := func(s string) string {
		return strings.ToLower(strings.NewReplacer(" ", "", "-", "", "_", "", ".", "").Replace(s))
	}
	lines, wanted := slices.Collect(strings.Lines(hclFile)), plain(name)
	plainLines := slices.Collect(strings.Lines(plain(hclFile)))
	at := slices.IndexFunc(plainLines, func(line string) bool { return strings.HasPrefix(line, wanted+",") })
	if at < 0 {
		at = slices.IndexFunc(plainLines, func(line string) bool { return strings.HasPrefix(line, wanted) })
	}
	if at < 0 {
		return nil
	}
	fields := strings.Split(strings.TrimSpace(lines[at]), ",")
	p := func(i int) float64 {
		if x, err := strconv.ParseFloat(fields[i+2], 64); err == nil {
			return x
		}
		return math.NaN()
	}
	t := trajectory{p(0), p(1), p(2), p(3), p(4), p(5), p(6), p(7), p(8)}
	return Spaced(n, func(step float64) Colour {
		switch fields[1] {
		case "qualitative":
			c, _ := HCL(t.h1+step*(or(t.h2, t.h1+360*float64(n-1)/float64(n))-t.h1), t.c1, t.l1)
			return c
		case "diverging":
			if step > 0.5 {
				return t.at(t.h2, 2*step-1)
			}
			return t.at(t.h1, 1-2*step)
		}
		return t.at(t.h1+step*(or(t.h2, t.h1)-t.h1), 1-step)
	})
}
