package modelr

import (
	"strconv"

	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/group"
	"mlr/builtins/packages/tibble"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// A resample is a data frame with the numbers of some of its rows.
var resampling = []rt.Builtin{
	{
		Name: "resample", Formals: "data, idx", Help: "Refers to some rows of a data frame.", Example: "dim(resample(cars, 1:3))",
		Fn: func(c *rt.Call) value.Value { return resample(c, vec.As(c, c.Arg("idx"), value.Integer)) },
	},
	{
		Name: "resample_bootstrap", Formals: "data", Help: "Draws rows with replacement.", Example: "dim(resample_bootstrap(cars))",
		Fn: func(c *rt.Call) value.Value { return bootstrapped(c) },
	},
	{
		Name: "bootstrap", Formals: `data, n, id = ".id"`, Help: "Makes a tibble of n draws of rows with replacement.", Example: "bootstrap(cars, 2)",
		Fn: func(c *rt.Call) value.Value {
			straps := value.Map(vec.Positions(c.Count("n")), func(int) value.Value { return bootstrapped(c) })
			return numbered(c, value.Named("strap", value.ListOf(straps...)))
		},
	},
	{
		Name: "crossv_kfold", Formals: `data, k = 5, id = ".id"`, Help: "Splits the rows at random into k pairs of training and test sets.", Example: "crossv_kfold(cars, 3)",
		Fn: func(c *rt.Call) value.Value {
			folds := c.Do("sample", c.Do("rep_len", vec.Sequence(c.Count("k")), value.Int(rowCount(c)))).Ints()
			out := splits(c, c.Count("k"), func(fold int) []bool { return value.Map(folds, func(f int32) bool { return int(f) == fold+1 }) })
			labels := vec.Strings(c, vec.Sequence(c.Count("k")))
			out.Values = value.Map(out.Values, func(sets value.Value) value.Value { return sets.WithNames(labels) })
			return numbered(c, out)
		},
	},
	{
		Name: "as.data.frame.resample", Formals: "x, ...", Flags: rt.Method, Help: "Gives the rows of a resample.",
		Fn: func(c *rt.Call) value.Value {
			return c.DoWith("[", value.Of(c.At(0).Field("data"), c.At(0).Field("idx"), value.Missing).With("drop", value.False))
		},
	},
	{
		Name: "as.integer.resample", Formals: "x, ...", Flags: rt.Method, Help: "Gives the numbers of a resample's rows.",
		Fn: func(c *rt.Call) value.Value { return c.At(0).Field("idx") },
	},
	{
		Name: "dim.resample", Formals: "x", Flags: rt.Method, Help: "Gives the size of a resample.",
		Fn: func(c *rt.Call) value.Value {
			return value.FromInts([]int{c.At(0).Field("idx").Len(), c.At(0).Field("data").Len()}, 0)
		},
	},
}

func rowCount(c *rt.Call) int { return frame.Rows(tibble.Data(c, "data")) }

func resample(c *rt.Call, rows value.Value) value.Value {
	return value.Named("data", tibble.Data(c, "data")).With("idx", rows).List().WithClass("resample")
}

func bootstrapped(c *rt.Call) value.Value {
	return resample(c, c.DoWith("sample.int", value.Of(value.Int(rowCount(c))).With("replace", value.True)))
}

// splits returns the columns of training and test sets, given which rows each of n tests holds.
func splits(c *rt.Call, n int, isTested func(i int) []bool) value.Items {
	var train, test []value.Value
	for i := range n {
		tested := isTested(i)
		train, test = append(train, resample(c, frame.Index(group.Where(tested, false)))), append(test, resample(c, frame.Index(group.Where(tested, true))))
	}
	return value.Named("train", value.ListOf(train...)).With("test", value.ListOf(test...))
}

// numbered returns columns as a tibble, with a last one of row numbers that are padded with zeros.
func numbered(c *rt.Call, columns value.Items) value.Value {
	n := columns.Values[0].Len()
	return tibble.New(columns.With(c.Str("id"), c.Do("sprintf", value.Str("%0"+strconv.Itoa(len(strconv.Itoa(n)))+"d"), vec.Sequence(n))))
}
