// Package types has the functions that build, test and convert values and their attributes.
package types

import rt "mlr/runtime"

// Module is this part of R's base package.
var Module = rt.Module{
	Package:  "base",
	Builtins: [][]rt.Builtin{constructors, predicates, conversions, attributes},
	Data:     constants,
}
