package canvas

import (
	"slices"

	"mlr/builtins/internal/frame"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// XY is points to plot, with default axis labels and the values that they came from.
type XY struct {
	X, Y             []float64
	XLabel, YLabel   string
	XSource, YSource value.Value
}

// Numbers returns any vector as coordinates.
func Numbers(c *rt.Call, v value.Value) []float64 {
	if v.Inherits("POSIXlt") {
		v = c.Do("as.POSIXct", v)
	} else if frame.Is(v) && v.Len() == 1 {
		v = v.At(0)
	}
	return vec.Floats(c, v)
}

// Index returns the numbers 1 to n.
func Index(n int) []float64 { return vec.Sequence(n).Floats() }

// Times returns the time of each row of a series, or its number if v is not one.
func Times(v value.Value) []float64 {
	times := Index(frame.Height(v))
	if tsp := v.Attr("tsp").Floats(); len(tsp) == 3 {
		return value.Map(times, func(i float64) float64 { return tsp[0] + (i-1)/tsp[2] })
	}
	return times
}

// Columns returns the columns of a matrix or data frame, with their names; any other value is one column.
func Columns(v value.Value) value.Items {
	if frame.Is(v) {
		return v.Items()
	} else if !v.IsMatrix() {
		return value.Of(v)
	}
	rows, columns := v.Dim()[0], make([]value.Value, v.Dim()[1])
	for j := range columns {
		columns[j] = v.Slice(j*rows, (j+1)*rows).Share()
	}
	return value.Items{Values: columns, Names: v.DimNames(1)}
}

// Pair returns the points of two equally long vectors.
func Pair(c *rt.Call, x, y value.Value, xLabel, yLabel string) XY {
	data := XY{Numbers(c, x), Numbers(c, y), xLabel, yLabel, x, y}
	if len(data.X) != len(data.Y) {
		panic(value.Errorf("'x' and 'y' lengths differ").WithHint("x has %d values and y has %d", len(data.X), len(data.Y)))
	}
	return data
}

// Coordinates reads x and y as R's xy.coords does. Without y, x may be a formula, a series, a
// matrix, a list, or values to plot against their positions.
func Coordinates(c *rt.Call, x, y value.Value, xLabel, yLabel string) XY {
	switch {
	case !y.IsNull():
		return Pair(c, x, y, xLabel, yLabel)
	case x.Inherits("formula") && x.Len() == 3:
		sides, env := x.Call().Args, FormulaEnv(c, x, value.Null)
		return Pair(c, c.Eval(sides[1], env), c.Eval(sides[0], env), rt.Label(sides[1]), rt.Label(sides[0]))
	case x.Inherits("ts"):
		return Pair(c, value.Floats(Times(x)), Columns(x).Values[0], "Time", xLabel)
	case x.Kind() == value.Complex:
		return Pair(c, c.Do("Re", x), c.Do("Im", x), "Re("+xLabel+")", "Im("+xLabel+")")
	case x.IsMatrix() || frame.Is(x):
		if columns := Columns(x); columns.Len() > 1 && columns.Names != nil {
			return Pair(c, columns.Values[0], columns.Values[1], columns.Names[0], columns.Names[1])
		} else if columns.Len() > 1 {
			return Pair(c, columns.Values[0], columns.Values[1], xLabel+"[,1]", xLabel+"[,2]")
		}
	case x.IsList() && !IsTime(x):
		if x.Field("x").IsNull() || x.Field("y").IsNull() {
			panic(value.Errorf("'x' is a list, but does not have components 'x' and 'y'"))
		}
		return Pair(c, x.Field("x"), x.Field("y"), xLabel+"$x", xLabel+"$y")
	}
	values := Numbers(c, x)
	return XY{X: Index(len(values)), Y: values, XLabel: "Index", YLabel: xLabel, YSource: x}
}

// CallCoordinates is Coordinates for a builtin's own x and y.
func CallCoordinates(c *rt.Call) XY {
	return Coordinates(c, c.Arg("x"), c.Opt("y"), c.Label("x"), c.Label("y"))
}

// FormulaEnv returns where the variables of a formula are found.
func FormulaEnv(c *rt.Call, formula, data value.Value) *rt.Env {
	env := rt.AsEnv(formula.Attr(".Environment"))
	if env == nil {
		env = c.Env()
	}
	if own := rt.AsEnv(data); own != nil {
		return own
	} else if data.IsMatrix() {
		data = c.Do("as.data.frame", data)
	} else if !data.IsList() && !data.IsNull() {
		panic(value.Errorf("'data' must be a data.frame, environment, or list"))
	}
	return rt.NewEnvOf(data.Items(), env)
}

// Model is the variables of a formula, the response first if there is one.
type Model struct {
	value.Items
	HasResponse bool
}

// ReadFormula evaluates the formula in a formal of a Lazy builtin, with its data and subset.
// Arguments in ... are found among the data too. Missing values stay.
func ReadFormula(c *rt.Call, formal string) (Model, Pen) {
	formula, data := c.Arg(formal), c.Opt("data")
	if data.IsMatrix() || data.Inherits("table") {
		data = c.Do("as.data.frame", data)
	}
	args := value.Of(formula).With("data", data).With("na.action", c.Provided("na.pass"))
	table, env := c.DoWith("model.frame", args), FormulaEnv(c, formula, data)
	model, total := Model{table.Items(), formula.Len() == 3}, frame.Rows(table)
	var rows []int
	if c.Has("subset") {
		rows = slices.DeleteFunc(vec.Resolve(c.Eval(c.Expr("subset"), env), total, nil), func(row int) bool { return row < 0 })
		model.Items = frame.TakeColumns(c, model.Items, rows)
	}
	return model, OpenPen(c, func(i int) (v value.Value) {
		expr := c.DotExprs().Values[i]
		if data.IsList() && mentions(expr, data.Names()) {
			v = c.Eval(expr, rt.NewEnvOf(data.Items(), c.DotEnv(i)))
		} else {
			v = c.Dot(i)
		}
		if c.Has("subset") && v.IsAtomic() && v.Len() == total {
			return frame.Take(c, v, rows)
		}
		return v
	})
}

func mentions(expr value.Value, names []string) bool {
	if call := expr.Call(); call != nil {
		return slices.ContainsFunc(call.Args, func(arg value.Value) bool { return mentions(arg, names) })
	}
	return expr.Kind() == value.Symbol && slices.Contains(names, expr.Symbol())
}

// TablePositions returns the names of a one-way table as numbers if they all are, and else 1 to n.
func TablePositions(table value.Value) (at []float64, isNumeric bool) {
	for _, name := range table.DimNames(0) {
		if x, ok := vec.ParseFloat(name); ok && value.IsFinite(x) {
			at = append(at, x)
		}
	}
	if len(at) == table.Len() {
		return at, true
	}
	return Index(table.Len()), false
}

// Complete returns the pairs in which both numbers are finite.
func Complete(x, y []float64) (keptX, keptY []float64) {
	for i := range x {
		if value.IsFinite(x[i]) && value.IsFinite(y[i]) {
			keptX, keptY = append(keptX, x[i]), append(keptY, y[i])
		}
	}
	return keptX, keptY
}
