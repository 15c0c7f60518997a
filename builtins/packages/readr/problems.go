package readr

import (
	"slices"

	"mlr/builtins/internal/frame"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

var reports = []rt.Builtin{{
	Name: "problems", Formals: "x", Help: "Lists the cells of a file that did not fit their column's type.",
	Example: `readr::problems(readr::read_csv(I("x\n1\na"), col_types = "d"))`,
	Fn: func(c *rt.Call) value.Value {
		if p := value.Unwrap[problems](c.Arg("x").Attr("problems")); p != nil {
			return p.table(c)
		}
		if table := c.Arg("x").Attr("problems"); frame.Is(table) {
			return table
		}
		return c.Invisible(new(problems).table(c))
	},
}}

// problems are the failures in the files that a table was read from.
type problems struct {
	failures []failure
	files    []string
}

// add counts rows as the file does, with its header.
func (p *problems) add(failures []failure, file string, hasHeader bool) {
	slices.SortStableFunc(failures, func(a, b failure) int { return a.row - b.row })
	for _, f := range failures {
		f.row += int(value.BoolToInt(hasHeader))
		p.failures, p.files = append(p.failures, f), append(p.files, file)
	}
}

func (p *problems) table(c *rt.Call) value.Value {
	return frame.Tibble(c, p.columns().With("file", value.Strs(p.files...)), value.Str("minimal"))
}

func (p *problems) columns() value.Items {
	return value.Named("row", value.FromInts(value.Map(p.failures, func(f failure) int { return f.row }), 0)).
		With("col", value.FromInts(value.Map(p.failures, func(f failure) int { return f.column }), 0)).
		With("expected", value.Strings(value.Map(p.failures, func(f failure) string { return f.expected }))).
		With("actual", value.Strings(value.Map(p.failures, func(f failure) string { return f.actual })))
}

// vectorProblems returns the failures of parse_double or its kin, which have no column or file.
func vectorProblems(c *rt.Call, failures []failure) value.Value {
	if c.Name() == "parse_double" || c.Name() == "parse_integer" {
		for i := range failures {
			failures[i].expected = "no trailing characters"
		}
	}
	columns := (&problems{failures: failures}).columns()
	columns.Values[1] = value.NewNA(value.Integer, len(failures))
	return frame.Tibble(c, columns, value.Str("minimal"))
}
