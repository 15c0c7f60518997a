package matrix

import (
	"math"
	"slices"

	"mlr/builtins/base/apply"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/internal/moments"
	rt "mlr/runtime"
	"mlr/runtime/heap"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var margins = []rt.Builtin{
	{
		Name: "apply", First: "FUN", Formals: "X, MARGIN, FUN, ..., simplify = TRUE", Flags: rt.LazyDots,
		Help: "Calls a function on each row, column or other slice of an array.", Example: "apply(matrix(1:6, 2), 1, sum)",
		Fn: applyOver,
	},
	{
		Name: "asplit", Formals: "x, MARGIN, drop = FALSE",
		Help: "Splits an array into a list of its slices.", Example: "asplit(matrix(1:6, 2), 1)",
		Fn: func(c *rt.Call) value.Value {
			s := newSlicer(c, c.At(0))
			return s.shaped(value.ListOf(value.Map(vec.Positions(len(s.starts)), func(i int) value.Value {
				if c.Bool("drop") {
					return s.slice(i)
				}
				return s.slice(i).Bare().WithAttr("dim", s.x.Attr("dim").Take(s.rest)).WithAttr("dimnames", vec.Select(s.x.Attr("dimnames"), s.rest))
			})...), nil, value.Null)
		},
	},
	{
		Name: "sweep", Formals: `x, MARGIN, STATS, FUN = "-", check.margin = TRUE, ...`,
		Help: "Takes a statistic out of each row or column.", Example: "m <- matrix(1:6, 2); sweep(m, 2, colMeans(m))",
		Fn: sweep,
	},
	{
		Name: "scale", Formals: "x, center = TRUE, scale = TRUE", Flags: rt.Generic | rt.Pure,
		Help: "Centres and scales the columns of a matrix.", Example: "scale(c(1, 2, 6))",
		Fn: scale,
	},
	totals("rowSums", true, false),
	totals("colSums", false, false),
	totals("rowMeans", true, true),
	totals("colMeans", false, true),
	{
		Name: "max.col", Formals: `m, ties.method = c("random", "first", "last")`,
		Help: "Gives the column of each row's largest number.", Example: `max.col(diag(3), "first")`,
		Fn: maxColumn,
	},
}

// slicer cuts an array along the argument MARGIN.
type slicer struct {
	x              value.Value
	margin, rest   []int
	starts, within []int // of each slice, and of each cell from its slice's start
	positions      []int
	attrs          []value.Attr
}

func otherAxes(rank int, axes []int) []int {
	return slices.DeleteFunc(vec.Positions(rank), func(axis int) bool { return slices.Contains(axes, axis) })
}

func newSlicer(c *rt.Call, x value.Value) *slicer {
	if x.Inherits("ftable") {
		x = c.Do("as.matrix", x)
	}
	if x = unframed(c, x); x.Dim() == nil {
		panic(value.Errorf("dim(X) must have a positive length"))
	}
	dim, margin := x.Dim(), axesNamed(x, c.Arg("MARGIN"), "MARGIN")
	rest := otherAxes(len(dim), margin)
	s := &slicer{x: x, margin: margin, rest: rest, starts: permutedPositions(dim, margin), within: permutedPositions(dim, rest)}
	s.positions = make([]int, len(s.within))
	model := value.ListOf()
	if len(rest) == 1 {
		model = model.WithNames(x.DimNames(rest[0]))
	} else if len(rest) > 1 {
		model = model.WithAttr("dim", x.Attr("dim").Take(rest)).WithAttr("dimnames", vec.Select(x.Attr("dimnames"), rest))
	}
	s.attrs = model.Attrs()
	return s
}

func (s *slicer) slice(i int) value.Value {
	if len(s.rest) == 1 && len(s.within) > 1 && s.x.IsAtomic() {
		return s.x.TakeLine(value.Line{Start: s.starts[i], Step: s.within[1], Len: len(s.within)}).WithAttrs(s.attrs)
	}
	for j, offset := range s.within {
		s.positions[j] = s.starts[i] + offset
	}
	return s.x.Take(s.positions).WithAttrs(s.attrs).Unbox()
}

// shaped gives out the margin's extents and names, after a leading axis if there is one.
func (s *slicer) shaped(out value.Value, leading []int, leadingNames value.Value) value.Value {
	dim := append(leading, value.Map(s.margin, func(axis int) int { return s.x.Dim()[axis] })...)
	dimnames := vec.Select(s.x.Attr("dimnames"), s.margin).Items()
	if dimnames.Len() == 0 {
		dimnames.Values = make([]value.Value, len(s.margin))
	}
	if leading != nil {
		dimnames = joinAxes(leadingNames.Items(), dimnames)
	}
	if out = out.WithDim(dim...); slices.ContainsFunc(dimnames.Values, value.Value.IsVector) {
		return out.WithAttr("dimnames", dimnames.List())
	}
	return out
}

func applyOver(c *rt.Call) value.Value {
	if !c.Has("FUN") {
		panic(value.Errorf(`argument "FUN" is missing, with no default`).WithHint("write apply(x, 1, f) for rows, or apply(x, 2, f) for columns"))
	}
	s, shown := newSlicer(c, c.At(0)), "FUN(newX[, i], ...)"
	if len(s.rest) > 1 { // as a test of each layer prints it
		shown = "FUN(array(newX[, i], d.call, dn.call), ...)"
	}
	fun := c.Callback(c.Function("FUN"), shown)
	results := apply.Collect(c, len(s.starts), func(i int) value.Value { return fun.Call(s.slice(i)) })
	if len(results) == 0 {
		return s.x.Take(nil)
	}
	first, out := results[0], value.ListOf(results...)
	size, isList := 1, !c.Bool("simplify") || first.Kind() >= value.List ||
		slices.ContainsFunc(results, func(r value.Value) bool { return r.Len() != first.Len() })
	if !isList {
		if size, out = first.Len(), c.DoWith("unlist", value.Of(out).With("use.names", value.False)); size == 0 {
			return out
		}
	}
	switch {
	case size == 1 && len(s.margin) == 1:
		return out.WithNames(s.x.DimNames(s.margin[0]))
	case size == 1:
		return s.shaped(plainData(out), nil, value.Null)
	}
	return s.shaped(plainData(out), []int{size}, s.resultAxis(results))
}

// resultAxis returns a list of the names that all the results share, labelled as the axis that
// they came from if that is clear.
func (s *slicer) resultAxis(results []value.Value) value.Value {
	names := results[0].NamesValue()
	if slices.ContainsFunc(results, func(r value.Value) bool { return !vec.Identical(r.NamesValue(), names) }) {
		names = value.Null
	}
	rest, labels := s.rest, s.x.Attr("dimnames").Names()
	if labels != nil && len(rest) > 0 && names.Len() == len(s.x.DimNames(rest[0])) {
		return value.ListOf(names).WithNames([]string{labels[rest[0]]})
	}
	return value.ListOf(names)
}

func sweep(c *rt.Call) value.Value {
	x, stats := c.At(0), c.Arg("STATS")
	dim := dimOf(c, x)
	if dim == nil {
		panic(value.Errorf("'dim' cannot be of length 0"))
	}
	margin := axesNamed(value.ListOf().WithDim(dim...).WithAttr("dimnames", x.Attr("dimnames")), c.Arg("MARGIN"), "MARGIN")
	size := cells(value.Map(margin, func(axis int) int { return dim[axis] }))
	if n := stats.Len(); c.Bool("check.margin") && n > size {
		c.Warn("STATS is longer than the extent of 'dim(x)[MARGIN]'")
	} else if c.Bool("check.margin") && n > 0 && size%n != 0 {
		c.Warn("STATS does not recycle exactly across MARGIN")
	}
	return c.Callback(c.Function("FUN"), "FUN(x, STATS, ...)").Call(x, spreadOver(plainData(stats), dim, margin).WithDim(dim...))
}

// spreadOver recycles stats over an array, along the axes of the margin first.
func spreadOver(stats value.Value, dim, margin []int) value.Value {
	if len(margin) == 1 && stats.Len() == dim[margin[0]] && cells(dim) > 0 {
		run := cells(dim[:margin[0]])
		if stats = stats.RepeatEach([]float64{float64(run)}, run*stats.Len()); stats.Len() == cells(dim) {
			return stats
		}
		return vec.Recycle(stats, cells(dim))
	}
	recycled := vec.Recycle(stats, cells(dim))
	spread := value.NewUnset(recycled.Kind(), recycled.Len())
	spread.Put(permutedPositions(dim, append(margin, otherAxes(len(dim), margin)...)), recycled)
	return spread
}

func known(x []float64) []float64 {
	if rmath.HasNaN(x) {
		return moments.Known(x)
	}
	return x
}

func rootMeanSquare(x []float64) float64 {
	var total rmath.Accumulator
	for _, v := range x {
		total = total.Plus(float64(v * v))
	}
	return math.Sqrt(total.Value() / float64(max(1, len(x)-1)))
}

func scale(c *rt.Call) value.Value {
	x := c.Do("as.matrix", c.At(0))
	if !x.IsNumber() {
		panic(value.Errorf("'x' must be numeric or complex"))
	}
	m := linalg.Of(x).Clone()
	centres := adjustColumns(c, m, x, "center", vec.Sub, rmath.OnePassMean)
	scales := adjustColumns(c, m, x, "scale", vec.Div, rootMeanSquare)
	return value.Floats(m.Data).WithAttrsOf(x).WithAttr("scaled:center", centres).WithAttr("scaled:scale", scales)
}

// adjustColumns applies op to each column and the number that an argument of scale gives for it.
func adjustColumns(c *rt.Call, m linalg.Matrix, x value.Value, name string, op vec.Op, statistic func([]float64) float64) value.Value {
	by := c.Arg(name)
	if by.Kind() == value.Logical {
		if !c.Bool(name) {
			return value.Null
		}
		by = value.Floats(value.Map(vec.Positions(m.Cols), func(j int) float64 { return statistic(known(m.Col(j))) })).WithNames(x.DimNames(1))
	}
	if by.Len() != m.Cols {
		panic(value.Errorf("length of '%s' must equal the number of columns of 'x'", name))
	}
	for j, number := range vec.Floats(c, by) {
		op.Floats(m.Col(j), m.Col(j), []float64{number})
	}
	return by
}

func totals(name string, byRow, average bool) rt.Builtin {
	help := map[bool]string{false: "Adds up each ", true: "Averages each "}[average] + map[bool]string{true: "row.", false: "column."}[byRow]
	return rt.Builtin{
		Name: name, Formals: "x, na.rm = FALSE, dims = 1L", Flags: rt.Pure, Help: help, Example: name + "(matrix(1:6, 2))",
		Fn: func(c *rt.Call) value.Value {
			x, split := unframed(c, c.At(0)), c.Int("dims")
			dim := x.Dim()
			switch {
			case len(dim) < 2:
				panic(value.Errorf("'x' must be an array of at least two dimensions"))
			case split < 1 || split >= len(dim):
				panic(value.Errorf("invalid 'dims'"))
			case !x.IsNumber():
				panic(value.Errorf("'x' must be numeric or complex"))
			}
			kept, sums := vec.Positions(len(dim))[split:], totalling.columns
			if byRow {
				kept, sums = vec.Positions(split), totalling.rows
			}
			m := gridOf(x, cells(dim[:split]), cells(dim[split:]))
			out := value.Floats(sums(totalling{average, c.Bool("na.rm")}, m))
			if len(kept) == 1 {
				return out.WithNames(x.DimNames(kept[0]))
			}
			return out.WithAttr("dim", x.Attr("dim").Take(kept)).WithAttr("dimnames", vec.Select(x.Attr("dimnames"), kept))
		},
	}
}

// numberGrid is a logical, integer or double array taken as a matrix.
type numberGrid struct {
	Rows, Cols int
	floats     []float64
	ints       []int32 // in their place
}

func gridOf(x value.Value, rows, cols int) *numberGrid {
	if x.Kind() == value.Double {
		return &numberGrid{Rows: rows, Cols: cols, floats: x.Floats()}
	}
	return &numberGrid{Rows: rows, Cols: cols, ints: x.Ints()}
}

// stretch returns n elements of a column as doubles, in room if they have to be converted.
func (m *numberGrid) stretch(room []float64, row, column, n int) []float64 {
	if m.ints == nil {
		return m.floats[row+column*m.Rows:][:n]
	}
	rmath.Widen(room, m.ints[row+column*m.Rows:][:n], value.NAFloat)
	return room[:n]
}

// totalling says how the sums of rows or columns are taken.
type totalling struct{ average, skipNA bool }

func (t totalling) columns(m *numberGrid) []float64 {
	out, room := heap.Unset[float64](m.Cols), []float64(nil)
	if len(m.ints) > 0 {
		room = heap.Unset[float64](m.Rows)
	}
	for j := range out {
		column := m.stretch(room, 0, j, m.Rows)
		if t.skipNA {
			column = known(column)
		}
		if t.average {
			out[j] = rmath.OnePassMean(column)
		} else {
			out[j] = rmath.Sum(column)
		}
	}
	return out
}

func (t totalling) rows(m *numberGrid) []float64 {
	const stretch = rmath.TotalsLength
	out := heap.Unset[float64](m.Rows)
	tasks := min(16, 1+m.Rows*m.Cols/rmath.LongSweep, 1+m.Rows/stretch)
	rmath.Tasks(tasks, func(task int) {
		var converted [stretch]float64
		for from, to := m.Rows*task/tasks, m.Rows*(task+1)/tasks; from < to; from += stretch {
			var totals rmath.Totals
			var skipped [stretch]int
			rows := min(stretch, to-from)
			for j := range m.Cols {
				column := m.stretch(converted[:], from, j, rows)
				if t.skipNA && rmath.HasNaN(column) {
					column = zeroMissing(converted[:rows], column, skipped[:])
				}
				totals.AddEach(column)
			}
			for i := range rows {
				if out[from+i] = totals.At(i).Value(); t.average {
					out[from+i] = totals.At(i).Over(float64(m.Cols - skipped[i]))
				}
			}
		}
	})
	return out
}

func maxColumn(c *rt.Call) value.Value {
	rows, ties := linalg.Of(c.Do("as.matrix", c.At(0))).T(), c.Choice("ties.method")
	return value.Ints(value.Map(vec.Positions(rows.Cols), func(i int) int32 {
		row, best, tied, slack := rows.Col(i), 0, 1.0, 0.0
		if len(row) == 0 || slices.ContainsFunc(row, math.IsNaN) {
			return value.NAInt
		}
		if ties == "random" { // as ?max.col says, entries within a relative 1e-5 are ties
			slack = 1e-5 * max(slices.Max(row), -slices.Min(row))
		}
		for j, top := 1, row[0]; j < len(row); j++ {
			if row[j] > top+slack || ties == "last" && row[j] == top {
				best, top, tied = j, row[j], 1
			} else if ties == "random" && row[j] >= top-slack {
				if tied++; tied*c.Do("runif", value.Int(1)).FloatAt(0) < 1 {
					best = j
				}
			}
		}
		return int32(best + 1)
	}))
}

// zeroMissing copies x to dst with 0 for each missing value, and counts those.
func zeroMissing(dst, x []float64, counts []int) []float64 {
	for i, v := range x {
		if dst[i] = v; math.IsNaN(v) {
			dst[i] = 0
			counts[i]++
		}
	}
	return dst
}
