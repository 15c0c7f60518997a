package vectors

import (
	"slices"
	"strings"

	"mlr/builtins/internal/calendar"
	"mlr/builtins/internal/order"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

const duplicateFormals = "x, incomparables = FALSE, fromLast = FALSE, nmax = NA, ..."

var matching = []rt.Builtin{
	{
		Name: "match", Formals: "x, table, nomatch = NA_integer_, incomparables = NULL", Unsupported: "incomparables", Flags: rt.Pure,
		Help: "Gives the position of each element in a table.", Example: `match(c("b", "z"), letters[1:3])`,
		Fn: func(c *rt.Call) value.Value {
			found, nomatch := match(c, c.At(0), c.At(1)), value.FloatToInt(c.Float("nomatch"))
			for i, p := range found {
				if p == value.NAInt {
					found[i] = nomatch
				}
			}
			return value.Ints(found)
		},
	},
	{
		Name: "%in%", Formals: "x, table", Flags: rt.Pure,
		Help: "Tells which elements are in a set.", Example: "1:4 %in% c(2, 4)",
		Fn: isIn,
	},
	{
		Name: "is.element", Formals: "el, set",
		Help: "Tells which elements are in a set.", Example: "is.element(2, 1:3)",
		Fn: isIn,
	},
	{
		Name: "unique", Formals: duplicateFormals, Flags: rt.Generic | rt.Pure, Unsupported: "incomparables",
		Help: "Removes repeated elements, or rows of a matrix.", Example: "unique(c(1, 2, 1))",
		Fn: unique,
	},
	{
		Name: "duplicated", Formals: duplicateFormals, Flags: rt.Generic, Unsupported: "incomparables",
		Help: "Tells which elements, or rows of a matrix, repeat an earlier one.", Example: "duplicated(c(1, 2, 1))",
		Fn: func(c *rt.Call) value.Value {
			originals, count := originals(c)
			flags := vec.Recycle(value.True, count)
			if flags.Put(originals, value.False); marginOf(c) >= 0 {
				return flags.WithNames(c.At(0).DimNames(marginOf(c)))
			}
			return flags
		},
	},
	{
		Name: "anyDuplicated", Formals: "x, incomparables = FALSE, fromLast = FALSE, ...", Flags: rt.Generic, Unsupported: "incomparables",
		Help: "Gives the position of the first repeated element, or 0.", Example: "anyDuplicated(c(1, 2, 1))",
		Fn: func(c *rt.Call) value.Value {
			flags := c.DoWith("duplicated", value.Of(c.At(0)).With("fromLast", c.Arg("fromLast")).Join(c.Dots())).Ints()
			repeats := where(len(flags), func(i int) bool { return flags[i] == 1 })
			if c.Bool("fromLast") {
				slices.Reverse(repeats)
			}
			return value.Int(append(repeats, -1)[0] + 1)
		},
	},
	{
		Name: "union", Formals: "x, y",
		Help: "Gives the elements that are in either set.", Example: "union(1:3, 2:5)",
		Fn: func(c *rt.Call) value.Value { return c.Do("unique", c.Do("c", asSet(c, "x", "y"), asSet(c, "y", "x"))) },
	},
	{
		Name: "intersect", Formals: "x, y",
		Help: "Gives the elements that are in both sets.", Example: "intersect(1:3, 2:5)",
		Fn: func(c *rt.Call) value.Value {
			if c.At(0).IsNull() || c.At(1).IsNull() {
				return value.Null
			}
			return c.Do("c", setPart(c, true), pick(c, asSet(c, "y", "x"), nil))
		},
	},
	{
		Name: "setdiff", Formals: "x, y",
		Help: "Gives the elements of the first set that are not in the second.", Example: "setdiff(1:3, 2:5)",
		Fn: func(c *rt.Call) value.Value { return setPart(c, false) },
	},
	{
		Name: "setequal", Formals: "x, y",
		Help: "Tells whether two sets have the same elements.", Example: "setequal(1:2, c(2, 1, 1))",
		Fn: func(c *rt.Call) value.Value {
			return value.Bool(!slices.Contains(append(match(c, c.At(0), c.At(1)), match(c, c.At(1), c.At(0))...), value.NAInt))
		},
	},
	{
		Name: "pmatch", Formals: "x, table, nomatch = NA_integer_, duplicates.ok = FALSE",
		Help: "Finds the entry that each string abbreviates.", Example: `pmatch("med", c("mean", "median"))`,
		Fn: partialMatch,
	},
	{
		Name: "charmatch", Formals: "x, table, nomatch = NA_integer_",
		Help: "Finds the entry that each string abbreviates, or 0 if several.", Example: `charmatch("me", c("mean", "median"))`,
		Fn: func(c *rt.Call) value.Value {
			table := c.Strings("table")
			return value.Ints(value.Map(c.Strings("x"), func(s string) int32 {
				if !slices.ContainsFunc(table, func(entry string) bool { return strings.HasPrefix(entry, s) }) {
					return value.FloatToInt(c.Float("nomatch"))
				}
				return int32(vec.PartialMatch(s, table) + 1)
			}))
		},
	},
}

func match(c *rt.Call, x, table value.Value) []int32 {
	if !x.IsVector() && !x.IsNull() || !table.IsVector() && !table.IsNull() {
		panic(value.Errorf("'match' requires vector arguments"))
	}
	x, table = calendar.AsVector(c, x), calendar.AsVector(c, table)
	if x.Inherits("Date") && table.Kind() == value.Character {
		x = c.Do("as.character", x)
	} else if table.Inherits("Date") && x.Kind() == value.Character {
		table = c.Do("as.character", table)
	}
	return order.Match(x, table)
}

func isIn(c *rt.Call) value.Value {
	found := match(c, c.At(0), c.At(1))
	for i, p := range found {
		found[i] = value.BoolToInt(p != value.NAInt)
	}
	return value.Logicals(found).Unbox()
}

// marginOf returns the axis along which a matrix's duplicates are found, or -1 for a vector.
func marginOf(c *rt.Call) int {
	if !c.At(0).IsMatrix() || c.At(0).Inherits("table") {
		return -1
	}
	if margin, ok := c.Dots().Get("MARGIN"); ok && vec.Identical(vec.As(c, margin, value.Integer), value.Int(2)) {
		return 1
	}
	return 0
}

// originals returns the positions of the elements or slices of x that are not duplicates, and
// how many there are in all.
func originals(c *rt.Call) (positions []int, count int) {
	x := c.At(0)
	if !x.IsVector() && !x.IsNull() {
		panic(value.Errorf("%s() applies only to vectors", c.Name()))
	}
	if len(x.Dim()) > 2 && !x.IsObject() {
		panic(c.Unsupported("an array of more than two dimensions as an argument"))
	}
	columns := []value.Value{x}
	if margin := marginOf(c); margin >= 0 {
		columns = c.Do("asplit", x, value.Int(2-margin)).Elems()
	}
	ids, positions := order.DistinctRows(columns)
	if c.Bool("fromLast") {
		for i, id := range ids {
			positions[id] = i
		}
		slices.Sort(positions)
	}
	return positions, len(ids)
}

func unique(c *rt.Call) value.Value {
	positions, _ := originals(c)
	x, margin := c.At(0), marginOf(c)
	if len(x.Dim()) == 1 && !x.IsObject() { // as tapply gives
		return vec.SubsetArray(x, [][]int{positions})
	} else if margin < 0 {
		return keepClass(x.Take(positions), x)
	}
	axes := value.Map(x.Dim(), vec.Positions)
	axes[margin] = positions
	return vec.SubsetArray(x, axes)
}

// asSet returns an argument as a plain vector, unless the other is of the same class.
func asSet(c *rt.Call, name, other string) value.Value {
	if x := c.Arg(name); x.IsObject() && x.IsAtomic() && slices.Equal(x.Class(), c.Arg(other).Class()) {
		return x.WithoutAttrs("names")
	}
	return c.Do("as.vector", c.Arg(name))
}

func setPart(c *rt.Call, inside bool) value.Value {
	x := c.Do("unique", asSet(c, "x", "y"))
	found := match(c, x, c.At(1))
	return pick(c, x, where(len(found), func(i int) bool { return (found[i] != value.NAInt) == inside }))
}

func partialMatch(c *rt.Call) value.Value {
	wanted, table := c.Strings("x"), slices.Clone(c.Strings("table"))
	found := slices.Repeat([]int32{value.FloatToInt(c.Float("nomatch"))}, len(wanted))
	done := make([]bool, len(wanted))
	exact := func(s string, names []string) int { return slices.Index(names, s) }
	for _, find := range []func(string, []string) int{exact, vec.PartialMatch} {
		for i, s := range wanted {
			if s == "" || done[i] {
				continue
			}
			if p := find(s, table); p >= 0 {
				if found[i], done[i] = int32(p+1), true; !c.Bool("duplicates.ok") {
					table[p] = ""
				}
			}
		}
	}
	return value.Ints(found)
}
