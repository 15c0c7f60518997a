package canvas

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"mlr/builtins/internal/scene"
	"mlr/runtime/value"
)

// blank is the pattern of a line that is not drawn.
const blank = "blank"

var (
	lineTypeNames    = [...]string{blank, "solid", "dashed", "dotted", "dotdash", "longdash", "twodash"}
	lineTypePatterns = [...]string{blank, "", "44", "13", "1343", "73", "2262"}
)

func lineTypeIndex(number int32) int {
	if number <= 0 {
		return 0
	}
	return int(number-1)%6 + 1
}

// LineTypes reads line types as dash patterns for NewStroke.
func LineTypes(v value.Value) []string {
	if v.IsNumber() {
		return value.Map(v.Ints(), func(i int32) string { return lineTypePatterns[lineTypeIndex(i)] })
	} else if v.Kind() != value.Character {
		panic(value.Errorf("invalid line type"))
	}
	return value.Map(v.Strings(), func(text string) string {
		if at := slices.Index(lineTypeNames[:], text); at >= 0 || text == value.NAString {
			return lineTypePatterns[max(at, 0)]
		}
		if len(text) == 1 && text >= "0" && text <= "9" {
			return lineTypePatterns[lineTypeIndex(int32(text[0]-'0'))]
		}
		if text == "" || len(text) > 8 || len(text)%2 == 1 || strings.Trim(text, "123456789abcdefABCDEF") != "" {
			panic(value.Errorf("invalid line type: must be length 2, 4, 6 or 8 which are non-zero").WithHint("the names are %s", strings.Join(lineTypeNames[:], ", ")))
		}
		return text
	})
}

// NewStroke returns the style of a line with a width as lwd gives it, and one of LineTypes' patterns.
func NewStroke(colour scene.Colour, lwd float64, pattern string, butt bool) scene.Stroke {
	if pattern == blank || !(lwd >= 0) {
		return scene.Stroke{}
	}
	return scene.Stroke{Colour: colour, Width: min(max(lwd, 0.1), 1000) * PointsPerLwd, Dashes: pattern, Butt: butt}
}

// Symbols reads plotting symbols. A missing one is negative.
func Symbols(v value.Value) []int {
	if v.IsNumber() {
		return value.Map(v.Ints(), func(i int32) int {
			if i < -31 && i != value.NAInt {
				return int(-i)
			}
			return int(i)
		})
	} else if v.Kind() != value.Character {
		panic(value.Errorf("invalid plotting symbol"))
	}
	return value.Map(v.Strings(), func(text string) int {
		if text == "" || text == value.NAString {
			return -1
		}
		first, _ := utf8.DecodeRuneInString(text)
		return int(first)
	})
}

// FaceOf returns the face with one of R's font numbers.
func FaceOf(number float64) scene.Face {
	if math.IsNaN(number) || number < 1 || number >= 5 {
		return scene.Regular
	}
	return scene.Face(number - 1)
}
