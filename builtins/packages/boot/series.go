package boot

import (
	"slices"

	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/rng"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var dependent = []rt.Builtin{{
	Name: "tsboot", Unsupported: "norm",
	Formals: `tseries, statistic, R, l = NULL, sim = "model", endcorr = TRUE, n.sim = NROW(tseries), orig.t = TRUE, ` +
		`ran.gen = function(tser, n.sim, args) tser, ran.args = NULL, norm = TRUE, ..., parallel = "no", ncpus = 1L, cl = NULL`,
	Help:    "Bootstraps a time series in blocks, or from a model.",
	Example: `tsboot(lh, mean, R = 99, l = 4, sim = "fixed")`,
	Fn:      seriesBoot,
}}

// blockLengths returns each block's length in each replicate. They are fixed (Künsch 1989) or
// geometric (Politis and Romano 1994).
func blockLengths(c *rt.Call, sim string, replicates, wanted, n int) (blocks [][]float64) {
	if c.Arg("l").IsNull() || !(c.Float("l") >= 1 && c.Float("l") <= float64(n)) {
		panic(value.Errorf("invalid value of 'l'"))
	}
	totals := make([]float64, replicates)
	for replicates > 0 && slices.Min(totals) < float64(wanted) {
		lengths := slices.Repeat([]float64{float64(c.Count("l"))}, replicates)
		if sim == "geom" {
			lengths = c.Do("+", value.Float(1), c.Do("rgeom", value.Int(replicates), value.Float(1/c.Float("l")))).Floats()
		}
		vec.Zip(totals, totals, lengths, func(a, b float64) float64 { return a + b })
		blocks = append(blocks, lengths)
	}
	return blocks
}

// blockRows returns the rows of every replicate. A block may wrap round the end of the series.
func blockRows(c *rt.Call, sim string, replicates, wanted, n int) [][]int {
	blocks, starts, rows := blockLengths(c, sim, replicates, wanted, n), n, make([][]int, replicates)
	if sim == "fixed" && !c.Bool("endcorr") {
		starts = n - c.Count("l") + 1
	}
	for r, all := 0, value.Alloc[int](replicates*wanted); r < replicates; r++ {
		rows[r] = all[r*wanted:][:0:wanted]
	}
	for _, lengths := range blocks {
		c.Poll()
		for r, length := range lengths {
			start := rng.Of(c.Interp).Index(starts)
			for k := range min(int(length), wanted-len(rows[r])) {
				rows[r] = append(rows[r], (start+k)%n)
			}
		}
	}
	return rows
}

func seriesBoot(c *rt.Call) value.Value {
	data, replicates, sim := c.Arg("tseries"), c.Count("R"), c.Choice("sim", "model", "fixed", "geom", "scramble")
	if sim == "scramble" {
		panic(c.Unsupported(`sim = "scramble"`))
	}
	seed, statistic := value.Ints(slices.Clone(rng.Of(c.Interp)[:])), c.Callback(c.Function("statistic"), "statistic(tseries, ...)")
	original, resample := statistic.Call(data).Share(), func(int) value.Value { return data }
	if sim != "model" {
		rows := blockRows(c, sim, replicates, c.Count("n.sim"), frame.Height(data))
		resample = func(r int) value.Value {
			if data.Dim() != nil {
				return c.Do("[", data, value.FromInts(rows[r], 1), value.True)
			}
			return vec.Select(data.Bare(), rows[r])
		}
	}
	results := collect(c, replicates, original.Len(), func(r int) value.Value {
		return statistic.Call(c.Invoke(c.Function("ran.gen"), resample(r), c.Arg("n.sim"), c.Arg("ran.args")))
	})
	if !c.Bool("orig.t") {
		original = value.Null
	}
	return value.Named("t0", original).With("t", results).With("R", c.Arg("R")).With("data", data).With("seed", seed).
		With("statistic", c.Arg("statistic")).With("sim", value.Str(sim)).With("n.sim", c.Arg("n.sim")).With("call", c.MatchedCall()).With("l", c.Arg("l")).
		List().WithClass("boot").WithAttr("boot_type", value.Str("tsboot"))
}
