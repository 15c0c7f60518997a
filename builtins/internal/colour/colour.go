// Package colour has colour names, colour spaces and published palettes.
package colour

import (
	_ "embed"
	"image/color"
	"math"
	"strconv"
	"strings"
	"sync"
)

// Colour is an sRGB colour with its opacity.
type Colour = color.NRGBA

//go:embed data/names.txt
var namesFile string

// Names returns the name of every colour.
func Names() []string {
	var names []string
	for line := range strings.Lines(namesFile) {
		name, _, _ := strings.Cut(line, " ")
		names = append(names, name)
	}
	return names
}

var digitsByName = sync.OnceValue(func() map[string]string {
	table := make(map[string]string, 660)
	for line := range strings.Lines(namesFile) {
		name, digits, _ := strings.Cut(line, " ")
		table[name] = digits[:6]
	}
	return table
})

// Parse reads a colour's name, or # and three, four, six or eight hexadecimal digits.
func Parse(text string) (Colour, bool) {
	if digits, ok := strings.CutPrefix(text, "#"); ok {
		return parseHex(digits)
	}
	if text == "transparent" || text == "NA" {
		return Colour{R: 255, G: 255, B: 255}, true
	}
	return parseHex(digitsByName()[strings.ToLower(strings.ReplaceAll(text, " ", ""))])
}

// Named is Parse for text that is known to be a colour.
func Named(text string) Colour {
	c, _ := Parse(text)
	return c
}

func parseHex(digits string) (Colour, bool) {
	if len(digits) == 3 || len(digits) == 4 {
		var long []byte
		for _, digit := range []byte(digits) {
			long = append(long, digit, digit)
		}
		digits = string(long)
	}
	if len(digits) == 6 {
		digits += "FF"
	}
	n, err := strconv.ParseUint(digits, 16, 32)
	return Colour{R: uint8(n >> 24), G: uint8(n >> 16), B: uint8(n >> 8), A: uint8(n)}, err == nil && len(digits) == 8
}

// Name returns the first name of a colour, or else its code.
func Name(x Colour) string {
	if x.A == 0 {
		return "transparent"
	} else if x.A < 255 {
		return HexAlpha(x)
	}
	for _, name := range Names() {
		if Named(name) == x {
			return name
		}
	}
	return Hex(x)
}

// Hex returns "#RRGGBB".
func Hex(c Colour) string { return HexAlpha(c)[:7] }

// HexAlpha returns "#RRGGBBAA".
func HexAlpha(c Colour) string {
	const digits = "0123456789ABCDEF"
	text := append(make([]byte, 0, 9), '#')
	for _, level := range [...]uint8{c.R, c.G, c.B, c.A} {
		text = append(text, digits[level>>4], digits[level&15])
	}
	return string(text)
}

// Level turns an intensity from 0 to 1 into a byte.
func Level(x float64) uint8 { return uint8(float64(255*min(max(x, 0), 1)) + 0.5) }

// RGB returns the opaque colour with intensities from 0 to 1.
func RGB(r, g, b float64) Colour { return Colour{R: Level(r), G: Level(g), B: Level(b), A: 255} }

// WithAlpha returns c with another opacity, unless that is NaN or c is wholly transparent.
func WithAlpha(c Colour, alpha float64) Colour {
	if !math.IsNaN(alpha) && c.A > 0 {
		c.A = Level(alpha)
	}
	return c
}

// HSV returns the colour with a hue, saturation and value from 0 to 1 (Smith 1978).
func HSV(h, s, v float64) Colour {
	sector, f := math.Modf(h * 6)
	low, falling, rising := v*(1-s), v*(1-float64(s*f)), v*(1-float64(s*(1-f)))
	c := [6][3]float64{{v, rising, low}, {falling, v, low}, {low, v, rising}, {low, falling, v}, {rising, low, v}, {v, low, falling}}[int(sector)%6]
	return RGB(c[0], c[1], c[2])
}

// The D65 white point.
const whiteX, whiteZ, whiteU, whiteV = 0.95047, 1.08883, 0.1978398, 0.4683363

// HueAndSaturation is the inverse of HSV, less the value, which is the largest of the three.
func HueAndSaturation(r, g, b float64) (hue, saturation float64) {
	most := max(r, g, b)
	spread := most - min(r, g, b)
	switch {
	case spread == 0:
		return 0, 0
	case most == r:
		hue = (g - b) / spread
	case most == g:
		hue = 2 + (b-r)/spread
	default:
		hue = 4 + (r-g)/spread
	}
	return math.Mod(hue/6+1, 1), spread / most
}

// fromXYZ also reports whether the colour is one that a screen can show.
func fromXYZ(x, y, z float64) (Colour, bool) {
	encode := func(u float64) float64 {
		if u > 0.00304 {
			return 1.055*math.Pow(u, 1/2.4) - 0.055
		}
		return 12.92 * u
	}
	r, g, b := encode(3.240479*x-1.537150*y-0.498535*z), encode(-0.969256*x+1.875992*y+0.041556*z), encode(0.055648*x-0.204043*y+1.057311*z)
	return RGB(r, g, b), min(r, g, b) > -1.5/255 && max(r, g, b) < 255.5/255
}

// expand undoes the cube root of the CIE's lightness scale.
func expand(f float64) float64 {
	if f > 6.0/29 {
		return f * f * f
	}
	return (116*f - 16) / 903.3
}

// HCL returns the nearest colour to one in polar CIELUV coordinates, and whether it is exact.
func HCL(hue, chroma, luminance float64) (Colour, bool) {
	if luminance <= 0 {
		return Colour{A: 255}, true
	}
	sin, cos := math.Sincos(hue * math.Pi / 180)
	y, u, v := expand((luminance+16)/116), chroma*cos/(13*luminance)+whiteU, chroma*sin/(13*luminance)+whiteV
	x := 9 * y * u / (4 * v)
	return fromXYZ(x, y, -x/3-5*y+3*y/v)
}

func toXYZ(c Colour) (x, y, z float64) {
	decode := func(level uint8) float64 {
		if u := float64(level) / 255; u > 0.04045 {
			return math.Pow((u+0.055)/1.055, 2.4)
		}
		return float64(level) / 255 / 12.92
	}
	r, g, b := decode(c.R), decode(c.G), decode(c.B)
	return 0.412453*r + 0.357580*g + 0.180423*b, 0.212671*r + 0.715160*g + 0.072169*b, 0.019334*r + 0.119193*g + 0.950227*b
}

// Hue returns a colour's angle in polar CIELUV coordinates, in degrees.
func Hue(c Colour) float64 {
	x, y, z := toXYZ(c)
	total := x + 15*y + 3*z
	return math.Atan2(9*y-whiteV*total, 4*x-whiteU*total) * 180 / math.Pi
}

// toLab returns CIELAB coordinates up to a linear map, which is all that mixing needs.
func toLab(c Colour) [3]float64 {
	compress := func(t float64) float64 {
		if t > 0.008856 {
			return math.Cbrt(t)
		}
		return (903.3*t + 16) / 116
	}
	x, y, z := toXYZ(c)
	return [3]float64{compress(x / whiteX), compress(y), compress(z / whiteZ)}
}

// Ramp returns the function that runs through the colours from 0 to 1, evenly in CIELAB.
func Ramp(stops []Colour) func(t float64) Colour {
	labs := make([][3]float64, len(stops))
	for i, stop := range stops {
		labs[i] = toLab(stop)
	}
	return func(t float64) Colour {
		whole, part := math.Modf(min(max(t, 0), 1) * float64(len(stops)-1))
		i, j := int(whole), min(int(whole)+1, len(stops)-1)
		mix := func(k int) float64 { return expand(labs[i][k] + part*(labs[j][k]-labs[i][k])) }
		c, _ := fromXYZ(mix(0)*whiteX, mix(1), mix(2)*whiteZ)
		c.A = Level((float64(stops[i].A)*(1-part) + float64(stops[j].A)*part) / 255)
		return c
	}
}
