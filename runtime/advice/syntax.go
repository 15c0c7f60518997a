package advice

import (
	"slices"
	"strings"

	"mlr/runtime/value"
)

// Slips reports the calls in code that are valid, but cannot do what their writer meant.
func Slips(code value.Value, report func(call value.Value, advice string)) {
	call := code.Call()
	if call == nil {
		return
	}
	isNA := func(x value.Value) bool { return x.Kind() == value.Logical && x.Len() == 1 && x.IsNAAt(0) }
	switch name := code.Callee(); {
	case (name == "==" || name == "!=") && slices.ContainsFunc(call.Args, isNA):
		report(code, "a comparison with NA is always NA; is.na(x) tests for missing values")
	case name == "print" && len(call.Args) > 1 && call.Args[0].Kind() == value.Character && call.Arguments().Name(1) == "":
		report(code, "print() shows only its first argument; cat() shows several")
	}
	for _, arg := range call.Args {
		Slips(arg, report)
	}
}

// Contains reports whether part is one of the calls in code.
func Contains(code, part value.Value) bool {
	call := code.Call()
	return call != nil && (code.Pos() == part.Pos() || slices.ContainsFunc(call.Args, func(arg value.Value) bool { return Contains(arg, part) }))
}

// ForeignName says what R calls something that another language or a textbook has this name for.
func ForeignName(name string, isFunction bool) string {
	spellings := []string{"TRUE true True", "FALSE false False", "NULL null Null None", "next continue", "q() exit"} // R's first
	if isFunction {
		spellings = []string{
			"length() len size", "mean() avg average", "sd() std stdev stddev", "var() variance", "log() ln", "^ pow",
			"cat() println printf disp", "as.numeric() float", "as.integer() int", "q() exit",
		}
	}
	for _, names := range spellings {
		if words := strings.Fields(names); slices.Contains(words[1:], name) {
			return "in R this is written " + words[0]
		}
	}
	if extension := strings.ToLower(name[strings.LastIndexByte(name, '.')+1:]); extension != name && slices.Contains([]string{"csv", "txt", "xlsx", "rdata", "rds", "dta"}, extension) {
		return `a file's name needs quotes: "` + name + `"`
	}
	return ""
}
