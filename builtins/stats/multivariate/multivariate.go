// Package multivariate has R's distances, clustering and principal components.
package multivariate

import (
	"strconv"
	"strings"

	"mlr/builtins/internal/linalg"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Module is this part of R's stats package.
var Module = rt.Module{Package: "stats", Builtins: [][]rt.Builtin{distances, partitions, hierarchies, components, loadings,
	factorAnalysis, trees, dendrograms}}

// readMatrix returns an argument as a numeric matrix.
func readMatrix(c *rt.Call, formal string) value.Value {
	x := c.Do("as.matrix", c.Arg(formal))
	if !x.IsNumber() {
		panic(value.Errorf("'%s' must be numeric", formal))
	}
	return x.Share()
}

// rowsOf returns a copy of each row of a matrix.
func rowsOf(x value.Value) [][]float64 {
	transposed := linalg.Of(x).T()
	return value.Map(vec.Positions(transposed.Cols), transposed.Col)
}

func numbered(prefix string, n int) []string {
	return value.Map(vec.Positions(n), func(i int) string { return prefix + strconv.Itoa(i+1) })
}

func squaredDistance(a, b []float64) (sum float64) {
	b = b[:len(a)]
	for i, x := range a {
		sum += float64((x - b[i]) * (x - b[i]))
	}
	return sum
}

// printPart prints a title and then a value, with the call's further arguments.
func printPart(c *rt.Call, title string, v value.Value) {
	c.Print(title)
	c.DoWith("print", value.Of(v).Join(c.Dots()))
}

func callText(x value.Value) string { return strings.Join(format.Deparse(x.Field("call")), "\n") }
