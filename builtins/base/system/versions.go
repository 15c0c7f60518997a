package system

import (
	"slices"
	"strconv"
	"strings"

	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var versions = []rt.Builtin{
	{
		Name: "getRversion", Formals: "",
		Help: "Gives the version of R that mlr follows.", Example: `getRversion() >= "4.0.0"`,
		Fn: func(c *rt.Call) value.Value {
			return asVersions(c, value.Str("4.5.3")).WithClass("R_system_version", "package_version", "numeric_version")
		},
	},
	{
		Name: "numeric_version", Aliases: "package_version as.numeric_version", Formals: "x, strict = TRUE", Unsupported: "strict",
		Help: "Reads version numbers, so that they can be compared.", Example: `numeric_version("1.10") > "1.9"`,
		Fn: func(c *rt.Call) value.Value { return asVersions(c, c.At(0)) },
	},
	{
		Name: "as.character.numeric_version", Aliases: "format.numeric_version", Formals: "x, ...", Flags: rt.Method, Help: "Writes version numbers.",
		Fn: func(c *rt.Call) value.Value {
			return value.Strings(value.Map(c.At(0).Elems(), func(v value.Value) string { return strings.Join(value.Map(v.Ints(), format.Int), ".") }))
		},
	},
	{
		Name: "print.numeric_version", Formals: "x, ...", Flags: rt.Method | rt.Invisible, Help: "Prints version numbers.",
		Fn: func(c *rt.Call) value.Value {
			c.Do("print", c.Do("noquote", c.Do("sQuote", c.Do("as.character", c.At(0)))))
			return c.At(0)
		},
	},
	{
		Name: "Ops.numeric_version", Formals: "e1, e2", Flags: rt.Method, Help: "Compares version numbers.",
		Fn: func(c *rt.Call) value.Value {
			op, left, right := vec.Op(slices.Index(vec.OpNames[:], c.Generic())), asVersions(c, c.At(0)), asVersions(c, c.At(1))
			if !op.IsComparison() {
				panic(value.Errorf("%s not defined for \"numeric_version\" objects", c.Generic()))
			}
			out := make([]int32, max(left.Len(), right.Len())*min(left.Len(), right.Len(), 1))
			return value.Logicals(vec.Zip(out, left.Elems(), right.Elems(), func(a, b value.Value) int32 {
				return op.Compare(float64(slices.Compare(a.Ints(), b.Ints())), 0)
			}))
		},
	},
}

func asVersions(c *rt.Call, x value.Value) value.Value {
	if x.Inherits("numeric_version") {
		return x
	}
	return value.ListOf(value.Map(c.AsStrings(x), func(text string) value.Value {
		return value.Ints(value.Map(strings.Split(strings.ReplaceAll(text, "-", "."), "."), func(part string) int32 {
			n, err := strconv.ParseUint(part, 10, 31)
			if err != nil {
				panic(value.Errorf("invalid version specification ‘%s’", format.ShowNA(text, "NA")))
			}
			return int32(n)
		}))
	})...).WithClass("numeric_version")
}

// followedVersions lists the versions of other packages whose output mlr's is held against.
const followedVersions = " dplyr=1.2.1 forcats=1.0.1 ggplot2=4.0.3 knitr=1.52 lubridate=1.9.5 MASS=7.3.66 purrr=1.2.2 readr=2.2.0 stringr=1.6.0 " +
	"tibble=3.3.1 tidyr=1.3.2"

// citationOfR is what R prints for citation().
const citationOfR = `To cite R in publications use:

  R Core Team (2026). _R: A Language and Environment for Statistical
  Computing_. R Foundation for Statistical Computing, Vienna, Austria.
  <https://www.R-project.org/>.

A BibTeX entry for LaTeX users is

  @Manual{,
    title = {R: A Language and Environment for Statistical Computing},
    author = {{R Core Team}},
    organization = {R Foundation for Statistical Computing},
    address = {Vienna, Austria},
    year = {2026},
    url = {https://www.R-project.org/},
  }

We have invested a lot of time and effort in creating R, please cite it
when using it for data analysis. See also ‘citation("pkgname")’ for
citing R packages.
`
