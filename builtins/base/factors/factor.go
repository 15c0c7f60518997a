// Package factors has R's factors: making them, changing their levels, and their methods.
package factors

import (
	"slices"
	"strconv"

	"mlr/builtins/internal/calendar"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/group"
	"mlr/builtins/internal/order"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Module is this part of R's base package.
var Module = rt.Module{Package: "base", Builtins: [][]rt.Builtin{constructors, levelFunctions, cutting, methods, operators}}

// StatsModule is this part of R's stats package.
var StatsModule = rt.Module{Package: "stats", Builtins: [][]rt.Builtin{reordering}}

var constructors = []rt.Builtin{
	{
		Name: "factor", Formals: "x = character(), levels, labels = levels, exclude = NA, ordered = is.ordered(x), nmax = NA",
		Help:    "Encodes a vector as categories.",
		Example: `factor(c(1, 0, 1), levels = 0:1, labels = c("no", "yes"))`,
		Fn:      factor,
	},
	{
		Name: "as.factor", Formals: "x",
		Help: "Turns a vector into a factor, unless it is one.", Example: "as.factor(c(3, 1, 3))",
		Fn: func(c *rt.Call) value.Value { return frame.AsFactor(c, c.Arg("x")) },
	},
	{
		Name: "ordered", Formals: "x = character(), ...",
		Help: "Encodes a vector as categories that have an order.", Example: `ordered(c("lo", "hi"), levels = c("lo", "hi"))`,
		Fn: func(c *rt.Call) value.Value {
			return c.DoWith("factor", value.Of(c.Arg("x")).Join(c.Dots()).With("ordered", value.True))
		},
	},
	{
		Name: "as.ordered", Formals: "x", Flags: rt.Generic,
		Help: "Turns a vector into an ordered factor, unless it is one.", Example: "as.ordered(c(3, 1, 3))",
		Fn: func(c *rt.Call) value.Value {
			if c.Arg("x").Inherits("ordered") {
				return c.Arg("x")
			}
			return c.Do("ordered", c.Arg("x"))
		},
	},
	{
		Name: "is.factor", Formals: "x",
		Help: "Tests for a factor.", Example: "is.factor(iris$Species)",
		Fn: func(c *rt.Call) value.Value { return value.Bool(c.Arg("x").IsFactor()) },
	},
	{
		Name: "is.ordered", Formals: "x",
		Help: "Tests for an ordered factor.", Example: "is.ordered(esoph$agegp)",
		Fn: func(c *rt.Call) value.Value { return value.Bool(c.Arg("x").Inherits("ordered")) },
	},
	{
		Name: "addNA", Formals: "x, ifany = FALSE",
		Help: "Makes the missing values of a factor a level of their own.", Example: "addNA(factor(c(1, NA)))",
		Fn: func(c *rt.Call) value.Value { return AddNA(frame.AsFactor(c, c.Arg("x")), c.Bool("ifany")) },
	},
	{
		Name: "gl", Formals: "n, k, length = n * k, labels = seq_len(n), ordered = FALSE",
		Help: "Makes a factor whose levels come in equal runs.", Example: `gl(2, 3, labels = c("control", "treated"))`,
		Fn: regularFactor,
	},
	{
		Name: "interaction", Formals: `..., drop = FALSE, sep = ".", lex.order = FALSE`,
		Help: "Makes a factor of the combinations of several factors.", Example: "interaction(gl(2, 2), gl(2, 1, 4))",
		Fn: func(c *rt.Call) value.Value {
			parts := c.Dots().Values
			if len(parts) == 1 && parts[0].IsList() {
				parts = parts[0].Elems()
			}
			return Interaction(c, parts, c.Str("sep"), c.Bool("drop"), c.Bool("lex.order"))
		},
	},
}

// distinctTexts is a vector as the text of each distinct value, and which of them each element has.
type distinctTexts struct {
	groups group.Groups
	values value.Value
	texts  []string
}

func textsOf(c *rt.Call, x value.Value) distinctTexts {
	switch {
	case x.IsNull():
		x = value.Strs()
	case x.Inherits("POSIXlt"):
		x = c.Do("as.POSIXct", x)
	case frame.Is(x):
		panic(value.Errorf("cannot xtfrm data frames").WithHint("give one column, as in d$x or d[[1]], and not a data frame"))
	case !x.IsVector():
		panic(value.Errorf("unique() applies only to vectors"))
	}
	groups := group.By([]value.Value{x.Share().Bare()}, x.Len())
	values := frame.LikeColumn(x.Take(groups.Firsts()), x).Share()
	return distinctTexts{groups, values, c.AsStrings(values)}
}

func (d distinctTexts) sortedLevels() []string {
	if d.values.IsList() && d.values.Len() > 1 {
		panic(value.Errorf("unimplemented type 'list' in 'orderVector1'\n").WithHint("unlist() makes a vector of a list"))
	}
	sorted := d.texts
	if len(sorted) > 1 {
		sorted = value.Map(group.Order(d.values), func(i int) string { return d.texts[i] })
	}
	if d.values.Kind() == value.Character || d.values.Kind() == value.Integer {
		return slices.Clone(sorted)
	}
	levels, _ := mergeEqual(sorted)
	return levels
}

// encode returns the position of each element among the levels. It uses d up.
func (d distinctTexts) encode(levels []string) []int32 {
	codes, found := d.groups.IDs, Match(d.texts, levels)
	for i, id := range codes {
		codes[i] = found[id]
	}
	return codes
}

// Match returns the code of each text among the levels, or NA.
func Match(texts, levels []string) []int32 {
	return order.Match(value.Strings(texts).Share(), value.Strings(levels).Share())
}

// mergeEqual returns the distinct labels, and the code of each label among them.
func mergeEqual(labels []string) (levels []string, recoding []int32) {
	recoding, firsts := order.Distinct(value.Strings(labels).Share())
	for i := range recoding {
		recoding[i]++
	}
	return value.Map(firsts, func(i int) string { return labels[i] }), recoding
}

// Without returns the levels that are not excluded.
func Without(levels, excluded []string) []string {
	kept := make([]string, 0, len(levels))
	for i, code := range Match(levels, excluded) {
		if code == value.NAInt {
			kept = append(kept, levels[i])
		}
	}
	return kept
}

// Encode returns x as a factor of its sorted values, less the excluded ones.
func Encode(c *rt.Call, x value.Value, excluded []string) value.Value {
	d := textsOf(c, x)
	levels := Without(d.sortedLevels(), excluded)
	return frame.NewFactor(d.encode(levels), levels)
}

func factor(c *rt.Call) value.Value {
	x := calendar.AsVector(c, c.Opt("x"))
	d, excluded := textsOf(c, x), c.Strings("exclude")
	var levels []string
	if c.Has("levels") {
		levels = Without(c.Strings("levels"), excluded)
	} else {
		levels = Without(d.sortedLevels(), excluded)
	}
	if given := c.Opt("levels"); x.IsNumber() && given.IsNumber() && x.Kind() < given.Kind() && !x.IsObject() {
		d.texts = c.AsStrings(vec.As(c, d.values, given.Kind())) // so TRUE is level 1
	}
	codes := d.encode(levels)
	if c.Has("labels") {
		var recoding []int32
		levels, recoding = mergeEqual(labelsFor(c.Strings("labels"), len(levels)))
		codes = frame.RecodeCodes(codes, recoding)
	} else if c.Has("levels") {
		checkDistinct(levels)
	}
	isOrdered := x.Inherits("ordered")
	if c.Has("ordered") {
		isOrdered = c.Bool("ordered")
	}
	return asFactor(value.Ints(codes).WithNames(x.Names()), levels, isOrdered)
}

func asFactor(codes value.Value, levels []string, isOrdered bool) value.Value {
	codes = codes.WithAttr("levels", value.Strings(levels))
	if isOrdered {
		return codes.WithClass("ordered", "factor")
	}
	return codes.WithClass("factor")
}

func checkDistinct(levels []string) {
	ids, _ := order.Distinct(value.Strings(levels).Share())
	for i, id := range ids {
		if int(id) != i {
			panic(value.Errorf("factor level [%d] is duplicated", i+1))
		}
	}
}

// labelsFor returns one label for each level; a single label is numbered.
func labelsFor(labels []string, n int) []string {
	switch len(labels) {
	case n:
		return labels
	case 1:
		return value.Map(vec.Positions(n), func(i int) string { return labels[0] + strconv.Itoa(i+1) })
	}
	panic(value.Errorf("invalid 'labels'; length %d should be 1 or %d", len(labels), n).WithHint("give one label for each level; levels = says which values they stand for"))
}

// AddNA returns a factor in which missing values have a level, unless ifAny and there are none.
func AddNA(f value.Value, ifAny bool) value.Value {
	if ifAny && !slices.Contains(f.Ints(), value.NAInt) {
		return f
	}
	levels := slices.Clone(frame.Levels(f))
	if !slices.Contains(levels, value.NAString) {
		levels = append(levels, value.NAString)
	}
	missing := int32(slices.Index(levels, value.NAString) + 1)
	codes := value.Map(f.Ints(), func(code int32) int32 {
		if code == value.NAInt {
			return missing
		}
		return code
	})
	return asFactor(value.Ints(codes).WithNames(f.Names()), levels, f.Inherits("ordered"))
}

func regularFactor(c *rt.Call) value.Value {
	n, run := c.Count("n"), c.Count("k")
	codes := value.Alloc[int32](c.Count("length"))
	if n*run == 0 && len(codes) > 0 {
		panic(value.Errorf("attempt to replicate non-vector"))
	}
	vec.FillCycles(codes, n, run, 1)
	return asFactor(value.Ints(codes), slices.Clone(c.Strings("labels")), c.Bool("ordered"))
}

// Interaction returns the factor of the combinations of some vectors, recycled. The first varies
// fastest, or slowest if lexical.
func Interaction(c *rt.Call, parts []value.Value, sep string, drop, lexical bool) value.Value {
	if len(parts) == 0 {
		panic(value.Errorf("No factors specified"))
	}
	longest := slices.Max(value.Map(parts, value.Value.Len))
	var crossed value.Value
	for _, part := range parts {
		f := frame.AsFactor(c, part)
		if f.Len() > 0 && longest%f.Len() != 0 {
			c.Warn("longer object length is not a multiple of shorter object length")
		}
		if f = frame.NewFactor(vec.Recycle(f, longest).Ints(), frame.Levels(f)); drop {
			f = frame.DropLevels(f)
		}
		if crossed.IsNull() {
			crossed = f
		} else {
			crossed = cross(crossed, f, sep, drop, lexical)
		}
	}
	return crossed
}

func cross(a, b value.Value, sep string, drop, lexical bool) value.Value {
	fast, slow := a, b
	if lexical {
		fast, slow = b, a
	}
	cells, fastLevels, slowLevels := group.Cells(fast, slow), frame.Levels(fast), frame.Levels(slow)
	var kept []int
	if drop {
		kept = cells.Occupied()
		cells = cells.Reorder(kept)
	} else {
		kept = vec.Positions(cells.Count)
	}
	levels, recoding := mergeEqual(value.Map(kept, func(cell int) string {
		first, second := fastLevels[cell%len(fastLevels)], slowLevels[cell/len(fastLevels)]
		if lexical {
			first, second = second, first
		}
		return format.ShowNA(first, "NA") + sep + format.ShowNA(second, "NA")
	}))
	for i := range cells.IDs {
		cells.IDs[i]++
	}
	return frame.NewFactor(frame.RecodeCodes(cells.IDs, recoding), levels)
}
