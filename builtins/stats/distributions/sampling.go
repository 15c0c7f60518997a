package distributions

import (
	"math"

	"mlr/builtins/internal/rng"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var sampling = []rt.Builtin{
	{
		Name: "sample", Formals: "x, size, replace = FALSE, prob = NULL",
		Help:    "Draws elements at random, with or without replacement; a single number n stands for 1:n.",
		Example: "sample(6, 10, replace = TRUE)",
		Fn:      sample,
	},
	{
		Name:    "sample.int",
		Formals: "n, size = n, replace = FALSE, prob = NULL, useHash = (n > 1e+07 && !replace && is.null(prob) && size <= n/2)",
		Help:    "Draws whole numbers from 1 to n at random.", Unsupported: "useHash",
		Example: "sample.int(10, 3)",
		Fn: func(c *rt.Call) value.Value {
			if c.Arg("n").Len() != 1 {
				panic(value.Errorf("length(n) == 1L is not TRUE"))
			}
			return samplePositions(c, c.Float("n"))
		},
	},
}

func sample(c *rt.Call) value.Value {
	x := c.At(0)
	if x.Len() == 1 && (x.Kind() == value.Integer || x.Kind() == value.Double) && !x.IsObject() {
		if n := x.FloatAt(0); n >= 1 && !math.IsInf(n, 0) {
			return samplePositions(c, n)
		}
	}
	if x.IsObject() || !x.IsVector() {
		return c.Do("[", x, samplePositions(c, c.Do("length", x).FloatAt(0)))
	}
	return vec.Subset(x, []value.Value{samplePositions(c, float64(x.Len()))}, true)
}

// samplePositions draws from 1 to population under the call's size, replace and prob.
func samplePositions(c *rt.Call, population float64) value.Value {
	size, replace := population, c.Bool("replace")
	if c.Has("size") {
		if size = c.Float("size"); c.Arg("size").Len() != 1 || c.Arg("size").Kind() == value.Logical {
			panic(rt.Invalid("size"))
		}
	}
	switch {
	case !(population >= 0 && population <= 4.5e15) || population < 1 && size >= 1:
		panic(value.Errorf("invalid first argument"))
	case !(size >= 0 && size < 1<<52):
		panic(rt.Invalid("size"))
	case !replace && math.Floor(size) > population:
		panic(value.Errorf("cannot take a sample larger than the population when 'replace = FALSE'"))
	}
	n, count := int(population), int(size)
	if prob := c.Arg("prob"); !prob.IsNull() {
		if prob.Len() != n {
			panic(value.Errorf("incorrect number of probabilities"))
		}
		chances, positive := normalise(vec.Floats(c, prob))
		if positive == 0 || !replace && positive < count {
			panic(value.Errorf("too few positive probabilities"))
		}
		return value.Ints(rng.Of(c.Interp).WeightedSample(chances, count, replace))
	}
	stream := rng.Of(c.Interp)
	switch {
	case n > math.MaxInt32:
		return value.Floats(rng.SparseSample[float64](stream, n, count, replace))
	case count == 1:
		return value.Int(stream.Index(n) + 1)
	}
	return value.Ints(stream.Sample(n, count, replace))
}

// normalise returns weights scaled to sum to one, and how many are positive.
func normalise(weights []float64) (chances []float64, positive int) {
	sum := 0.0
	for _, w := range weights {
		switch {
		case !value.IsFinite(w):
			panic(value.Errorf("NA in probability vector"))
		case w < 0:
			panic(value.Errorf("negative probability"))
		case w > 0:
			sum, positive = sum+w, positive+1
		}
	}
	return value.Map(weights, func(w float64) float64 { return w / sum }), positive
}
