package tibble

import (
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// listOfClass marks a list of tibbles with the same columns, as group_split and nest_by make.
const listOfClass = "vctrs_list_of"

// ListOf returns tables as a list that keeps an empty one of them as their type.
func ListOf(tables []value.Value, empty value.Value) value.Value {
	return value.ListOf(tables...).WithAttr("ptype", empty).WithClass(listOfClass, "vctrs_vctr", "list")
}

var listOfMethods = []rt.Builtin{
	{
		Name: "[.vctrs_list_of", Formals: "x, i, ...", Flags: rt.Method, Help: "Picks some tables of a list.",
		Fn: func(c *rt.Call) value.Value {
			x := c.Arg("x")
			picked := vec.Subset(x.Items().List(), []value.Value{c.Arg("i")}, false)
			return ListOf(picked.Elems(), x.Attr("ptype")).WithNames(picked.Names())
		},
	},
	{
		Name: "print.vctrs_list_of", Formals: "x, ...", Flags: rt.Method | rt.Invisible, Help: "Prints a list of tables under their type.",
		Fn: func(c *rt.Call) value.Value {
			x := c.Arg("x")
			c.Print("<list_of<\n  tbl_df<\n")
			columns := x.Attr("ptype").Items()
			for j, column := range columns.Values {
				c.Printf("    %s: %s\n", format.PadRight(columns.Name(j), format.MaxWidth(columns.Names)), fullTypeLabel(column))
			}
			c.Printf("  >\n>[%d]>\n", x.Len())
			if x.Len() > 0 {
				c.Do("print", x.Items().List())
			}
			return x
		},
	},
}

// fullTypeLabel returns the long name of a column's type. R's also has a hash of a factor's levels.
func fullTypeLabel(column value.Value) string {
	switch {
	case column.Inherits("Date"):
		return "date"
	case column.IsObject():
		return column.Class()[0]
	}
	return column.Kind().String()
}
