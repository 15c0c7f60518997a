package delimited

import (
	"math"
	"strings"

	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// ParseNumber reads a field as a number with the given decimal mark. It also tells whether the
// field is written as an integer and fits one. A blank field is NA, of either kind.
func ParseNumber(field string, dec byte) (x float64, isInteger, ok bool) {
	if x, decimals, ok := plainDecimal(field, dec); ok {
		return x, decimals < 0 && math.Abs(x) <= math.MaxInt32, true
	}
	trimmed := strings.TrimSpace(field)
	if trimmed == "" {
		return value.NAFloat, true, true
	}
	if dec != '.' {
		if strings.Contains(trimmed, ".") {
			return 0, false, false
		}
		trimmed = strings.Replace(trimmed, string(dec), ".", 1)
	}
	x, ok = vec.ParseFloat(trimmed)
	isWhole := strings.Trim(strings.TrimLeft(field, " \t"), "+-0123456789") == "" && !strings.HasSuffix(field, " ")
	return x, isWhole && math.Abs(x) <= math.MaxInt32, ok && !value.IsNA(x)
}

// plainDecimal reads up to 15 digits with a sign and a point, which one division rounds correctly
// (Clinger 1990). Decimals is negative if there is no point.
func plainDecimal(field string, dec byte) (x float64, decimals int, ok bool) {
	digits := strings.TrimPrefix(field, "-")
	if len(digits) == 0 || len(digits) > 15 {
		return 0, 0, false
	}
	var mantissa int64
	decimals = -1
	for i := range len(digits) {
		switch digit := digits[i] - '0'; {
		case digit <= 9:
			mantissa = 10*mantissa + int64(digit)
		case digits[i] == dec && decimals < 0 && len(digits) > 1:
			decimals = len(digits) - i - 1
		default:
			return 0, 0, false
		}
	}
	if x = float64(mantissa); decimals > 0 {
		x /= math.Pow10(decimals)
	}
	if len(digits) < len(field) {
		x = -x
	}
	return x, decimals, true
}

func isNumber(field string, dec byte) bool {
	x, _, ok := ParseNumber(field, dec)
	return ok && !value.IsNA(x)
}

// HasLeadingZero reports whether a field starts with a zero and another digit, as codes do.
func HasLeadingZero(field string) bool {
	return len(field) > 1 && field[0] == '0' && field[1] >= '0' && field[1] <= '9'
}
