package charts

import (
	"math"
	"slices"
	"strconv"

	rt "mlr/runtime"
	"mlr/runtime/value"
)

var stems = []rt.Builtin{{
	Name: "stem", Formals: "x, scale = 1, width = 80, atom = 1e-08", Flags: rt.Invisible,
	Help: "Prints a stem-and-leaf display.", Example: "stem(precip)",
	Fn: stem,
}}

// leafUnit returns the power of ten that a leaf stands for, and how many leaf values share a line.
// Larger samples get more lines.
func leafUnit(x []float64, scale, atom float64) (power, perLine int) {
	span := atom + (x[len(x)-1]-x[0])/scale
	if x[0] == x[len(x)-1] {
		return int(math.Floor(math.Log10(atom+math.Abs(x[0])/scale))) - 1, 10
	}
	power = int(math.Floor(math.Log10(span)))
	step := min(2, int(span/math.Pow10(power)/2.5))
	for _, size := range []int{25, 100} {
		if len(x) > size {
			step--
		}
	}
	if step < 0 {
		step, power = step+3, power-1
	}
	return power - 1, 5 << step
}

func stem(c *rt.Call) value.Value {
	if given := c.Arg("x"); !given.IsNumber() || given.IsFactor() {
		panic(value.Errorf("'x' must be numeric"))
	}
	x, scale := slices.Sorted(slices.Values(finite(c.Floats("x")))), c.Float("scale")
	if len(x) == 0 {
		panic(value.Errorf("no finite and non-missing values"))
	} else if !(scale > 0 && scale < 1e5) {
		panic(value.Errorf("'scale' must be positive"))
	} else if atom := c.Float("atom"); !(atom > 0 && atom < 1e300) {
		panic(rt.Invalid("atom"))
	} else if len(x) == 1 {
		return value.Null
	}
	power, perLine := leafUnit(x, scale, c.Float("atom"))
	switch c.Print("\n  The decimal point is "); {
	case power == -1:
		c.Print("at the |\n\n")
	case power < -1:
		c.Printf("%d digit(s) to the left of the |\n\n", -power-1)
	default:
		c.Printf("%d digit(s) to the right of the |\n\n", power+1)
	}
	printStems(c, value.Map(x, func(x float64) float64 { return x * math.Pow10(-power) }), perLine, c.Count("width"))
	c.Print("\n")
	return value.Null
}

// stemName returns the stem of the line that starts at low.
func stemName(low, perLine int) string {
	if low < 0 {
		return "-" + strconv.Itoa(-(low+perLine)/10)
	}
	return strconv.Itoa(low / 10)
}

// printStems prints sorted numbers that are measured in leaves.
func printStems(c *rt.Call, x []float64, perLine, width int) {
	lineOf := func(x float64) int { return int(math.Floor(x/float64(perLine))) * perLine }
	first, last := lineOf(x[0]), lineOf(x[len(x)-1])
	if first < 0 && int(math.Round(x[0])) == first {
		first -= perLine
	}
	digits := max(len(strconv.Itoa(first/10)), len(stemName(last, perLine)))
	for low := first; len(x) > 0; low += perLine {
		var leaves []byte
		for ; len(x) > 0; x = x[1:] {
			rounded := int(math.Round(x[0]))
			if low < 0 && (x[0] >= 0 || rounded > low+perLine) || low >= 0 && rounded >= low+perLine {
				break
			}
			leaves = append(leaves, byte('0'+max(rounded, -rounded)%10))
		}
		c.Printf("  %*s | %s", digits, stemName(low, perLine), leaves[:min(len(leaves), max(0, width-12))])
		if len(leaves) > width {
			c.Printf("+%d", len(leaves)-width)
		}
		c.Print("\n")
	}
}
