package frame

import (
	rt "mlr/runtime"
	"mlr/runtime/value"
)

// NewFactor returns a factor that takes over codes, which count from 1 and may be value.NAInt.
// The levels may be another value's, and must not be changed afterwards.
func NewFactor(codes []int32, levels []string) value.Value {
	return value.Ints(codes).WithAttrs([]value.Attr{
		{Name: "levels", Value: value.Strings(levels).Share()},
		{Name: "class", Value: value.Str("factor")},
	})
}

// Levels returns the levels of a factor. Its codes are factor.Ints().
func Levels(factor value.Value) []string { return factor.Attr("levels").Strings() }

// AsFactor is R's as.factor: a factor stays as it is, and anything else gets its sorted values as levels.
func AsFactor(c *rt.Call, v value.Value) value.Value {
	if v.IsFactor() {
		return v
	}
	return c.Do("factor", v)
}

// DropLevels returns a factor less the levels that do not occur, or the factor itself if all do.
func DropLevels(factor value.Value) value.Value {
	levels := Levels(factor)
	recoding := make([]int32, len(levels))
	for _, code := range factor.Ints() {
		if code != value.NAInt {
			recoding[code-1] = 1
		}
	}
	kept := []string{}
	for i, used := range recoding {
		if used != 0 {
			kept = append(kept, levels[i])
			recoding[i] = int32(len(kept))
		}
	}
	if len(kept) == len(levels) {
		return factor
	}
	return Recode(factor, recoding, kept).WithoutAttrs("contrasts")
}

// Recode returns a factor with new levels, in which the old level i (from 0) has the code recoding[i].
func Recode(factor value.Value, recoding []int32, levels []string) value.Value {
	return value.Ints(RecodeCodes(factor.Ints(), recoding)).WithAttrsOf(factor).WithAttr("levels", value.Strings(levels).Share())
}

// RecodeCodes returns recoding[code-1] for each code, keeping NA.
func RecodeCodes(codes, recoding []int32) []int32 {
	out := make([]int32, len(codes))
	for i, code := range codes {
		if out[i] = value.NAInt; uint32(code-1) < uint32(len(recoding)) {
			out[i] = recoding[code-1]
		}
	}
	return out
}
