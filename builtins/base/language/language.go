// Package language has the functions that reach into the evaluator: code as data, environments,
// the call stack, S3 and conditions.
package language

import rt "mlr/runtime"

// Module is this part of R's base package.
var Module = rt.Module{
	Package:  "base",
	Builtins: [][]rt.Builtin{conditions, restarts, evaluation, code, codeText, frames, environments, variables},
}
