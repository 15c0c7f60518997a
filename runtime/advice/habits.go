package advice

import (
	"fmt"

	"mlr/runtime/value"
)

// habit recognises the slips that beginners make most, by the message and the shape of the call.
func (m Mishap) habit() string {
	args, callee := m.Call.Call().Args, m.Call.Callee()
	first, _ := m.peek(args[0])
	last := args[len(args)-1]
	switch isFrame := first.Inherits("data.frame"); {
	case m.says("invalid argument to unary operator", "invalid argument type") && len(args) == 1 && isText(first.Value, last):
		return `names cannot be negated: write subset(d, select = -x), or d[names(d) != "x"]`
	case m.says("operations are possible only for numeric") && callee == "|" && last.Kind() == value.Character:
		return `each side of | is a whole test; for several values write x %in% c("a", "b")`
	case m.says("non-numeric argument to binary") && callee == "+" && args[0].Kind() == value.Character:
		return "paste() joins text; and a number or a variable's name has no quotes"
	case m.says("argument of length 0") && callee == ":" && (last.Callee() == "nrow" || last.Callee() == "ncol"):
		return last.Callee() + "() is NULL for anything but a table: a vector has length()"
	case m.says("number of items to replace", "more elements supplied"):
		return "the right side has another number of values than the left has places; a list holds several in one place, with [[i]] <-"
	case m.says("replacement has 0 rows"):
		return "the right side is empty, as happens when a column's name is misspelt"
	case m.says("cannot xtfrm data frames") && isFrame:
		return fmt.Sprintf("to sort the rows write %s[order(%[1]s$column), ]", first.text())
	case m.says("larger than the population") && isFrame:
		return fmt.Sprintf("sample() of a data frame draws columns; for rows write %s[sample(nrow(%[1]s), n), ]", first.text())
	case m.says("non-numeric-alike variable", "all numeric-alike variables") && isFrame:
		return notNumberColumns(first)
	case m.says("non-character argument") && first.IsFactor():
		return first.text() + " is a factor: as.character() gives its text"
	case m.says("no applicable method for 'TukeyHSD'"):
		return "fit the model with aov()"
	case m.says("nonnegative and finite") && callee == "chisq.test" && (first.Kind() == value.Character || first.IsFactor()):
		return "the test takes counts: make them with table()"
	case m.says("'y' must be numeric") && callee == "t.test":
		return "to compare groups write a formula, numbers ~ group"
	}
	return ""
}

// isText reports whether an argument is seen to be text, or is written as c("a", ...).
func isText(seen, expr value.Value) bool {
	return seen.Kind() == value.Character || expr.Callee() == "c" && expr.Len() > 1 && expr.Call().Args[0].Kind() == value.Character
}
