package distributions

import (
	"math/rand/v2"
	"strconv"
	"strings"

	"mlr/builtins/internal/rng"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var seeding = []rt.Builtin{
	{
		Name: "set.seed", Formals: "seed, kind = NULL, normal.kind = NULL, sample.kind = NULL", Flags: rt.Invisible,
		Help:    "Starts the random stream from a whole number, so that a simulation can be repeated.",
		Example: "set.seed(1); runif(2)",
		Fn:      setSeed,
	},
	{
		Name: "RNGkind", Formals: "kind = NULL, normal.kind = NULL, sample.kind = NULL",
		Help:    "Shows the kinds of generator in use, or selects the sampler of R before 3.6.",
		Example: "RNGkind()",
		Fn: func(c *rt.Call) value.Value {
			before := kinds(c)
			if !setKinds(c) {
				return before
			}
			if !c.Arg("kind").IsNull() {
				reseed(c)
			}
			return c.Invisible(before)
		},
	},
	{
		Name: "RNGversion", Formals: "vstr", Flags: rt.Invisible,
		Help:    "Selects the generators that an earlier version of R used.",
		Example: `RNGversion("4.0.0")`,
		Fn:      rngVersion,
	},
}

func setSeed(c *rt.Call) value.Value {
	seed := rand.Int32()
	if given := c.Arg("seed"); !given.IsNull() {
		if seed = value.NAInt; given.IsAtomic() && given.Len() > 0 {
			seed = vec.As(c, given.At(0), value.Integer).IntAt(0)
		}
		if seed == value.NAInt {
			panic(value.Errorf("supplied seed is not a valid integer"))
		}
	}
	setKinds(c)
	rng.Of(c.Interp).Seed(seed)
	return value.Null
}

// reseed starts the stream from its own next number, as choosing a generator does in R.
func reseed(c *rt.Call) {
	s := rng.Of(c.Interp)
	s.Seed(int32(uint32(s.Uniform() * (1<<32 - 1))))
}

func kinds(c *rt.Call) value.Value {
	if rng.Of(c.Interp).Rounds() {
		return value.Strs("Mersenne-Twister", "Inversion", "Rounding")
	}
	return value.Strs("Mersenne-Twister", "Inversion", "Rejection")
}

// setKinds applies the three kind arguments, and reports whether any was given.
func setKinds(c *rt.Call) (given bool) {
	for _, only := range [][2]string{{"kind", "Mersenne-Twister"}, {"normal.kind", "Inversion"}} {
		if !c.Arg(only[0]).IsNull() {
			if given = true; vec.PartialMatch(c.Str(only[0]), []string{only[1], "default"}) < 0 {
				panic(c.Unsupported("the generator " + strconv.Quote(c.Str(only[0]))))
			}
		}
	}
	if c.Arg("sample.kind").IsNull() {
		return given
	}
	choice := vec.PartialMatch(c.Str("sample.kind"), []string{"Rounding", "Rejection", "default"})
	if choice < 0 {
		panic(value.Errorf("'%s' is not a valid choice", c.Str("sample.kind")))
	}
	setRounding(c, choice == 0)
	return true
}

func setRounding(c *rt.Call, rounds bool) {
	if rounds {
		c.Warn("non-uniform 'Rounding' sampler used")
	}
	rng.Of(c.Interp).SetRounding(rounds)
}

func rngVersion(c *rt.Call) value.Value {
	parts := value.Map(strings.Split(strings.Join(c.Strings("vstr"), ".")+".", "."), func(s string) float64 {
		x, _ := vec.ParseFloat(s)
		return x
	})
	version, before := 100*parts[0]+parts[1], kinds(c)
	switch {
	case !value.IsFinite(version):
		panic(value.Errorf("malformed version string"))
	case version < 107:
		panic(c.Unsupported("a version before 1.7"))
	}
	setRounding(c, version < 306)
	reseed(c)
	return before
}
