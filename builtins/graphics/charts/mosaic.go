package charts

import (
	"math"
	"slices"
	"strconv"

	"mlr/builtins/graphics/canvas"
	"mlr/builtins/internal/colour"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/scene"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var mosaics = []rt.Builtin{
	{
		Name: "mosaicplot", Flags: rt.Generic | drawing, Unsupported: "type",
		Formals: "x, main = deparse1(substitute(x)), sub = NULL, xlab = NULL, ylab = NULL, sort = NULL, off = NULL, dir = NULL, color = NULL, " +
			`shade = FALSE, margin = NULL, cex.axis = 0.66, las = par("las"), border = NULL, type = "pearson", ...`,
		Help: "Draws a table as tiles whose areas are its counts.", Example: "mosaicplot(HairEyeColor[, , 1], shade = TRUE)",
		Fn: canvas.Draws(func(p canvas.Pen) { mosaic(defaultUnlessGiven(p, "main", p.C.Label("x")), p.Arg("x")) }),
	},
	{
		Name: "mosaicplot.formula", Formals: "formula, data = NULL, ..., main, subset, na.action", Flags: drawingMethod,
		Help: "Draws the mosaic of the factors in a formula.",
		Fn: func(c *rt.Call) value.Value {
			model, p := canvas.ReadFormula(c, "formula")
			table := c.DoWith("table", model.Items)
			if data := c.Opt("data"); data.Inherits("table") {
				table = c.Do("marginSums", data, value.StringsOrNull(model.Names))
			}
			mosaic(defaultUnlessGiven(p, "main", c.Label("data")), table)
			return value.Null
		},
	},
	{
		Name: "spineplot", Formals: "x, y = NULL, ..., data = NULL, subset, weights = NULL", Flags: drawing, Unsupported: "weights",
		Help: "Draws the shares of a factor within the groups or bins of another variable.", Example: "spineplot(factor(am) ~ wt, data = mtcars)",
		Fn: func(c *rt.Call) value.Value {
			if x := c.Arg("x"); x.Inherits("formula") {
				model, p := canvas.ReadFormula(c, "x")
				last := model.Len() - 1
				return spineplot(p.OrStr("xlab", model.Names[last]).OrStr("ylab", model.Names[0]), model.Values[last], frame.AsFactor(c, model.Values[0]))
			} else if x.IsMatrix() {
				return spines(canvas.OpenPen(c, c.Dot), x, nil)
			}
			return spineplot(canvas.OpenPen(c, c.Dot), c.Arg("x"), frame.AsFactor(c, c.Arg("y")))
		},
	},
}

// mosaicDrawing splits a rectangle by each variable of a table in turn.
type mosaicDrawing struct {
	pen      canvas.Pen
	table    value.Value
	counts   []float64
	dim      []int
	isAcross []bool // for each variable, whether its levels run from left to right
	font     scene.Font
	whole    scene.Rect
	fill     func(cell, lastLevel int) scene.Colour
}

func mosaic(p canvas.Pen, table value.Value) {
	if frame.Is(table) {
		table = p.C.Do("data.matrix", table)
	} else if table.Dim() == nil {
		table = p.C.Do("as.array", table)
	}
	if p.Has("sort") {
		table = p.C.Do("aperm", table, p.Arg("sort"))
	}
	if !table.IsNumber() || table.Len() == 0 {
		panic(value.Errorf("'x' must not have 0 dimensionality"))
	}
	p.Plain().WithNum("xlim", 0, 1).WithNum("ylim", 0, 1).WithStr("xaxs", "i").WithStr("yaxs", "i").Open()
	m := mosaicDrawing{pen: p, table: table, counts: table.Floats(), dim: table.Dim(), font: p.WithNum("cex", p.Float("cex.axis", 0.66)).Fonts()(0)}
	directions := canvas.Cycle[string](p.OrStr("dir", "v", "h").Arg("dir").Strings())
	m.whole = p.Canvas().Plot
	for k := range m.dim {
		if m.isAcross = append(m.isAcross, directions.At(k) == "v"); m.isAcross[k] {
			m.whole.Top -= m.labelRoom(k)
		} else {
			m.whole.Left += m.labelRoom(k)
		}
	}
	m.chooseFill()
	m.split(0, 0, 1, m.whole)
	names := canvas.Cycle[string](append(slices.Clone(table.Attr("dimnames").Names()), "", ""))
	p.Frame().Without("xlab", "ylab").Titles()
	p.Frame().OrStr("xlab", names.At(0)).OrStr("ylab", names.At(1)).Without("main", "sub").WithNum("line", 1).Titles()
}

func (m *mosaicDrawing) levelLabel(k, level int) scene.Label {
	if names := m.table.DimNames(k); names != nil {
		return m.font.Set(format.ShowNA(names[level], "NA"), 0.5)
	}
	return m.font.Set(strconv.Itoa(level+1), 0.5)
}

func (m *mosaicDrawing) side(k int) int { return 2 + int(value.BoolToInt(m.isAcross[k])) }

func (m *mosaicDrawing) labelRoom(k int) float64 {
	room := m.font.Size
	for level := 0; level < m.dim[k] && m.pen.IsSquareOn(m.side(k)); level++ {
		room = max(room, m.levelLabel(k, level).Width)
	}
	return room + 0.5*m.font.Size
}

func (m *mosaicDrawing) chooseFill() {
	p := m.pen.Or("color", m.pen.Arg("col"))
	if p.Bool("shade", false) {
		m.shadeByResiduals()
		return
	}
	if given := p.Arg("color"); given.Kind() == value.Logical {
		if p = p.Without("color"); given.Unbox() == value.True {
			p = p.With("color", p.C.Do("gray.colors", value.Int(m.dim[len(m.dim)-1])))
		}
	}
	fills := p.OrStr("color", "grey").Fills("color")
	m.fill = func(_, lastLevel int) scene.Colour { return fills.At(lastLevel) }
}

// shadeByResiduals colours each tile by its Pearson residual from the log-linear model of the
// margins, by default independence (Friendly 1994).
func (m *mosaicDrawing) shadeByResiduals() {
	margins := m.pen.Arg("margin")
	if margins.IsNull() {
		margins = vec.Sequence(len(m.dim))
	}
	expected := m.pen.C.DoWith("loglin", value.Of(m.table, m.pen.C.Do("as.list", margins)).With("fit", value.True).With("print", value.False)).Field("fit").Floats()
	shades := []string{"#FF0000", "#FF8080", "white", "#8080FF", "#0000FF"}
	m.fill = func(cell, _ int) scene.Colour {
		band, _ := slices.BinarySearch([]float64{-4, -2, 2, 4}, (m.counts[cell]-expected[cell])/math.Sqrt(expected[cell]))
		return colour.Named(shades[band])
	}
	m.whole.Right -= 7 * m.font.Size
	m.pen.Plain().WithStr("x", "right").WithStr("legend", "< -4", "-4 to -2", "-2 to 2", "2 to 4", "> 4").WithStr("fill", shades...).
		WithStr("title", "Residual").WithStr("bty", "n").WithNum("cex", m.pen.Float("cex.axis", 0.66)).Legend()
}

// split divides r by variable k, within the cells that start at first and are stride apart.
func (m *mosaicDrawing) split(k, first, stride int, r scene.Rect) {
	n := m.dim[k]
	sums := make([]float64, n)
	for cell := first; cell < len(m.counts); cell += stride {
		sums[cell/stride%n] += m.counts[cell]
	}
	total, gap, start := max(rmath.Sum(sums), 1e-300), min(0.02, 0.4/float64(n))*float64(k/2+1), 0.0
	for level, sum := range sums {
		end := start + sum/total*(1-gap*float64(n-1))
		tile := scene.BoundsOf([]scene.Point{r.At(0, 1-start), r.At(1, 1-end)})
		if m.isAcross[k] {
			tile = scene.BoundsOf([]scene.Point{r.At(start, 0), r.At(end, 1)})
		}
		m.label(k, level, first, tile)
		if start = end + gap; k+1 < len(m.dim) {
			m.split(k+1, first+level*stride, stride*n, tile)
		} else {
			m.pen.Unclipped().Page().Polygon(tile.Corners(), m.fill(first+level*stride, level), m.pen.Plain().With("col", m.pen.Arg("border")).Stroke())
		}
	}
}

// label names a tile that touches the top or left edge.
func (m *mosaicDrawing) label(k, level, first int, tile scene.Rect) {
	depth := m.labelRoom(k) / 2
	for before := range k {
		if m.isAcross[before] == m.isAcross[k] {
			depth += m.labelRoom(before)
		} else if first%m.dim[before] != 0 {
			return
		}
		first /= m.dim[before]
	}
	plot, angle := m.pen.Canvas().Plot, 0.0
	at := scene.Point{X: plot.Left + depth, Y: tile.At(0, 0.5).Y}
	if m.isAcross[k] {
		at = scene.Point{X: tile.At(0.5, 0).X, Y: plot.Top - depth}
	}
	if m.isAcross[k] == m.pen.IsSquareOn(m.side(k)) {
		angle = 90
	}
	m.pen.Unclipped().Page().Write(m.levelLabel(k, level).Place(at, 0.5, 0.5, angle, m.pen.Colours("col.axis").At(0)))
}

func spineplot(p canvas.Pen, x, y value.Value) value.Value {
	c, breaks := p.C, value.Null
	if !isCategorical(x) {
		breaks = c.DoWith("hist", value.Of(x).With("breaks", p.OrStr("breaks", "Sturges").Arg("breaks")).With("plot", value.False)).Field("breaks")
		x = c.DoWith("cut", value.Of(x, breaks).With("include.lowest", value.True))
	}
	return spines(p, c.Do("table", x, y), breaks.Floats())
}

// spines draws a stack of shares for each row of a table, the first column on top. Rows that are
// bins have breaks.
func spines(p canvas.Pen, table value.Value, breaks []float64) value.Value {
	counts, rows, columns := table.Floats(), table.Dim()[0], table.Dim()[1]
	gap, total := 0.02*float64(value.BoolToInt(len(breaks) == 0)), rmath.Sum(counts)
	p = p.Or("col", p.C.Do("gray.colors", value.Int(columns)))
	p.WithNum("xlim", 0, 1+gap*float64(rows-1)).WithNum("ylim", 0, 1).WithStr("xaxs", "i").WithStr("yaxs", "i").Open()
	edges, middles, levels := []float64{0}, []float64{}, make([]float64, columns)
	for i := range rows {
		sum, low := 0.0, 0.0
		for j := range columns {
			sum += counts[j*rows+i]
		}
		left, right := edges[i], edges[i]+sum/total
		for j := columns - 1; j >= 0; j-- {
			high := low + counts[j*rows+i]/sum
			orientation{}.rect(p.Unclipped().Nth(columns-1-j, "col"), left, right, low, high)
			if i == 0 {
				levels[j] = (low + high) / 2
			}
			low = high
		}
		edges, middles = append(edges, right+gap), append(middles, (left+right)/2)
	}
	if len(breaks) > 0 {
		p.NamedAxis(1, edges, p.NumberLabels(breaks))
	} else {
		p.With("tick", value.False).NamedAxis(1, middles, value.StringsOrNull(table.DimNames(0)))
	}
	if slices.Contains(levels, 0) || slices.Contains(levels, 1) { // the first stack lacks a level
		levels = value.Map(canvas.Index(columns), func(j float64) float64 { return 1 - (j-0.5)/float64(columns) })
	}
	p.With("tick", value.False).NamedAxis(2, levels, value.StringsOrNull(table.DimNames(1)))
	p.Frame().Axis(4)
	p.Annotate()
	return p.C.Invisible(table)
}
