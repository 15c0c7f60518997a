package grammar

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/plotmath"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
)

// mostPanels bounds the facets of a plot.
const mostPanels = 10000

// facets divides the data among panels.
type facets struct {
	options
	variables     []facetVariable // those of the rows of a grid come first
	rowVariables  int
	isGrid        bool
	panels        []panel
	rows, columns int
}

type facetVariable struct {
	name   string
	mapped value.Value
	levels []string
}

type panel struct {
	row, column int
	key         []int // the level of each variable
}

// valuesIn returns the variable for some data, or NULL if the data lack it.
func (v facetVariable) valuesIn(c *rt.Call, data value.Value) value.Value {
	expr := Quoted(v.mapped)
	if !frame.Is(data) || frame.Rows(data) == 0 {
		return value.Null
	}
	var values value.Value
	if expr.Kind() == value.Symbol {
		values = data.Field(expr.Symbol())
	} else if !c.Try(func() { values = evaluateIn(c, v.mapped, expr, data.Items()) }).IsNull() {
		return value.Null
	}
	if !values.IsAtomic() || values.Len() != frame.Rows(data) {
		return value.Null
	}
	return frame.AsFactor(c, values)
}

func newFacets(spec options, sources []value.Value) facets {
	f := facets{options: spec, isGrid: spec.flag("grid", false), rowVariables: spec.get("rows").Len(), rows: 1, columns: 1}
	for _, mapped := range slices.Concat(spec.get("rows").Elems(), spec.get("cols").Elems()) {
		variable, levels := facetVariable{name: rt.Label(Quoted(mapped)), mapped: mapped}, &scale{options: spec}
		for _, data := range sources {
			if values := variable.valuesIn(spec.c, data); !values.IsNull() {
				levels.train(values)
			}
		}
		if variable.levels = levels.seen; len(levels.seen) == 0 {
			panic(value.Errorf("At least one layer must contain all faceting variables: `%s`.", variable.name))
		}
		f.variables = append(f.variables, variable)
	}
	if f.isGrid {
		f.layGrid(f.withMargins(f.keysIn(sources, 0, f.rowVariables), 0), f.withMargins(f.keysIn(sources, f.rowVariables, len(f.variables)), f.rowVariables))
	} else {
		f.wrap(f.keysIn(sources, 0, len(f.variables)))
	}
	return f
}

// withMargins adds the keys of panels that pool the levels of a variable, and of those after it.
// The level of such a panel is one past the last.
func (f *facets) withMargins(keys [][]int, first int) [][]int {
	for _, key := range slices.Clone(keys) {
		key = slices.Clone(key)
		for k := len(key) - 1; k >= 0; k-- {
			variable, margins := f.variables[first+k], f.get("margins")
			if key[k] = len(variable.levels); f.flag("margins", false) || margins.Kind() == value.Character && slices.Contains(margins.Strings(), variable.name) {
				keys = append(keys, slices.Clone(key))
			}
		}
	}
	slices.SortFunc(keys, slices.Compare)
	return slices.CompactFunc(keys, slices.Equal)
}

// codesIn returns, for each variable, the level of each row of data; nil if the data lack it.
func (f *facets) codesIn(data value.Value) [][]int {
	return value.Map(f.variables, func(v facetVariable) []int {
		if values := v.valuesIn(f.c, data); !values.IsNull() {
			return (&scale{options: options{c: f.c}, seen: v.levels}).indices(values)
		}
		return nil
	})
}

// keysIn returns the combinations of some of the variables that occur, in order.
func (f *facets) keysIn(sources []value.Value, from, to int) (keys [][]int) {
	if from == to {
		return [][]int{nil}
	}
	for _, data := range sources {
		codes := f.codesIn(data)[from:to]
		if slices.ContainsFunc(codes, func(x []int) bool { return x == nil }) {
			continue
		}
		key := make([]int, len(codes))
		for row := range codes[0] {
			for k := range codes {
				key[k] = codes[k][row]
			}
			if at, found := slices.BinarySearchFunc(keys, key, slices.Compare); !found && len(keys) <= mostPanels {
				keys = slices.Insert(keys, at, slices.Clone(key))
			}
		}
	}
	if len(keys) == 0 {
		panic(value.Errorf("At least one layer must contain all faceting variables."))
	}
	return keys
}

func (f *facets) resize(rows, columns int) {
	if f.rows, f.columns = rows, columns; rows*columns > mostPanels {
		panic(value.Errorf("a plot may have %d panels at most", mostPanels))
	}
}

func (f *facets) layGrid(rows, columns [][]int) {
	if f.resize(len(rows), len(columns)); !f.flag("as.table", true) {
		slices.Reverse(rows)
	}
	for i, down := range rows {
		for j, across := range columns {
			f.panels = append(f.panels, panel{i, j, slices.Concat(down, across)})
		}
	}
}

func (f *facets) wrap(keys [][]int) {
	n := len(keys)
	up := func(parts int) int { return (n + parts - 1) / parts }
	columns := int(math.Ceil(math.Sqrt(float64(n))))
	if n == 3 {
		columns = 3
	}
	if f.has("nrow") {
		columns = up(f.count("nrow", 1))
	}
	columns = f.count("ncol", columns)
	if f.count("nrow", n)*columns < n {
		panic(value.Errorf("Need %d panels, but together `nrow` and `ncol` only provide %d.", n, f.count("nrow", n)*columns))
	}
	f.resize(up(columns), min(columns, n))
	for i, key := range keys {
		if f.str("dir", "h") == "v" {
			f.panels = append(f.panels, panel{i % f.rows, i / f.rows, key})
		} else {
			f.panels = append(f.panels, panel{i / columns, i % columns, key})
		}
		if !f.flag("as.table", true) {
			f.panels[i].row = f.rows - 1 - f.panels[i].row
		}
	}
}

func (f *facets) isFree(axis int) bool {
	scales := f.str("scales", "fixed")
	return scales == "free" || scales == "free_"+"xy"[axis:axis+1]
}

// scaleIndex returns which of an axis's scales a panel uses.
func (f *facets) scaleIndex(axis, i int) int {
	if !f.isFree(axis) {
		return 0
	} else if f.isGrid {
		return [2]int{f.panels[i].column, f.panels[i].row}[axis]
	}
	return i
}

func (f *facets) scaleCount(axis int) int { return f.scaleIndex(axis, len(f.panels)-1) + 1 }

// assign gives each row its panel. A row that lacks a variable is repeated in every panel that fits.
func (f *facets) assign(t *table, data value.Value) *table {
	if len(f.variables) == 0 {
		return t.set("PANEL", value.Int(1))
	}
	codes := f.codesIn(data)
	var rows []int
	var panels []int32
	for row := range t.rows {
	nextPanel:
		for i, candidate := range f.panels {
			for k, levels := range codes {
				if row < len(levels) && levels[row] != candidate.key[k] && candidate.key[k] < len(f.variables[k].levels) {
					continue nextPanel
				}
			}
			rows, panels = append(rows, row), append(panels, int32(i+1))
		}
	}
	return t.take(rows).set("PANEL", value.Ints(panels))
}

// stripLabels returns the headings of a panel for some of the variables.
func (f *facets) stripLabels(at panel, from, to int) (labels []value.Value) {
	for k := from; k < to; k++ {
		variable, labeller := f.variables[k], f.get("labeller")
		level := value.Str("(all)")
		if at.key[k] < len(variable.levels) {
			level = value.Str(format.ShowNA(variable.levels[at.key[k]], "NA"))
		}
		if labeller.IsList() {
			side := map[bool]string{true: ".rows", false: ".cols"}[k < f.rowVariables]
			labeller = cmp.Or(labeller.Field(variable.name), labeller.Field(side), labeller.Field(".default"))
		}
		labels = append(labels, f.relabel(labeller, variable.name, level))
	}
	return labels
}

// relabel applies a look-up table, one of ggplot2's labellers, or a function of text.
func (f *facets) relabel(labeller value.Value, name string, level value.Value) value.Value {
	switch {
	case labeller.Kind() == value.Character && labeller.Names() != nil:
		if at := slices.Index(labeller.Names(), level.Strings()[0]); at >= 0 {
			return labeller.At(at)
		}
	case labeller.Kind() == value.Character || labeller.IsFunction():
		fn := options{f.c, value.Named("f", labeller)}.function("f")
		if own := rt.BuiltinOf(fn); own != nil && strings.HasPrefix(own.Name, "label_") {
			level = value.Named(name, level).List()
		}
		if all := plotmath.Elements(f.c, f.c.Invoke(fn, level)); len(all) > 0 {
			return all[0]
		}
	}
	return level
}
