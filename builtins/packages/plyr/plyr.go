// Package plyr has the split-apply-combine functions of the plyr package (Wickham 2011).
package plyr

import (
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Module is the plyr package.
var Module = rt.Module{Package: "plyr", Builtins: [][]rt.Builtin{splitApply, quoting, verbs, vectorTools}}

// The formals of each kind of input, and those that all share.
const (
	ofList   = ".data, .fun = NULL, ..., "
	ofFrame  = ".data, .variables, .fun = NULL, ..., "
	ofArray  = ".data, .margins, .fun = NULL, ..., .expand = TRUE, "
	ofRuns   = `.n, .expr, .progress = "none"`
	progress = `.progress = "none", .inform = FALSE, `
	parallel = ".parallel = FALSE, .paropts = NULL"
)

var splitApply = []rt.Builtin{
	ply("llply", ofList+progress+parallel, "a list", "llply(1:2, sqrt)"),
	ply("ldply", ofList+progress+parallel+", .id = NA", "a data frame", "ldply(list(a = 1:3, b = 4:6), range)"),
	ply("laply", ofList+progress+".drop = TRUE, "+parallel, "an array", "laply(1:3, sqrt)"),
	ply("l_ply", ofList+progress+".print = FALSE, "+parallel, "nothing", "l_ply(1:2, print)"),
	ply("dlply", ofFrame+progress+".drop = TRUE, "+parallel, "a list", `dlply(warpbreaks, "wool", nrow)`),
	ply("ddply", ofFrame+progress+".drop = TRUE, "+parallel, "a data frame", `ddply(warpbreaks, "wool", summarise, mean = mean(breaks))`),
	ply("daply", ofFrame+progress+".drop_i = TRUE, .drop_o = TRUE, "+parallel, "an array", `daply(warpbreaks, c("wool", "tension"), nrow)`),
	ply("d_ply", ofFrame+progress+".drop = TRUE, .print = FALSE, "+parallel, "nothing", `d_ply(warpbreaks, "wool", function(d) print(nrow(d)))`),
	ply("alply", ofArray+progress+parallel+", .dims = FALSE", "a list", "alply(VADeaths, 2, max)"),
	ply("adply", ofArray+progress+parallel+", .id = NA", "a data frame", "adply(VADeaths, 2, range)"),
	ply("aaply", ofArray+progress+".drop = TRUE, "+parallel, "an array", "aaply(VADeaths, 1, mean)"),
	ply("a_ply", ofArray+progress+".print = FALSE, "+parallel, "nothing", "a_ply(VADeaths, 1, print)"),
	ply("mlply", ofList+".expand = TRUE, "+progress+parallel, "a list", "mlply(data.frame(x = 1:2, times = 2), rep)"),
	ply("mdply", ofList+".expand = TRUE, "+progress+parallel, "a data frame", "mdply(data.frame(n = 4:5, k = 2), choose)"),
	ply("maply", ofList+".expand = TRUE, "+progress+".drop = TRUE, "+parallel, "an array", "maply(expand.grid(n = 4:5, k = 1:2), choose)"),
	ply("m_ply", ofList+".expand = TRUE, "+progress+".print = FALSE, "+parallel, "nothing", "m_ply(data.frame(x = 1:2), print)"),
	ply("rlply", ofRuns, "a list", "rlply(2, runif(1))"),
	ply("rdply", ofRuns+", .id = NA", "a data frame", "rdply(2, runif(1))"),
	ply("raply", ofRuns+", .drop = TRUE", "an array", "raply(2, runif(1))"),
	ply("r_ply", ofRuns+", .print = FALSE", "nothing", "r_ply(2, print(runif(1)))"),
}

// ply returns the record of a function whose first letter says how it splits, and its second how it combines.
func ply(name, formals, result, example string) rt.Builtin {
	var piece string
	switch name[0] {
	case 'l':
		piece = "Calls a function on each element of a list"
	case 'd':
		piece = "Calls a function on each group of rows of a data frame"
	case 'a':
		piece = "Calls a function on each slice of an array"
	case 'm':
		piece = "Calls a function with each row of a table as its arguments"
	default:
		piece = "Evaluates an expression many times"
	}
	return rt.Builtin{Name: name, Formals: formals, Flags: rt.Lazy, Help: piece + " and returns " + result + ".", Example: example, Fn: splitApplyCombine}
}

// pieces is data split up, with a row of labels for each piece.
type pieces struct {
	parts  []value.Value
	names  []string
	labels value.Items
	origin string // "data.frame", "array", or "" for a list
}

func splitApplyCombine(c *rt.Call) value.Value {
	var p pieces
	switch c.Name()[0] {
	case 'l':
		p = splitList(c)
	case 'd':
		p = splitFrame(c)
	case 'a':
		p = splitArray(c, c.Arg(".data"), c.Arg(".margins"))
	case 'm':
		p = splitArguments(c, c.Arg(".data"))
	default:
		p = runs(c)
	}
	if c.HasFormal(".fun") && !c.Arg(".fun").IsNull() {
		state := rt.State[splitting](c.Interp)
		outer := *state
		if c.Name()[0] == 'd' {
			state.keys = p.labels.Names
		}
		c.Finally(func() { p.parts = applyTo(c, p.parts) }, func() { *state = outer })
	}
	switch c.Name()[1] {
	case 'l':
		return p.list(c)
	case 'd':
		return p.frame(c)
	case 'a':
		return p.array(c)
	}
	for _, result := range p.parts {
		if c.Bool(".print") {
			c.Do("print", result)
		}
	}
	return c.Invisible(value.Null)
}

func applyTo(c *rt.Call, parts []value.Value) []value.Value {
	fn := c.Arg(".fun")
	if fn.IsList() || fn.Len() > 1 {
		fn = eachOf(c, vec.As(c, fn, value.List).Items())
	} else {
		fn = c.Function(".fun")
	}
	if c.Name()[0] == 'm' {
		return value.Map(parts, func(row value.Value) value.Value {
			return c.InvokeWith(fn, vec.As(c, row, value.List).Items().Join(c.Dots())).Share()
		})
	}
	callback := c.Callback(fn, ".fun(piece, ...)")
	return value.Map(parts, func(part value.Value) value.Value { return callback.Call(part).Share() })
}

// splitting holds the variables that the running function was split by, which colwise passes over.
type splitting struct{ keys []string }
