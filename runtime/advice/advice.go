// Package advice explains R's terser errors and warnings by the values that they are about. It
// runs no R code, and says nothing unless what it can see accounts for the message.
package advice

import (
	"fmt"
	"slices"
	"strings"

	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Mishap is an error or warning, in the place where it arose.
type Mishap struct {
	Message  string
	Call     value.Value
	Variable func(name string) (value.Value, bool) // gives only values that are known already
}

// FormulaFirst is the advice for data that stand where a formula should.
const FormulaFirst = "the formula comes first and then the data; after %>% write data = . and after |> write data = _"

func (m Mishap) says(texts ...string) bool {
	return slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(m.Message, text) })
}

// Hint returns advice on the mishap, or "".
func (m Mishap) Hint() string {
	says := m.says
	switch {
	case m.Call.Call() == nil:
		return ""
	case len(m.Call.Call().Args) == 0 && says("is missing, with no default"):
		return "give it its arguments; or to hand the function to another, as to sapply(), leave out the ()"
	case len(m.Call.Call().Args) == 0:
		return ""
	case m.habit() != "":
		return m.habit()
	case says("'n' must be numeric"): // not about the data
		return ""
	case says("must be numeric") && len(m.Call.Call().Args) > 1 && m.Call.Call().Args[1].Callee() == "~":
		return FormulaFirst
	case says("numbers of columns of arguments do not match"):
		return m.unsharedColumns()
	case says("grouping factor must have exactly 2 levels"):
		return "the formula is numbers ~ group; keep two groups with subset(), or compare more with aov()"
	case says("non-numeric argument", "invalid 'type' (", "must be numeric", "not numeric or logical", "not meaningful for factors", "need numeric data"):
		return m.notNumbers()
	case says("NAs introduced by coercion") && !says("range"):
		return m.unreadable()
	case says("the condition has length > 1"):
		return m.longCondition()
	case says("missing value where TRUE/FALSE needed", "not interpretable as logical"):
		return m.missingCondition()
	case says("argument is of length zero", "replacement has length zero"):
		return m.empty()
	case says("subscript out of bounds"):
		return m.outOfBounds()
	case says("incorrect number of", "dim(X) must have", "must be an array of at least two"):
		return m.aboutFirst("")
	case says("$ operator is invalid for atomic vectors"):
		return m.aboutFirst(`: $ is for lists and data frames, so write ["name"], or [, "name"] for a matrix`)
	case says("longer object length", "must have the same length", "must have same length", "incompatible dimensions", "differing number of rows"):
		return m.unequalLengths()
	case says("attempt to apply non-function") && m.Call.Call().Fn.Callee() == "$":
		return format.FirstLine(m.Call.Call().Fn) + " is not a function: pick elements with [ ]"
	case says("attempt to apply non-function"):
		return "a bracket straight after a value calls it: write * to multiply"
	case says("NaN's not allowed if 'na.rm' is FALSE", "'x' contains missing values"):
		return "add na.rm = TRUE to leave out the missing values"
	case says("'probs' outside [0,1]"):
		return "write a percentage as a share: 0.25 for the 25th percentile"
	case says("invalid 'type' (symbol)") && slices.ContainsFunc(m.Call.Call().Args, value.Value.IsMissing):
		return "there is a comma too many"
	case says("mixed with negative subscripts"):
		return "to leave out a range, put it in brackets: -(1:2), not -1:2"
	}
	return ""
}

func (m Mishap) aboutFirst(remedy string) string {
	if x, ok := m.peek(m.Call.Call().Args[0]); ok {
		return x.text() + " is " + describe(x.Value) + remedy
	}
	return ""
}

func isNumbers(x value.Value) bool { return x.IsNumber() && !x.IsFactor() }

func (m Mishap) notNumbers() string {
	args := m.arguments()
	if m.Call.Callee() == "+" && len(args) == 2 && args[0].Kind() == value.Character && args[1].Kind() == value.Character {
		return "both sides are text: paste() joins text, and as.numeric() reads numbers from it"
	}
	for _, x := range args {
		switch {
		case isNumbers(x.Value):
			continue
		case x.Inherits("data.frame"):
			return notNumberColumns(x)
		case x.IsList() && x.expr.Callee() == "[":
			return x.text() + " is still a list: [[ ]] takes the element out"
		case x.IsList() && x.IsObject() && x.Names() != nil:
			return x.text() + " has several parts: pick one with $, from " + Listing(x.Names())
		case x.IsList():
			return x.text() + " is " + describe(x.Value) + ": unlist() makes a vector of it"
		case m.Call.Callee() == "hist" && (x.IsFactor() || x.Kind() == value.Character && isCategories(x)):
			return x.text() + " holds categories: barplot(table(x)) shows their counts"
		case x.IsFactor():
			return x.text() + " is a factor: table() counts its levels, and as.numeric(as.character(x)) reads them as numbers"
		case x.Kind() == value.Character && x.expr.Kind() == value.Character:
			return x.text() + " is text: a number or a variable's name has no quotes"
		case x.Kind() == value.Character && firstUnreadable(x) != "":
			return fmt.Sprintf("%s is text, not numbers: it holds %s", x.text(), firstUnreadable(x))
		case x.Kind() == value.Character:
			return x.text() + " holds its numbers as text: convert them with as.numeric()"
		case x.IsNull():
			return m.whyEmpty(x)
		}
		return x.text() + " is " + describe(x.Value)
	}
	return ""
}

// isCategories reports whether none of the strings is a number.
func isCategories(x part) bool {
	return x.expr.Kind() != value.Character && !slices.ContainsFunc(x.Strings(), func(text string) bool {
		_, ok := vec.ParseFloat(text)
		return ok && text != value.NAString
	})
}

func notNumberColumns(data part) string {
	var others []string
	for j, column := range data.Elems() {
		if !isNumbers(column) {
			others = append(others, data.Items().Name(j))
		}
	}
	if others == nil {
		return data.text() + " is a data frame: pick one column with $, or use sapply() for each in turn"
	}
	return fmt.Sprintf("%s is a data frame with columns that are not numbers (%s): pick those that you want", data.text(), Listing(others))
}

// firstUnreadable quotes the first string that is not a number, or returns "".
func firstUnreadable(x part) string {
	for _, text := range x.Strings() {
		if _, ok := vec.ParseFloat(text); !ok && text != value.NAString && strings.TrimSpace(text) != "" {
			return format.Quote(format.Prefix(text, 40))
		}
	}
	return ""
}

func (m Mishap) unreadable() string {
	if x, ok := m.peek(m.Call.Call().Args[0]); ok && x.Kind() == value.Character && strings.HasPrefix(m.Call.Callee(), "as.") && firstUnreadable(x) != "" {
		return "the first that is not a number is " + firstUnreadable(x)
	}
	return ""
}

func (m Mishap) longCondition() string {
	remedy := m.Call.Callee() + " takes one TRUE or FALSE: ifelse() works element by element, and any() or all() give one answer"
	if x, ok := m.culprit(m.Call.Call().Args[0], func(x value.Value) bool { return x.IsAtomic() && x.Len() > 1 }); ok {
		return fmt.Sprintf("%s has %d values, and %s", x.text(), x.Len(), remedy)
	}
	return remedy
}

func (m Mishap) missingCondition() string {
	x, ok := m.culprit(m.Call.Call().Args[0], func(x value.Value) bool { return x.IsAtomic() && x.Len() == 1 && x.IsNAAt(0) })
	if !ok {
		return ""
	}
	if x.expr.Callee() == "[" {
		if beyond := m.beyondEnd(x.expr); beyond != "" {
			return x.text() + " is NA, since " + beyond
		}
	}
	return x.text() + " is NA or NaN: test for that first, with is.na()"
}

func (m Mishap) empty() string {
	args := m.Call.Call().Args
	expr := args[len(args)-1] // of an assignment
	if m.Call.Callee() == "if" || m.Call.Callee() == "while" {
		expr = args[0]
	}
	if x, ok := m.culprit(expr, func(x value.Value) bool { return !x.IsFunction() && x.Len() == 0 }); ok && !x.expr.IsNull() {
		return m.whyEmpty(x)
	}
	return ""
}

func (m Mishap) whyEmpty(x part) string {
	if x.expr.Callee() == "[" {
		return x.text() + " asks for element 0, and R counts from 1"
	}
	if x.expr.Callee() == "$" {
		whole, _ := m.peek(x.expr.Call().Args[0])
		return fmt.Sprintf("%s is NULL: the names in %s are %s", x.text(), whole.text(), Listing(whole.Names()))
	}
	return x.text() + " is empty"
}

func (m Mishap) outOfBounds() string {
	if m.Call.Callee() == "[<-" || m.Call.Callee() == "[[<-" {
		return "a matrix does not grow: make it large enough first"
	}
	return m.beyondEnd(m.Call)
}

// beyondEnd finds the subscript of an indexing call that picks what is not there.
func (m Mishap) beyondEnd(indexing value.Value) string {
	args := indexing.Call().Args
	x, ok := m.peek(args[0])
	if !ok || !x.IsVector() || len(args) > 2 && len(x.Dim()) != len(args)-1 {
		return ""
	}
	for axis, arg := range args[1:] {
		extent, names, noun := x.Len(), x.Names(), "element"
		if len(args) > 2 {
			extent, names, noun = x.Dim()[axis], x.DimNames(axis), []string{"row", "column", "layer"}[min(axis, 2)]
		}
		switch index, ok := m.peek(arg); {
		case !ok || !index.IsAtomic() || index.Len() == 0:
		case index.IsNumber() && slices.Max(index.Floats()) > float64(extent):
			return fmt.Sprintf("%s has %d %s%s, and this asks for number %g", x.text(), extent, noun, format.Plural(extent), slices.Max(index.Floats()))
		case index.Kind() == value.Character && !slices.Contains(names, index.Strings()[0]):
			return strings.TrimSuffix(fmt.Sprintf("%s has no %s %s; it has %s", x.text(), noun, format.Quote(index.Strings()[0]), Listing(names)), "; it has ")
		}
	}
	return ""
}

func (m Mishap) unequalLengths() string {
	if args := m.Call.Call().Args; (m.Call.Callee() == "==" || m.Call.Callee() == "!=") && args[len(args)-1].Callee() == "c" {
		return "to test for any of several values, write %in%"
	}
	var lengths []string
	for _, x := range m.arguments() {
		if x.IsAtomic() && x.Len() != 1 || x.IsNull() {
			lengths = append(lengths, fmt.Sprintf("%s has %d", x.text(), x.Len()))
		}
	}
	if len(lengths) < 2 {
		return ""
	}
	return "their lengths differ: " + Listing(lengths)
}

func (m Mishap) unsharedColumns() string {
	args := m.arguments()
	for _, x := range args {
		for _, y := range args {
			lacking := slices.DeleteFunc(slices.Clone(x.Names()), func(name string) bool { return slices.Contains(y.Names(), name) })
			if len(lacking) > 0 && x.Inherits("data.frame") && y.Inherits("data.frame") {
				return fmt.Sprintf("%s has columns that %s lacks: %s", x.text(), y.text(), Listing(lacking))
			}
		}
	}
	return ""
}
