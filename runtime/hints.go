package runtime

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mlr/runtime/advice"
	"mlr/runtime/format"
	"mlr/runtime/value"
)

// hintFor returns advice on an error that reached the top level. It evaluates nothing.
func (in *Interp) hintFor(condition value.Value, fault *value.Fault) string {
	if in.current.Callee() == "+" && in.current.Len() == 2 {
		return "a line that starts with + is a new statement: move the + to the end of the line above"
	}
	switch {
	case fault.Hint != "":
		return fault.Hint
	case len(fault.Known) > 0 && fault.Unknown != "":
		return cmp.Or(didYouMean(fault.Unknown, fault.Known), "the choices are "+advice.Listing(fault.Known))
	case fault.Unknown == "":
		return in.adviceOn(condition)
	case fault.Known != nil || in.searched == nil:
		return ""
	}
	known := in.searched.visibleNames(in.searchedForFunction)
	if !in.searchedForFunction {
		known = append(in.columnsInSight(in.current), known...)
	}
	return cmp.Or(in.explainMisplaced(fault.Unknown, in.blamed()), in.ExplainUnknown(fault.Unknown, known, in.searchedForFunction))
}

// columnsInSight returns the columns of the data frames that some code names.
func (in *Interp) columnsInSight(code value.Value) (names []string) {
	if call := code.Call(); call != nil {
		return slices.Concat(value.Map(call.Args, in.columnsInSight)...)
	} else if code.Symbol() != "" {
		if data, _ := in.Global.known(code.Symbol()); data.Inherits("data.frame") {
			return data.Names()
		}
	}
	return nil
}

// adviceOn looks at the variables of the function in which a condition's call is written.
func (in *Interp) adviceOn(condition value.Value) string {
	call, env := condition.Field("call"), in.Global
	if !call.Pos().IsKnown() && !strings.HasSuffix(call.Callee(), "<-") || in.Quiet {
		return ""
	}
	for _, f := range in.Frames() {
		if fn := f.Function.Function(); fn != nil && advice.Contains(fn.Body(), call) {
			env = f.Env
		}
	}
	return advice.Mishap{Message: ConditionMessage(condition), Call: call, Variable: env.known}.Hint()
}

// known returns a variable's value, if having it takes no evaluation.
func (e *Env) known(name string) (value.Value, bool) {
	cell, owner := e.find(name)
	switch {
	case cell == nil || *cell == missingArg || cell.Kind() == value.Dots:
		return value.Null, false
	case isPromise(*cell) && (owner.label == nil || owner == e.in.Global):
		return value.As[promise](*cell).value, value.As[promise](*cell).forced
	}
	return e.Lookup(name)
}

// explainMisplaced accounts for a name that exists, but not as what or where it was sought.
func (in *Interp) explainMisplaced(name string, call value.Value) string {
	if in.searchedForFunction {
		if _, isData := in.searched.known(name); isData {
			return name + " is data, not a function: pick elements with [ ], or write * to multiply"
		}
		return ""
	}
	if call.Callee() == "<-" && call.Call().Args[0].Call() != nil && call.Call().Args[0].Call().Args[0].Symbol() == name {
		return fmt.Sprintf("%s must exist before a part of it is set: start with %[1]s <- c(), say", name)
	}
	for _, variable := range in.Global.Names() {
		if data, _ := in.Global.known(variable); data.Inherits("data.frame") && slices.Contains(data.Names(), name) {
			switch {
			case in.lineHas("facet_wrap(" + name), in.lineHas("facet_grid(" + name):
				return "name the facets with a formula: ~ " + format.Name(name)
			case in.lineHas("ggplot("), in.lineHas("geom_"):
				return format.Name(name) + " is a column: name it inside aes()"
			case in.lineHas(variable + "[" + name + "]"), in.lineHas(variable + "[," + name + "]"):
				return fmt.Sprintf("inside [ ] a column's name needs quotes: %q", name)
			case call.Callee() == "select", in.lineHas("::select("):
				return "select() picks columns by name; filter() picks rows by a test"
			}
			return fmt.Sprintf("%s is a column of %s: write %[2]s$%[1]s, or give the data to a function that takes it", format.Name(name), format.Name(variable))
		}
	}
	if in.lineHas("=="+name) && in.isDataValue(name) {
		return fmt.Sprintf("to compare with the text %s, put it in quotes: %q", name, name)
	}
	return ""
}

// lineHas reports whether the line that is running holds some text, spaces aside.
func (in *Interp) lineHas(text string) bool {
	pos := in.Pos()
	return pos.IsKnown() && strings.Contains(strings.ReplaceAll(pos.LineText(), " ", ""), text)
}

// isDataValue reports whether text is a value in one of the user's data frames.
func (in *Interp) isDataValue(text string) bool {
	return slices.ContainsFunc(in.Global.Names(), func(variable string) bool {
		data, _ := in.Global.known(variable)
		return data.Inherits("data.frame") && slices.ContainsFunc(data.Elems(), func(column value.Value) bool {
			if column.IsFactor() {
				column = column.Attr("levels")
			}
			return column.Kind() == value.Character && slices.Contains(column.Strings(), text)
		})
	})
}

// noteSlips points out what cannot be meant in a statement that is about to run.
func (in *Interp) noteSlips(statement value.Value) {
	advice.Slips(statement, func(call value.Value, text string) {
		in.push(call)
		in.Note("%s", text)
		in.pop()
	})
}

func didYouMean(name string, known []string) string {
	if near := Nearest(name, known); near != "" {
		return fmt.Sprintf("did you mean %s?", near)
	}
	return ""
}

// ExplainUnknown says why a name may not have been found, given those that could have been.
func (in *Interp) ExplainUnknown(name string, known []string, isFunction bool) string {
	if packages := in.PackagesWith(name); len(packages) > 0 && !slices.Contains(DefaultPackages, packages[0]) {
		best := packages[len(packages)-1]
		if slices.Contains(packages, "dplyr") { // whose verbs and pipe many others repeat
			best = "dplyr"
		}
		return fmt.Sprintf("%s is in the package %s: call library(%[2]s) first", name, best)
	}
	hints := []string{cmp.Or(advice.ForeignName(name, isFunction), didYouMean(name, known))}
	var partial []string
	for _, env := range in.SearchPath() {
		if env.label.pkg != "" && !slices.Contains(DefaultPackages, env.label.pkg) {
			partial = append(partial, env.label.pkg)
		}
	}
	switch {
	case len(in.lacking) > 0:
		hints = append(hints, fmt.Sprintf("%s may be from %s, which mlr does not have", name, strings.Join(in.lacking, " or ")))
	case isFunction && len(partial) > 0:
		hints = append(hints, fmt.Sprintf("if %s is from %s, it is a function that mlr lacks", name, strings.Join(partial, " or ")))
	}
	return strings.TrimSpace(strings.Join(hints, " "))
}

// visibleNames returns the names that e can see, nearest first, without S3 methods.
func (e *Env) visibleNames(functionsOnly bool) []string {
	var names []string
	for ; e != nil; e = e.parent {
		for _, name := range e.Names() {
			entry := (*Entry)(nil)
			if e.label != nil {
				entry = e.in.index.inPackage(e.label.pkg, name)
			}
			switch {
			case entry != nil && entry.Builtin != nil:
				if functionsOnly && entry.Builtin.Flags&Method == 0 {
					names = append(names, name)
				}
			case !functionsOnly || entry == nil && e.cell(name).IsFunction():
				names = append(names, name)
			}
		}
	}
	return names
}

// FunctionNames returns the names of the functions that e can see.
func (e *Env) FunctionNames() []string { return e.visibleNames(true) }

// VariableNames returns the names that e can see, other than those of builtins.
func (e *Env) VariableNames() []string { return e.visibleNames(false) }

// Nearest returns the first of the known names that is closest to name, if one is close enough to
// be a slip of the fingers, or "".
func Nearest(name string, known []string) string {
	best, limit := "", min(len(name)/4+1, 3)
	if len(name) == 3 {
		limit = 2
	}
	for _, candidate := range known {
		if candidate == name || max(len(name)-len(candidate), len(candidate)-len(name)) >= limit {
			continue
		}
		if distance := editDistance(strings.ToLower(name), strings.ToLower(candidate)); distance < limit {
			best, limit = candidate, distance
		}
	}
	return best
}

// editDistance counts insertions, deletions, changes and swaps of neighbours.
func editDistance(a, b string) int {
	rows := make([][]int, len(a)+1)
	for i := range rows {
		rows[i] = make([]int, len(b)+1)
		for j := range rows[i] {
			if rows[i][j] = i + j; i == 0 || j == 0 {
				continue
			}
			rows[i][j] = min(rows[i-1][j]+1, rows[i][j-1]+1, rows[i-1][j-1]+int(value.BoolToInt(a[i-1] != b[j-1])))
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				rows[i][j] = min(rows[i][j], rows[i-2][j-2]+1)
			}
		}
	}
	return rows[len(a)][len(b)]
}

// noteMisspeltColumn points out that d$name gave NULL although d has a column much like it.
func (in *Interp) noteMisspeltColumn(x value.Value, name string, call value.Value) {
	if !x.Inherits("data.frame") || !call.Pos().IsKnown() || strings.Contains(call.Pos().LineText(), "is.null") {
		return
	}
	if hint := didYouMean(name, x.Names()); hint != "" {
		in.push(call)
		in.Note("there is no column %s, so this is NULL; %s", name, hint)
		in.pop()
	}
}
