// Package dplyr has the verbs of the dplyr package, and the functions that are used inside them.
package dplyr

import (
	"mlr/builtins/packages/magrittr"
	"mlr/builtins/packages/rlang"
	"mlr/builtins/packages/tibble"
	"mlr/builtins/packages/tidyselect"
	rt "mlr/runtime"
)

// Module is the dplyr package.
var Module = rt.Module{Package: "dplyr", Builtins: [][]rt.Builtin{
	rowVerbs, slicing, columnVerbs, summarising, grouping, inMask, acrossColumns, scopedVerbs, joins, binding, setOperations, amending, conditionals, windows,
	magrittr.Pipe, rlang.Quoting, tibble.Constructors, tibble.Viewing, tibble.AddRow, tidyselect.Patterns,
}}

// TidyverseModule attaches the packages of the tidyverse that mlr has.
var TidyverseModule = rt.Module{
	Package:  "tidyverse",
	Attaches: []string{"ggplot2", "tibble", "tidyr", "readr", "purrr", "dplyr", "stringr", "forcats", "lubridate"},
}
