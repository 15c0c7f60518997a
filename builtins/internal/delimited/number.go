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
	if x, decimals, ok := vec.PlainDecimal(field, dec); ok {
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

func isNumber(field string, dec byte) bool {
	x, _, ok := ParseNumber(field, dec)
	return ok && !value.IsNA(x)
}

// HasLeadingZero reports whether a field starts with a zero and another digit, as codes do.
func HasLeadingZero(field string) bool {
	return len(field) > 1 && field[0] == '0' && field[1] >= '0' && field[1] <= '9'
}
