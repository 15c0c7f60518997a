// Package dta has the readers of Stata files in R's packages foreign and haven.
package dta

import (
	"errors"
	"slices"
	"strings"

	"mlr/builtins/internal/calendar"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/stata"
	"mlr/builtins/internal/userfile"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Foreign is package foreign.
var Foreign = rt.Module{Package: "foreign", Builtins: [][]rt.Builtin{{{
	Name: "read.dta", Unsupported: "missing.type",
	Formals: "file, convert.dates = TRUE, convert.factors = TRUE, missing.type = FALSE, convert.underscore = FALSE, warn.missing.labels = TRUE",
	Help:    "Reads a Stata file as a data frame.", Example: `if (file.exists("survey.dta")) foreign::read.dta("survey.dta")`,
	Fn: readFrame,
}}}}

// epochDays is 1 January 1960, from which Stata counts, in days since 1970.
const epochDays = -3653

func read(c *rt.Call) *stata.File {
	name := c.Str("file")
	data := userfile.Read(c.Interp, name)
	file, err := stata.Read(data)
	if errors.Is(err, stata.ErrFormat) {
		panic(userfile.Mismatch(name, data, "a file of Stata 6 to 18"))
	}
	if err != nil {
		panic(value.Errorf("cannot read '%s': %v", name, err))
	}
	return file
}

func tableOf(file *stata.File, v stata.Variable) *stata.Table {
	if i := slices.IndexFunc(file.Tables, func(t stata.Table) bool { return t.Name == v.Table }); i >= 0 && v.Table != "" && !v.IsText {
		return &file.Tables[i]
	}
	return nil
}

// asMoments returns a variable as dates or times if its display format says it is, or else NULL.
func asMoments(v stata.Variable) value.Value {
	switch display := strings.TrimLeft(v.Display, "%-"); {
	case v.IsText:
	case strings.HasPrefix(display, "td") || strings.HasPrefix(display, "d"):
		return value.Floats(value.Map(v.Numbers, func(days float64) float64 { return days + epochDays })).WithClass("Date")
	case strings.HasPrefix(strings.ToLower(display), "tc"):
		seconds := value.Map(v.Numbers, func(ms float64) float64 { return ms/1000 + epochDays*calendar.SecondsPerDay })
		return calendar.Moments{Seconds: seconds, Tzone: value.Str("UTC")}.Instants()
	}
	return value.Null
}

func readFrame(c *rt.Call) value.Value {
	file := read(c)
	var columns, tables value.Items
	for _, v := range file.Variables {
		if c.Bool("convert.underscore") {
			v.Name = strings.ReplaceAll(v.Name, "_", ".")
		}
		columns.Add(v.Name, frameColumn(c, v, tableOf(file, v)))
	}
	for _, table := range file.Tables {
		tables.Add(table.Name, value.Ints(table.Values).WithNames(table.Labels))
	}
	each := func(get func(stata.Variable) string) value.Value {
		return value.Strings(value.Map(file.Variables, get))
	}
	data := columns.List().WithAttr("datalabel", value.Str(file.Label)).WithAttr("time.stamp", value.Str(file.Timestamp)).
		WithAttr("formats", each(func(v stata.Variable) string { return v.Display })).
		WithAttr("types", value.FromInts(value.Map(file.Variables, func(v stata.Variable) int { return v.Type }), 0)).
		WithAttr("val.labels", each(func(v stata.Variable) string { return v.Table })).
		WithAttr("var.labels", each(func(v stata.Variable) string { return v.Label })).
		WithAttr("row.names", vec.As(c, vec.Sequence(file.Rows), value.Character)).
		WithAttr("version", value.Int(map[int]int{108: 6, 110: 7, 111: -7, 113: 8, 114: 10, 115: 12, 117: 13, 118: 14, 119: 15}[file.Format]))
	if tables.Len() > 0 {
		data = data.WithAttr("label.table", tables.List())
	}
	return data.WithClass(frame.Class)
}

func frameColumn(c *rt.Call, v stata.Variable, table *stata.Table) value.Value {
	if v.IsText {
		return value.Strings(v.Texts)
	}
	if moments := asMoments(v); !moments.IsNull() && c.Bool("convert.dates") {
		return moments
	}
	column := value.Floats(v.Numbers).Share()
	if v.IsInteger {
		column = vec.As(c, column, value.Integer).Share()
	}
	switch convert := c.Arg("convert.factors"); {
	case convert == value.False:
	case table != nil:
		factor := c.Do("factor", column, value.Ints(slices.Clone(table.Values)), value.Strs(table.Labels...))
		// Unless asked with NA, a variable with a value that has no label stays numeric.
		if convert == value.NA || !slices.ContainsFunc(vec.Positions(column.Len()), func(i int) bool { return factor.IsNAAt(i) && !column.IsNAAt(i) }) {
			return factor
		}
	case v.Table != "" && c.Bool("warn.missing.labels"):
		c.Warn("value labels (‘%s’) for ‘%s’ are missing", v.Table, v.Name)
	}
	return column
}
