// Package describe has R's descriptive statistics: variances, correlations and quantiles.
package describe

import rt "mlr/runtime"

// Module is this part of R's stats package.
var Module = rt.Module{Package: "stats", Builtins: [][]rt.Builtin{covariances, weighted, quantiles}}

// BaseModule is the part that belongs to R's base package.
var BaseModule = rt.Module{Package: "base", Builtins: [][]rt.Builtin{jittering}}
