package dplyr

import (
	"slices"
	"strings"

	"mlr/builtins/internal/frame"
	"mlr/builtins/packages/rlang"
	"mlr/builtins/packages/tibble"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var comparisons = map[string]vec.Op{"<": vec.Lt, "<=": vec.Le, ">": vec.Gt, ">=": vec.Ge}

// ranges spells each range helper of join_by as two comparisons of its arguments.
var ranges = map[string][2]struct {
	left  int
	op    string
	right int
}{
	"between":  {{0, ">=", 1}, {0, "<=", 2}},
	"within":   {{0, ">=", 2}, {1, "<=", 3}},
	"overlaps": {{0, "<=", 3}, {1, ">=", 2}},
}

// joinBy returns the keys that must be equal as a by argument, with the other conditions in an
// attribute, each as its left column, operator, right column and whether only the closest counts.
func joinBy(c *rt.Call) value.Value {
	var left, right []string
	var conditions []value.Value
	compare := func(a value.Value, op string, b value.Value, closest string) {
		if a.Callee() == "$" && a.Call().Args[0].Symbol() == "y" {
			a, op, b = b, strings.NewReplacer("<", ">", ">", "<").Replace(op), a
		}
		if op == "==" {
			left, right = append(left, keyName(a)), append(right, keyName(b))
		} else {
			conditions = append(conditions, value.Strs(keyName(a), op, keyName(b), closest))
		}
	}
	for _, q := range rlang.Dots(c) {
		expr, closest := q.Expr, ""
		if expr.Callee() == "closest" && expr.Len() == 2 {
			expr, closest = expr.Call().Args[0], "closest"
		}
		op, args := "==", []value.Value{expr, expr}
		if expr.Call() != nil {
			op, args = expr.Callee(), expr.Call().Args
		}
		_, isComparison := comparisons[op]
		switch parts, isRange := ranges[op]; {
		case q.Name != "":
			panic(value.Errorf("Can't name join expressions.").WithHint("write == between the columns, not ="))
		case (op == "==" || isComparison) && len(args) == 2:
			compare(args[0], op, args[1], closest)
		case isRange && len(args) == max(parts[0].right, parts[1].right)+1:
			for _, part := range parts {
				compare(args[part.left], part.op, args[part.right], "")
			}
		default:
			panic(c.Unsupported("the condition " + rt.Label(q.Expr)))
		}
	}
	return value.Strings(right).WithNames(left).WithAttr("conditions", value.ListOf(conditions...))
}

// keyName returns the column that is named bare, in quotes, or after x$ or y$.
func keyName(expr value.Value) string {
	if expr.Callee() == "$" {
		expr = expr.Call().Args[1]
	}
	if rt.NameOf(expr) == "" {
		panic(value.Errorf("`join_by()` compares columns by name, and can't compute `%s`.", rt.Label(expr)))
	}
	return rt.NameOf(expr)
}

// bound is an inequality between a column of each table, as numbers that sort like them.
type bound struct {
	x, y    []float64
	op      vec.Op
	closest bool
}

func boundsOf(c *rt.Call, by, x, y value.Value) (bounds []bound) {
	for _, condition := range vec.Elements(by.Attr("conditions")) {
		parts := condition.Strings()
		left, right := named(x.Items(), parts[:1]).Values[0], named(y.Items(), parts[2:3]).Values[0]
		tibble.CheckCombinable(parts[0], left, right)
		both := c.Do("xtfrm", frame.Stack(c, []value.Value{left, right})).Floats()
		bounds = append(bounds, bound{both[:frame.Rows(x)], both[frame.Rows(x):], comparisons[parts[1]], parts[3] != ""})
	}
	return bounds
}

// nearest keeps the rows of y that are closest to the other side of the inequality.
func (b bound) nearest(rows []int) []int {
	if !b.closest || len(rows) == 0 {
		return rows
	}
	best := b.y[rows[0]]
	for _, row := range rows {
		if b.op.Compare(b.y[row], best) == 1 {
			best = b.y[row]
		}
	}
	return slices.DeleteFunc(rows, func(row int) bool { return b.y[row] != best })
}

// boundedPairs tries each row of x against every row of y that has its keys.
func (m matching) boundedPairs(c *rt.Call, keepX bool, multiple string) (xRows, yRows []int) {
	members := append([][]int{nil}, m.right.Rows()...)
	var rows []int
	for i, id := range m.left.IDs {
		c.Poll()
		rows = append(rows[:0], members[id+1]...)
		for _, b := range m.bounds {
			rows = slices.DeleteFunc(rows, func(row int) bool { return b.op.Compare(b.x[i], b.y[row]) != 1 })
		}
		for _, b := range m.bounds {
			rows = b.nearest(rows)
		}
		switch {
		case len(rows) == 0 && keepX:
			rows = append(rows, -1)
		case len(rows) > 1 && multiple == "last":
			rows = rows[len(rows)-1:]
		case len(rows) > 1 && multiple != "all":
			rows = rows[:1]
		}
		for _, row := range rows {
			xRows, yRows = append(xRows, i), append(yRows, row)
		}
	}
	return xRows, yRows
}

// marked reports which of n rows are among the given ones.
func marked(rows []int, n int) []bool {
	flags := make([]bool, n)
	for _, row := range rows {
		if row >= 0 {
			flags[row] = true
		}
	}
	return flags
}
