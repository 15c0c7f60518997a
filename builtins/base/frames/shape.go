package frames

import (
	"math"
	"strings"

	"mlr/builtins/internal/frame"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var shapes = []rt.Builtin{
	{
		Name: "dim.data.frame", Formals: "x", Flags: rt.Method, Help: "Gives the numbers of rows and columns.",
		Fn: func(c *rt.Call) value.Value {
			return value.Ints([]int32{int32(frame.Rows(c.At(0))), int32(c.At(0).Len())})
		},
	},
	{
		Name: "dimnames.data.frame", Formals: "x", Flags: rt.Method, Help: "Gives the row and column names.",
		Fn: func(c *rt.Call) value.Value { return value.ListOf(rowNamesText(c), c.At(0).Attr("names")) },
	},
	{
		Name: "dimnames<-.data.frame", Formals: "x, value", Flags: rt.Method, Help: "Sets the row and column names.",
		Fn: func(c *rt.Call) value.Value {
			x, names := c.Arg("x"), c.Arg("value")
			if !names.IsList() || names.Len() != 2 || names.At(0).Len() != frame.Rows(x) || names.At(1).Len() != x.Len() {
				panic(value.Errorf("invalid 'dimnames' given for data frame"))
			}
			if !vec.Identical(names.At(0), rowNamesText(c)) {
				x = SetRowNames(c, x, names.At(0))
			}
			return c.Do("names<-", x, names.At(1))
		},
	},
	{
		Name: "row.names", Formals: "x", Flags: rt.Generic,
		Help: "Gives the row names of a data frame or matrix.", Example: "row.names(mtcars)",
		Fn: func(c *rt.Call) value.Value { return c.Do("rownames", c.Arg("x")) },
	},
	{Name: "row.names.data.frame", Formals: "x", Flags: rt.Method, Help: "Gives the row names as text.", Fn: rowNamesText},
	{
		Name: "row.names<-", Formals: "x, value", Flags: rt.Generic,
		Help: "Sets the row names of a data frame or matrix.", Example: `d <- data.frame(n = 1:2); row.names(d) <- c("a", "b")`,
		Fn: func(c *rt.Call) value.Value { return c.Do("rownames<-", c.Arg("x"), c.Arg("value")) },
	},
	{
		Name: "row.names<-.data.frame", Formals: "x, value", Flags: rt.Method, Help: "Sets the row names; NULL numbers the rows.",
		Fn: func(c *rt.Call) value.Value { return SetRowNames(c, c.Arg("x"), c.Arg("value")) },
	},
}

var ends = []rt.Builtin{
	{
		Name: "head.data.frame", Formals: "x, n = 6L, ...", Flags: rt.Method, Help: "Gives the first rows.",
		Fn: func(c *rt.Call) value.Value { return endOf(c, "head") },
	},
	{
		Name: "tail.data.frame", Formals: "x, n = 6L, keepnums = FALSE, addrownums, ...", Flags: rt.Method, Help: "Gives the last rows.",
		Fn: func(c *rt.Call) value.Value { return endOf(c, "tail") },
	},
}

// latestRowNames keeps the text of the numbered rows that were last asked for, as by rownames(d)[i] in a loop.
type latestRowNames struct{ stored, text value.Value }

func rowNamesText(c *rt.Call) value.Value {
	stored, latest := c.At(0).Attr("row.names"), rt.State[latestRowNames](c.Interp)
	if stored.Kind() == value.Character && !stored.HasAttrs() {
		return stored.Share()
	}
	if latest.text.IsNull() || !vec.Identical(stored, latest.stored) {
		*latest = latestRowNames{stored.Share(), value.Strings(frame.RowNames(c.At(0))).Share()}
	}
	return latest.text
}

// SetRowNames is row.names<- for a data frame.
func SetRowNames(c *rt.Call, x, given value.Value) value.Value {
	if given.IsNull() {
		return frame.Renumber(x)
	}
	names := rowNamesFrom(c, given)
	if names.Len() != frame.Rows(x) && (x.Len() > 0 || frame.Rows(x) > 0) {
		panic(value.Errorf("invalid 'row.names' length"))
	}
	if repeats := repeated(names); len(repeats) > 0 {
		vec.SortStrings(repeats)
		c.Warn("non-unique value%s when setting 'row.names': ‘%s’", format.Plural(len(repeats)), strings.Join(repeats, "’, ‘"))
		panic(value.Errorf("duplicate 'row.names' are not allowed"))
	}
	if hasMissing(names) {
		panic(value.Errorf("missing values in 'row.names' are not allowed"))
	}
	return x.WithAttr("row.names", vec.StoredRowNames(names))
}

func endOf(c *rt.Call, which string) value.Value {
	x, counts := c.Arg("x"), c.Floats("n")
	if len(counts) == 0 || len(counts) > 2 {
		panic(value.Errorf("invalid 'n' - must have length one when dim(x) is NULL, got %d", len(counts)))
	}
	args := value.Of(x, value.Missing, value.Missing)
	for axis, extent := range []int{frame.Rows(x), x.Len()}[:len(counts)] {
		if math.IsNaN(counts[axis]) {
			continue
		}
		kept, from := int(min(counts[axis], float64(extent))), 1
		if counts[axis] < 0 {
			kept = int(max(float64(extent)+counts[axis], 0))
		}
		if which == "tail" {
			from += extent - kept
		}
		args.Values[axis+1] = value.FromInts(vec.Positions(kept), from)
	}
	return c.DoWith("[", args.With("drop", value.False))
}
