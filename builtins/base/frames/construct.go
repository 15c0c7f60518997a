// Package frames has R's data frames: making, indexing, joining, reshaping and printing them.
package frames

import (
	"slices"
	"strconv"
	"strings"

	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/group"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Module is this part of R's base package.
var Module = rt.Module{Package: "base", Builtins: [][]rt.Builtin{
	constructors, conversions, shapes, indexing, replacing, printing, binding, merging, scoping, attaching, wholeFrame,
}}

// StatsModule is this part of R's stats package.
var StatsModule = rt.Module{Package: "stats", Builtins: [][]rt.Builtin{missingRows, reshaping}}

// UtilsModule is this part of R's utils package.
var UtilsModule = rt.Module{Package: "utils", Builtins: [][]rt.Builtin{ends, stacking}}

var constructors = []rt.Builtin{
	{
		Name:    "data.frame",
		Formals: "..., row.names = NULL, check.rows = FALSE, check.names = TRUE, fix.empty.names = TRUE, stringsAsFactors = FALSE",
		Help:    "Makes a table of named columns of equal length.", Unsupported: "check.rows",
		Example: `data.frame(dose = 1:3, cured = c(FALSE, TRUE, TRUE))`,
		Fn: func(c *rt.Call) value.Value {
			b := builder{checkNames: c.Bool("check.names"), factors: c.Bool("stringsAsFactors")}
			if c.Bool("fix.empty.names") {
				b.label = dotLabels(c)
			}
			return b.build(c, c.Dots(), c.Has("row.names"), c.Opt("row.names"))
		},
	},
	{
		Name: "is.data.frame", Formals: "x",
		Help: "Tests for a data frame.", Example: "is.data.frame(cars)",
		Fn: func(c *rt.Call) value.Value { return value.Bool(c.Arg("x").Inherits(frame.Class)) },
	},
	{
		Name: "list2DF", Formals: "x = list(), nrow = 0L",
		Help: "Turns a list of equally long columns into a data frame, unchanged.", Example: "list2DF(list(a = 1:2, b = 3:4))",
		Fn: func(c *rt.Call) value.Value {
			columns, rows := c.Arg("x").Items(), c.Count("nrow")
			for j, column := range columns.Values {
				if j > 0 && column.Len() != rows {
					panic(value.Errorf("all variables should have the same length"))
				}
				rows = column.Len()
			}
			return frame.NewWith(columns, vec.CompactRowNames(rows))
		},
	},
	{
		Name: "expand.grid", Formals: "..., KEEP.OUT.ATTRS = TRUE, stringsAsFactors = TRUE",
		Help: "Makes a data frame of every combination of some vectors.", Example: `expand.grid(n = c(10, 20), arm = c("a", "b"))`,
		Fn: expandGrid,
	},
}

// builder puts vectors, matrices, lists and data frames side by side.
type builder struct {
	checkNames, factors bool
	label               func(i int) string // names an unnamed vector; nil leaves it so
}

// Combine is data.frame(...) for Go code.
func Combine(c *rt.Call, args value.Items, checkNames bool) value.Value {
	return builder{checkNames: checkNames, label: valueLabels(args)}.build(c, args, false, value.Null)
}

func dotLabels(c *rt.Call) func(int) string {
	return func(i int) string {
		expr := c.DotExprs().Values[i]
		if expr.Callee() == "I" && expr.Len() == 2 {
			expr = expr.Call().Args[0]
		}
		return exprLabel(expr)
	}
}

func valueLabels(args value.Items) func(int) string {
	return func(i int) string { return exprLabel(args.Values[i]) }
}

func exprLabel(expr value.Value) string {
	if expr.Kind() == value.Symbol {
		return expr.Symbol()
	}
	return format.Deparser{Cutoff: format.DefaultCutoff, MaxLines: 1}.Lines(expr)[0]
}

func (b builder) build(c *rt.Call, args value.Items, hasRowNames bool, rowNames value.Value) value.Value {
	whole := b.join(c, args)
	names := whole.columns.Names
	if rowNames.Len() == 1 && whole.rows != 1 && args.Len() > 0 {
		j := rowNameColumn(rowNames, whole.columns)
		rowNames = whole.columns.Values[j]
		whole.columns.Values, names = slices.Delete(whole.columns.Values, j, j+1), slices.Delete(names, j, j+1)
	}
	if whole.columns.Names = names; b.checkNames {
		whole.columns.Names = SyntacticNames(c, names, b.label != nil)
	}
	switch {
	case !rowNames.IsNull():
		if whole.rowNames = checkedRowNames(c, rowNames); rowNames.Len() != whole.rows && args.Len() > 0 {
			panic(value.Errorf("row names supplied are of the wrong length"))
		}
	case hasRowNames || !isInformative(whole.rowNames):
		whole.rowNames = value.Null
	case !whole.rowNames.IsNull() && whole.rowNames.Len() != whole.rows:
		c.Warn("row names were found from a short variable and have been discarded")
		whole.rowNames = value.Null
	}
	return whole.frame()
}

// join makes the arguments into one block, with the first usable row names.
func (b builder) join(c *rt.Call, args value.Items) block {
	blocks, whole := make([]block, args.Len()), block{}
	for i, arg := range args.Values {
		blocks[i] = b.blockOf(c, arg)
		whole.rows = max(whole.rows, blocks[i].rows)
	}
	whole.columns.Names = make([]string, 0, len(blocks))
	for i, part := range blocks {
		if part.rows != whole.rows && (part.rows == 0 || whole.rows%part.rows != 0) {
			panic(differingRows(blocks))
		}
		if whole.rowNames.IsNull() && (part.rowNames.Kind() == value.Integer || isInformative(part.rowNames)) {
			whole.rowNames = part.rowNames
		}
		for j, column := range part.columns.Values {
			whole.columns.Add(b.columnName(args.Name(i), part.columns, i, j), frame.Repeat(c, column, whole.rows))
		}
	}
	return whole
}

func isInformative(rowNames value.Value) bool {
	if rowNames.Kind() == value.Character {
		return slices.ContainsFunc(rowNames.Strings(), func(name string) bool { return name != "" })
	}
	return !rowNames.IsNull() && !vec.IsCompactRowNames(rowNames) && !vec.Identical(rowNames, vec.Sequence(rowNames.Len()))
}

func (b builder) columnName(given string, inner value.Items, i, j int) string {
	own := inner.Name(j)
	switch {
	case inner.Len() == 1 && own != "":
		return own
	case inner.Len() == 1 && given == "" && b.label != nil:
		return b.label(i)
	case inner.Len() == 1:
		return given
	case inner.Names == nil:
		own = strconv.Itoa(j + 1)
	}
	if given == "" {
		return own
	}
	return format.ShowNA(given, "NA") + "." + format.ShowNA(own, "NA")
}

func differingRows(blocks []block) *value.Fault {
	var heights []string
	for _, part := range blocks {
		if height := strconv.Itoa(part.rows); !slices.Contains(heights, height) {
			heights = append(heights, height)
		}
	}
	return value.Errorf("arguments imply differing number of rows: %s", strings.Join(heights, ", "))
}

func rowNameColumn(which value.Value, columns value.Items) int {
	found := vec.Resolve(which, columns.Len(), columns.Names)
	if len(found) != 1 || found[0] < 0 || found[0] >= columns.Len() {
		panic(value.Errorf("'row.names' should specify one of the variables"))
	}
	return found[0]
}

// rowNamesFrom returns a vector as row names: whole numbers stay so, and anything else is text.
func rowNamesFrom(c *rt.Call, names value.Value) value.Value {
	if names.Kind() == value.Integer && !names.IsObject() {
		return names.Bare().Box()
	}
	return value.Strings(c.AsStrings(names.Share())).Share()
}

func checkedRowNames(c *rt.Call, given value.Value) value.Value {
	names := rowNamesFrom(c, given)
	if hasMissing(names) {
		panic(value.Errorf("row names contain missing values"))
	}
	if repeats := repeated(names); len(repeats) > 0 {
		panic(value.Errorf("duplicate row.names: %s", strings.Join(repeats, ", ")))
	}
	return vec.StoredRowNames(names)
}

func hasMissing(v value.Value) bool {
	return slices.Contains(frame.Complete([]value.Value{v}, v.Len()), false)
}

// repeated returns the values that occur more than once, as text.
func repeated(v value.Value) []string {
	g := group.By([]value.Value{v}, v.Len())
	if g.Count == v.Len() {
		return nil
	}
	firsts := g.Firsts()
	var rows []int
	for id, size := range g.Sizes() {
		if size > 1 {
			rows = append(rows, firsts[id])
		}
	}
	return vec.Strings(vec.Quiet{}, v.Take(rows))
}

// SyntacticNames is make.names(names, unique = TRUE). Empty names stay unless fillEmpty.
func SyntacticNames(c *rt.Call, names []string, fillEmpty bool) []string {
	if !slices.ContainsFunc(names, func(name string) bool { return name == "" || format.Name(name) != name }) {
		return slices.Clone(frame.MakeUnique(names, "."))
	}
	fixed := slices.Clone(c.DoWith("make.names", value.Of(value.Strs(names...)).With("unique", value.True)).Strings())
	for i, name := range names {
		if name == "" && !fillEmpty {
			fixed[i] = ""
		}
	}
	return fixed
}

// Grid returns every combination of the elements of some vectors, first vector fastest.
func Grid(c *rt.Call, vectors []value.Value) []value.Value {
	total := 1
	for _, v := range vectors {
		total = min(total*frame.Height(v), value.MaxLength+1)
	}
	run, rows := 1, value.Alloc[int](total)
	return value.Map(vectors, func(v value.Value) value.Value {
		n := frame.Height(v)
		vec.FillCycles(rows, n, run, 0)
		run *= n
		return frame.Take(c, v, rows)
	})
}

func expandGrid(c *rt.Call) value.Value {
	args := c.Dots()
	if args.Len() == 1 && args.Values[0].IsList() {
		args = args.Values[0].Items()
	}
	var vectors, labels value.Items
	for i, v := range args.Values {
		name := args.Name(i)
		if name == "" {
			name = "Var" + strconv.Itoa(i+1)
		}
		if v.IsNull() {
			v = value.New(value.Logical, 0)
		}
		if v.IsMatrix() {
			v = v.Bare()
		}
		if c.Bool("KEEP.OUT.ATTRS") {
			labels.Add(name, gridLabels(c, name, v))
		}
		if v.Kind() == value.Character && c.Bool("stringsAsFactors") {
			v = c.Do("factor", v, c.Do("unique", v))
		}
		vectors.Add(name, v)
	}
	out := frame.New(value.Items{Values: Grid(c, vectors.Values), Names: vectors.Names})
	if labels.Len() == 0 {
		return out
	}
	extents := value.FromInts(value.Map(args.Values, value.Value.Len), 0).WithNames(args.Names)
	about := value.Attr{Name: "out.attrs", Value: value.Named("dim", extents).With("dimnames", labels.List()).List()}
	return out.WithAttrs(slices.Insert(slices.Clone(out.Attrs()), 1, about))
}

func gridLabels(c *rt.Call, name string, v value.Value) value.Value {
	if v.IsNumber() && v.Kind() != value.Logical && !v.IsObject() {
		v = c.Do("format", v)
	}
	return value.Strings(value.Map(c.AsStrings(v), func(text string) string { return name + "=" + format.ShowNA(text, "NA") }))
}
