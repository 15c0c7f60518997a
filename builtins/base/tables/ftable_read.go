package tables

import (
	"slices"

	"mlr/builtins/internal/order"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var flatReading = []rt.Builtin{
	{
		Name: "read.ftable", Formals: `file, sep = "", quote = "\"", row.var.names, col.vars, skip = 0`,
		Help:    "Reads a flat table from text.",
		Example: `read.ftable(textConnection(c("Sex", "Hand F M", "left 4 5", "right 43 44")))`,
		Fn:      readFlat,
	},
}

func notFlat() *value.Fault {
	return value.Errorf("file is not an ftable").WithHint("pass over its header with 'skip', and give 'row.var.names' and 'col.vars'")
}

func fieldsByLine(c *rt.Call) (lines [][]string) {
	text := c.Do("readLines", c.Arg("file")).Strings()
	for _, line := range text[min(len(text), c.Count("skip")):] {
		args := value.Named("text", value.Str(line)).With("what", value.Str("")).With("sep", c.Arg("sep")).With("quote", c.Arg("quote")).
			With("quiet", value.True).With("strip.white", value.True)
		if fields := slices.DeleteFunc(slices.Clone(c.DoWith("scan", args).Strings()), func(s string) bool { return s == "" }); len(fields) > 0 {
			lines = append(lines, fields)
		}
	}
	return lines
}

// flatHeader returns the names of the row variables, the column variables, and the lines after them.
func flatHeader(lines [][]string) (down []string, across value.Items, body [][]string) {
	if len(lines) < 3 {
		panic(notFlat())
	}
	width := len(lines[len(lines)-1]) - 1
	if split := len(lines[1]) - width; len(lines[0]) == 1 && split > 0 { // the one column variable has its levels on the next line
		return lines[1][:split], value.Named(lines[0][0], value.Strs(lines[1][split:]...)), lines[2:]
	}
	for k, line := range lines[:len(lines)-2] {
		across.Add(line[0], distinct(line[1:]))
		if len(line) == width+1 && len(lines[k+2]) == len(lines[k+1])+width {
			return lines[k+1], across, lines[k+2:]
		}
	}
	panic(notFlat())
}

func distinct(labels []string) value.Value {
	all := value.Strs(labels...)
	_, firsts := order.Distinct(all)
	return all.Take(firsts)
}

func readFlat(c *rt.Call) value.Value {
	body := fieldsByLine(c)
	var down []string
	var across, rows value.Items
	if c.Has("row.var.names") && c.Has("col.vars") {
		down, across = c.Strings("row.var.names"), c.Arg("col.vars").Items()
	} else {
		down, across, body = flatHeader(body)
	}
	width, labels := combinations(across.Values), make([][]string, len(down))
	var cells []string
	for _, line := range body {
		given := len(line) - width // a line has labels only for the last variables
		if given < 1 || given > len(down) {
			panic(notFlat())
		}
		for j, label := range line[:given] {
			labels[len(down)-given+j] = append(labels[len(down)-given+j], label)
		}
		cells = append(cells, line[given:]...)
	}
	for j, name := range down {
		rows.Add(name, distinct(labels[j]))
	}
	if combinations(rows.Values) != len(body) {
		panic(notFlat())
	}
	return c.Do("t", vec.As(c, value.Strs(cells...), value.Double).WithDim(width, len(body))).
		WithClass("ftable").WithAttr("row.vars", rows.List()).WithAttr("col.vars", across.List())
}
