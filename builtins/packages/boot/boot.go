// Package boot has the bootstrap and cross-validation of R's boot package (Davison and Hinkley 1997).
package boot

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/internal/moments"
	"mlr/builtins/internal/rng"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Module is the boot package.
var Module = rt.Module{Package: "boot", Builtins: [][]rt.Builtin{diagnostics, resampling, intervals, validation, drawing, dependent}}

var resampling = []rt.Builtin{
	{
		Name: "boot", Unsupported: "L m weights",
		Formals: `data, statistic, R, sim = "ordinary", stype = c("i", "f", "w"), strata = rep(1, n), L = NULL, m = 0, weights = NULL, ` +
			`ran.gen = function(d, p) d, mle = NULL, simple = FALSE, ..., parallel = c("no", "multicore", "snow"), ` +
			`ncpus = getOption("boot.ncpus", 1L), cl = NULL`,
		Help:    "Computes a statistic on many resamples of the data.",
		Example: "boot(c(3, 5, 7, 18, 43), function(x, i) mean(x[i]), R = 99)",
		Fn:      boot,
	},
	{
		Name: "print.boot", Formals: `x, digits = getOption("digits"), index = 1L:ncol(x$t), ...`, Flags: rt.Method | rt.Invisible,
		Help: "Prints the bias and standard error of bootstrapped statistics.",
		Fn:   printBoot,
	},
	{
		Name: "empinf", Formals: `boot.out = NULL, data = NULL, statistic = NULL, type = NULL, stype = NULL, index = 1, t = NULL, strata, eps, ...`,
		Unsupported: "t strata eps",
		Help:        "Estimates each observation's influence on a statistic, by regression, the jackknife or differences.",
		Example:     "empinf(data = c(3, 5, 7, 18), statistic = function(x, i) mean(x[i]), stype = \"i\")",
		Fn:          empiricalInfluence,
	},
	{
		Name: "var.linear", Formals: "L, strata = NULL", Unsupported: "strata",
		Help:    "Estimates a statistic's variance from its influence values.",
		Example: "var.linear(c(-2, -1, 3))",
		Fn: func(c *rt.Call) value.Value {
			values := c.Floats("L")
			return value.Float(fit.SumSquares(values, nil) / float64(len(values)*len(values)))
		},
	},
	{
		Name: "boot.array", Formals: "boot.out, indices = FALSE",
		Help:    "Gives how often each observation was in each resample.",
		Example: "boot.array(boot(1:4, function(x, i) mean(x[i]), R = 3))",
		Fn: func(c *rt.Call) value.Value {
			p := replay(c, c.Arg("boot.out"))
			if c.Bool("indices") {
				return value.Ints(p.indices).WithDim(p.replicates, p.n)
			}
			return vec.As(c, p.frequencies().Value(nil, nil), value.Integer)
		},
	},
}

// A plan holds the observations in every resample, as a matrix with a row for each.
type plan struct {
	replicates, n int
	strata        [][]int // the members of each
	indices       []int32
}

func newPlan(c *rt.Call, stream *rng.Stream, sim string, strata value.Value, replicates int) plan {
	factor := frame.DropLevels(frame.AsFactor(c, strata))
	p := plan{replicates, factor.Len(), make([][]int, len(frame.Levels(factor))), value.Alloc[int32](replicates * factor.Len())}
	for i, code := range factor.Ints() {
		if code == value.NAInt {
			panic(value.Errorf("'strata' must have no missing values"))
		}
		p.strata[code-1] = append(p.strata[code-1], i)
	}
	for _, members := range p.strata {
		switch sim {
		case "permutation":
			p.permute(stream, members)
		case "balanced":
			p.balance(stream, members)
		default:
			p.resample(stream, members)
		}
	}
	return p
}

func (p plan) resample(stream *rng.Stream, members []int) {
	for _, i := range members {
		column := p.indices[i*p.replicates:][:p.replicates]
		for r := range column {
			if column[r] = int32(i + 1); len(members) > 1 {
				column[r] = int32(members[stream.Index(len(members))] + 1)
			}
		}
	}
}

func (p plan) permute(stream *rng.Stream, members []int) {
	for r := range p.replicates {
		for k, drawn := range stream.Sample(len(members), len(members), false) {
			p.indices[members[k]*p.replicates+r] = int32(members[drawn-1] + 1)
		}
	}
}

// balance shuffles as many copies of the members as there are resamples (Davison, Hinkley and Schechtman 1986).
func (p plan) balance(stream *rng.Stream, members []int) {
	n := len(members)
	for k, drawn := range stream.Sample(n*p.replicates, n*p.replicates, false) {
		p.indices[members[k%n]*p.replicates+k/n] = int32(members[int(drawn-1)%n] + 1)
	}
}

func (p plan) row(r int) []int32 {
	row := make([]int32, p.n)
	for i := range row {
		row[i] = p.indices[i*p.replicates+r]
	}
	return row
}

func (p plan) frequencies() linalg.Matrix {
	counts := linalg.New(p.replicates, p.n)
	for k, index := range p.indices {
		counts.Col(int(index - 1))[k%p.replicates]++
	}
	return counts
}

// shares returns one over the size of each observation's stratum.
func (p plan) shares() []float64 {
	shares := make([]float64, p.n)
	for _, members := range p.strata {
		for _, i := range members {
			shares[i] = 1 / float64(len(members))
		}
	}
	return shares
}

// describe returns a resample in the form that the statistic takes: indices, frequencies or weights.
func (p plan) describe(c *rt.Call, indices []int32, form string) value.Value {
	if form == "i" {
		return value.Ints(indices)
	}
	counts := c.Do("tabulate", value.Ints(indices), value.Int(p.n))
	if form == "f" {
		return counts
	}
	return vec.Binary(c, vec.Mul, counts, value.Floats(p.shares()))
}

// replay draws a result's resamples again from its seed, and leaves the session's stream alone.
func replay(c *rt.Call, result value.Value) plan {
	var stream rng.Stream
	if sim := text(c, result.Field("sim")); slices.Contains([]string{"ordinary", "balanced", "permutation"}, sim) && copy(stream[:], result.Field("seed").Ints()) == len(stream) {
		return newPlan(c, &stream, sim, result.Field("strata"), int(result.Field("R").IntAt(0)))
	}
	panic(value.Errorf("influence values cannot be found from a parametric bootstrap"))
}

func text(c *rt.Call, v value.Value) string { return strings.Join(c.AsStrings(v), "") }

func boot(c *rt.Call) value.Value {
	data, replicates := c.Arg("data"), c.Count("R")
	sim, n := c.Choice("sim", "ordinary", "parametric", "permutation", "balanced", "antithetic"), frame.Height(data)
	switch {
	case sim == "antithetic":
		panic(c.Unsupported(`sim = "` + sim + `"`))
	case n == 0:
		panic(value.Errorf("no data in call to 'boot'"))
	}
	seed, design := value.Ints(slices.Clone(rng.Of(c.Interp)[:])), ordinary
	if sim == "parametric" {
		design = parametric
	}
	compute, settings := design(c, sim, n)
	original := compute(-1).Share()
	results := collect(c, replicates, original.Len(), compute)
	return value.Named("t0", original).With("t", results).With("R", c.Arg("R")).With("data", data).With("seed", seed).
		With("statistic", c.Arg("statistic")).With("sim", value.Str(sim)).With("call", c.MatchedCall()).Join(settings).
		List().WithClass("boot").WithAttr("boot_type", value.Str("boot"))
}

// collect returns a matrix with the statistic of each replicate in a row.
func collect(c *rt.Call, replicates, size int, compute func(r int) value.Value) value.Value {
	results := linalg.New(replicates, size)
	for r := range replicates {
		computed := vec.Floats(c, compute(r))
		if len(computed) != results.Cols {
			panic(value.Errorf("number of items to replace is not a multiple of replacement length").
				WithHint("The statistic has %d values for the data, and %d for a resample.", results.Cols, len(computed)))
		}
		for j, t := range computed {
			results.Col(j)[r] = t
		}
	}
	return results.Value(nil, nil)
}

// ordinary returns the statistic of resample r, or of the data if r is negative, and the settings to keep.
func ordinary(c *rt.Call, sim string, n int) (func(r int) value.Value, value.Items) {
	strata, form := vec.Recycle(value.Float(1), n).Share(), c.Choice("stype")
	if c.Has("strata") {
		if strata = c.Arg("strata"); strata.Len() != n {
			panic(value.Errorf("'strata' must have one value for each observation"))
		}
	}
	oneByOne, planned := c.Bool("simple") && sim == "ordinary" && form == "i", c.Count("R")
	if oneByOne {
		planned = 0
	}
	p := newPlan(c, rng.Of(c.Interp), sim, strata, planned)
	statistic, settings := c.Callback(c.Function("statistic"), "statistic(data, original, ...)"), value.Named("stype", value.Str(form)).With("strata", strata)
	if sim != "permutation" {
		settings.Add("weights", value.Floats(p.shares()))
	}
	return func(r int) value.Value {
		if r < 0 {
			return statistic.Call(c.Arg("data"), p.describe(c, slices.Clone(vec.Sequence(n).Ints()), form))
		}
		if oneByOne {
			p, r = newPlan(c, rng.Of(c.Interp), sim, strata, 1), 0
		}
		return statistic.Call(c.Arg("data"), p.describe(c, p.row(r), form))
	}, settings
}

// parametric is ordinary for resamples that the user's generator makes.
func parametric(c *rt.Call, _ string, _ int) (func(r int) value.Value, value.Items) {
	statistic, generator := c.Callback(c.Function("statistic"), "statistic(data, ...)"), c.Arg("ran.gen").Share()
	generate := c.Callback(generator, "ran.gen(data, mle)")
	return func(r int) value.Value {
		if r < 0 {
			return statistic.Call(c.Arg("data"))
		}
		return statistic.Call(generate.Call(c.Arg("data"), c.Arg("mle")))
	}, value.Named("ran.gen", generator).With("mle", c.Arg("mle"))
}

func callText(x value.Value) string {
	return strings.Join(format.Deparse(x.Field("call")), "\n")
}

func printBoot(c *rt.Call) value.Value {
	x, title, blocks := c.Arg("x"), "ORDINARY NONPARAMETRIC BOOTSTRAP", ""
	switch sim := text(c, x.Field("sim")); {
	case sim == "model":
		title = "MODEL BASED BOOTSTRAP FOR TIME SERIES"
	case sim == "fixed":
		title, blocks = "BLOCK BOOTSTRAP FOR TIME SERIES", "Fixed Block Length of "+text(c, x.Field("l"))+" \n"
	case sim == "geom":
		title, blocks = "STATIONARY BOOTSTRAP FOR TIME SERIES", "Average Block Length of "+text(c, x.Field("l"))+" \n"
	case sim == "parametric":
		title = "PARAMETRIC BOOTSTRAP"
	case c.Do("unique", x.Field("strata")).Len() > 1:
		title = map[string]string{"ordinary": "STRATIFIED BOOTSTRAP", "balanced": "STRATIFIED BALANCED BOOTSTRAP", "permutation": "STRATIFIED DATA PERMUTATION"}[sim]
	case sim == "balanced":
		title = "BALANCED BOOTSTRAP"
	case sim == "permutation":
		title = "DATA PERMUTATION"
	}
	results := linalg.Of(x.Field("t"))
	shown := vec.ResolveAxis(c.Arg("index"), results.Cols, nil)
	table := linalg.New(3, len(shown))
	for row, j := range shown {
		original := x.Field("t0").FloatAt(j)
		mean, variance := moments.MeanAndVariance(moments.Known(results.Col(j)))
		copy(table.Col(row), []float64{original, mean - original, math.Sqrt(variance)})
	}
	c.Printf("\n%s\n\n%s\nCall:\n%s\n\n\nBootstrap Statistics :\n", title, blocks, callText(x))
	labels := value.Map(shown, func(j int) string { return "t" + strconv.Itoa(j+1) + "*" })
	c.DoWith("print", value.Of(table.T().Value(nil, nil).WithDimNames(labels, []string{"original", " bias  ", " std. error"})).With("digits", c.Arg("digits")))
	return x
}
