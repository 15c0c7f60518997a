package rmath

import "math"

// Round returns R's round(x, digits): of the two nearest decimals, as doubles, the closer, or the
// even one in a tie (the rule of R 4, described in ?Round).
func Round(x, digits float64) float64 {
	digits = math.Floor(digits + 0.5)
	exponent := int(math.Float64bits(x)>>52&0x7ff) - 1022
	switch {
	case math.IsNaN(x) || math.IsNaN(digits):
		return x + digits
	case digits == 0:
		return math.RoundToEven(x)
	case digits < -308:
		return 0
	case x == 0 || math.IsInf(x, 0) || digits > 308 || digits+(float64(exponent)-0.5)*math.Ln2/math.Ln10 > 15:
		return x
	}
	size, power := math.Abs(x), math.Pow10(int(math.Abs(digits)))
	scaled := size * power
	down, up := math.Floor(scaled)/power, math.Ceil(scaled)/power
	if digits < 0 {
		scaled = size / power
		down, up = float64(math.Floor(scaled)*power), float64(math.Ceil(scaled)*power)
	}
	if size-down == up-size && int64(scaled)%2 != 0 {
		return math.Copysign(up, x)
	}
	return math.Copysign(Choose(size-down <= up-size, down, up), x)
}

// Signif returns x to a number of significant digits.
func Signif(x, digits float64) float64 {
	switch {
	case math.IsNaN(x) || math.IsNaN(digits):
		return x + digits
	case x == 0 || math.IsInf(x, 0) || digits > 22:
		return x
	}
	places := int(max(1, math.Round(digits))) - 1 - int(math.Floor(Log10(math.Abs(x))))
	switch {
	case places > 300:
		return Signif(x*1e100, digits) / 1e100
	case places > 0:
		return math.RoundToEven(x*math.Pow10(places)) / math.Pow10(places)
	}
	return math.RoundToEven(x/math.Pow10(-places)) * math.Pow10(-places)
}
