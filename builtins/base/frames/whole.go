package frames

import (
	"slices"
	"strings"

	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/group"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// wholeFrame has the methods that treat a data frame as one thing, row by row or cell by cell.
var wholeFrame = []rt.Builtin{
	{Name: "Ops.data.frame", Formals: "e1, e2 = NULL", Flags: rt.Method, Help: "Applies an operator column by column.", Fn: operate},
	{Name: "Math.data.frame", Formals: "x, ...", Flags: rt.Method, Help: "Applies a mathematical function to each column.", Fn: mapNumeric},
	{
		Name: "Summary.data.frame", Formals: "..., na.rm", Flags: rt.Method, Help: "Sums, or finds the extremes of, all the cells.",
		Fn: func(c *rt.Call) value.Value {
			parts := value.Map(c.Dots().Values, func(part value.Value) value.Value {
				if part = c.Do("as.matrix", part); !IsNumeric(part) {
					panic(value.Errorf("only defined on a data frame with all numeric-alike variables"))
				}
				return part
			})
			return c.DoWith(c.Generic(), value.Of(parts...).With("na.rm", value.Bool(c.Has("na.rm") && c.Bool("na.rm"))))
		},
	},
	{
		Name: "is.na.data.frame", Formals: "x", Flags: rt.Method, Help: "Marks the missing cells, as a matrix.",
		Fn: func(c *rt.Call) value.Value {
			var columns value.Items
			for j, column := range c.Arg("x").Elems() {
				flat := Flatten(c, value.Named(c.Arg("x").Items().Name(j), column))
				if column.IsMatrix() { // which keeps only its own names
					flat.Names = slices.Concat(column.DimNames(1), make([]string, flat.Len()))[:flat.Len()]
				}
				for k, part := range flat.Values {
					columns.Add(flat.Name(k), part)
				}
			}
			marks := value.Map(columns.Values, func(column value.Value) value.Value { return c.Do("is.na", column) })
			return matrixLike(c.Arg("x"), vec.Concat(c, append(marks, value.Logicals(nil))), columns)
		},
	},
	{
		Name: "anyNA.data.frame", Formals: "x, recursive = FALSE", Flags: rt.Method, Help: "Tests whether any cell is missing.",
		Fn: func(c *rt.Call) value.Value {
			return value.Bool(slices.Contains(frame.Complete(c.Arg("x").Elems(), frame.Rows(c.Arg("x"))), false))
		},
	},
	{
		Name: "t.data.frame", Formals: "x", Flags: rt.Method, Help: "Transposes a data frame as a matrix.",
		Fn: func(c *rt.Call) value.Value { return c.Do("t", AsMatrix(c, c.Arg("x"))) },
	},
	{
		Name: "duplicated.data.frame", Formals: "x, incomparables = FALSE, fromLast = FALSE, ...", Flags: rt.Method, Unsupported: "incomparables",
		Help: "Marks the rows that repeat an earlier one.",
		Fn:   func(c *rt.Call) value.Value { return value.FromBools(repeatedRows(c)) },
	},
	{
		Name: "anyDuplicated.data.frame", Formals: "x, incomparables = FALSE, fromLast = FALSE, ...", Flags: rt.Method,
		Unsupported: "incomparables fromLast", Help: "Gives the first row that repeats an earlier one, or 0.",
		Fn: func(c *rt.Call) value.Value { return value.Int(slices.Index(repeatedRows(c), true) + 1) },
	},
	{
		Name: "unique.data.frame", Formals: "x, incomparables = FALSE, fromLast = FALSE, ...", Flags: rt.Method, Unsupported: "incomparables",
		Help: "Drops the rows that repeat an earlier one.",
		Fn:   func(c *rt.Call) value.Value { return KeepRows(c, c.Arg("x"), group.Where(repeatedRows(c), false)) },
	},
}

// KeepRows returns x[rows, , drop = FALSE] for 0-based rows, by the method of x.
func KeepRows(c *rt.Call, x value.Value, rows []int) value.Value {
	if frame.Is(x) && x.Attr("class").Len() == 1 {
		return frame.TakeRows(c, x, rows)
	}
	return c.DoWith("[", value.Of(x, frame.Index(rows), value.Missing).With("drop", value.False))
}

func repeatedRows(c *rt.Call) []bool {
	g := group.By(c.Arg("x").Elems(), frame.Rows(c.Arg("x")))
	repeats, seen, rows := make([]bool, len(g.IDs)), make([]bool, g.Count), slices.All(g.IDs)
	if c.Bool("fromLast") {
		rows = slices.Backward(g.IDs)
	}
	for row, id := range rows {
		repeats[row], seen[id] = seen[id], true
	}
	return repeats
}

func mapNumeric(c *rt.Call) value.Value {
	x := c.Arg("x")
	var others []string
	for j, column := range x.Elems() {
		if !IsNumeric(column) && !column.Inherits("difftime") {
			others = append(others, x.Items().Name(j))
		}
	}
	if others != nil {
		panic(value.Errorf("non-numeric-alike variable(s) in data frame: %s", strings.Join(others, ", ")))
	}
	return value.ListOf(value.Map(x.Elems(), func(column value.Value) value.Value {
		return c.DoWith(c.Generic(), value.Of(column).Join(c.Dots()))
	})...).WithAttrsOf(x)
}

func operate(c *rt.Call) value.Value {
	operands := []value.Value{c.Arg("e1")}
	if c.Has("e2") {
		operands = append(operands, c.Arg("e2"))
	}
	model := operands[slices.IndexFunc(operands, frame.Is)]
	parts := value.Map(operands, func(operand value.Value) []value.Value { return operandColumns(c, operand, model) })
	results := value.Items{Values: make([]value.Value, model.Len()), Names: model.Names()}
	for j := range results.Values {
		results.Values[j] = c.Do(c.Generic(), value.Map(parts, func(columns []value.Value) value.Value { return columns[j] })...)
	}
	if op := slices.Index(vec.OpNames[:], c.Generic()); op >= 0 && vec.Op(op).IsArithmetic() {
		return frame.NewWith(results, model.Attr("row.names"))
	}
	return matrixLike(model, vec.Concat(c, append(results.Values, value.Logicals(nil))), results)
}

// operandColumns returns what meets each column of the model in an operation.
func operandColumns(c *rt.Call, operand, model value.Value) []value.Value {
	n, width := frame.Rows(model), model.Len()
	switch {
	case frame.Is(operand) && (frame.Rows(operand) != n || operand.Len() != width):
		panic(value.Errorf("‘%s’ only defined for equally-sized data frames", c.Generic()))
	case operand.IsList() && operand.Len() == width:
		return operand.Elems()
	case operand.IsList() && operand.Len() != 1:
		panic(value.Errorf("list of length %d not meaningful", operand.Len()))
	case operand.IsList():
		return slices.Repeat(operand.Elems(), width)
	case operand.Len() <= 1:
		return slices.Repeat([]value.Value{operand.WithoutAttrs("names", "dim", "dimnames").Share()}, width)
	}
	cells := vec.Recycle(operand, n*width)
	return value.Map(vec.Positions(width), func(j int) value.Value { return cells.Slice(j*n, (j+1)*n) })
}
