// Package optimise has R's optimisers, its root finder and its integrator.
package optimise

import rt "mlr/runtime"

// Module is this part of R's stats package.
var Module = rt.Module{Package: "stats", Builtins: [][]rt.Builtin{general, univariate, newtonType, constrained, integration}}
