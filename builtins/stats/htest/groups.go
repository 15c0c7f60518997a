package htest

import (
	"math"
	"slices"
	"strings"

	"mlr/builtins/internal/dist"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/internal/moments"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var groupTests = []rt.Builtin{
	{
		Name: "kruskal.test", Formals: "x, g, ...", Flags: rt.Generic,
		Help:    "Compares the locations of several groups by ranks.",
		Example: "kruskal.test(list(c(1, 3, 4), c(2, 6, 7), c(5, 8, 9)))",
		Fn:      kruskalWallis,
	},
	{
		Name: "bartlett.test", Formals: "x, g, ...", Flags: rt.Generic,
		Help:    "Tests whether several normal groups have the same variance.",
		Example: "bartlett.test(list(c(1, 3, 4), c(2, 6, 17)))",
		Fn:      bartlett,
	},
	{
		Name: "fligner.test", Formals: "x, g, ...", Flags: rt.Generic,
		Help:    "Tests by ranks whether several groups have the same spread.",
		Example: "fligner.test(list(c(1, 3, 4, 6), c(2, 6, 17, 30)))",
		Fn:      flignerKilleen,
	},
	{
		Name: "oneway.test", Formals: "formula, data, subset, na.action, var.equal = FALSE", Flags: rt.Lazy,
		Help:    "Compares the means of several groups, without assuming equal variances.",
		Example: "oneway.test(c(1, 3, 4, 2, 6, 7) ~ gl(2, 3))",
		Fn:      oneWay,
	},
	{
		Name: "friedman.test", Formals: "y, groups, blocks, ...", Flags: rt.Generic,
		Help:    "Compares treatments by their ranks within blocks.",
		Example: "friedman.test(rbind(c(1, 2, 3), c(2, 4, 5), c(1, 5, 3)))",
		Fn:      friedman,
	},
	{
		Name: "quade.test", Formals: "y, groups, blocks, ...", Flags: rt.Generic,
		Help:    "Compares treatments by their ranks within blocks, giving more weight to blocks that vary more.",
		Example: "quade.test(rbind(c(1, 2, 3), c(2, 4, 8), c(1, 5, 3)))",
		Fn:      quade,
	},
}

// responses returns the numbers to compare. Only a test that uses nothing but their order takes a factor or text.
func responses(c *rt.Call, x value.Value) []float64 {
	isCategorical := x.IsFactor() || x.Kind() == value.Character
	if isCategorical && c.Generic() != "kruskal.test" && c.Generic() != "friedman.test" {
		panic(value.Errorf("need numeric data"))
	} else if isCategorical {
		x = frame.AsFactor(c, x)
	}
	return vec.Floats(c, x)
}

// readGroups returns the samples in a list x, or in a vector x divided by g, less missing values.
func readGroups(c *rt.Call) (groups [][]float64, name value.Value) {
	if x := c.Arg("x"); x.IsList() {
		groups, name = value.Map(x.Elems(), func(v value.Value) []float64 { return moments.Known(vec.Floats(c, v)) }), dataName(c, "x")
		if slices.ContainsFunc(groups, func(x []float64) bool { return len(x) == 0 }) {
			panic(value.Errorf("all groups must contain data"))
		}
	} else {
		if x.Len() != c.Arg("g").Len() {
			panic(value.Errorf("'x' and 'g' must have the same length"))
		}
		groups, name = splitBy(responses(c, x), asGroups(c, c.Arg("g"))), dataName(c, "x", "g")
	}
	groups = slices.DeleteFunc(value.Map(groups, moments.Known), func(x []float64) bool { return len(x) == 0 })
	if len(groups) < 2 {
		panic(value.Errorf("all observations are in the same group"))
	}
	return groups, name
}

// betweenSquares returns the sum of squares between the groups' means of scores, which are in the
// order of the groups.
func betweenSquares(groups [][]float64, scores []float64) float64 {
	var sum rmath.Accumulator
	grand := rmath.Mean(scores)
	for _, group := range groups {
		gap := rmath.Mean(scores[:len(group)]) - grand
		sum, scores = sum.Plus(float64(len(group))*(gap*gap)), scores[len(group):]
	}
	return sum.Value()
}

func kruskalWallis(c *rt.Call) value.Value {
	groups, name := readGroups(c)
	ranks, ties := moments.Ranks(slices.Concat(groups...))
	n := float64(len(ranks))
	var squares rmath.Accumulator
	for _, group := range groups {
		total := rmath.Sum(ranks[:len(group)])
		squares, ranks = squares.Plus(total*total/float64(len(group))), ranks[len(group):]
	}
	// The paper's order of operations rounds as R does, which settles ties in a permutation test.
	statistic := (12*squares.Value()/(n*(n+1)) - float64(3*(n+1))) / (1 - ties.Cubic()/(n*n*n-n))
	return finish(chisqOutcome("Kruskal-Wallis chi-squared", statistic, value.Int(len(groups)-1)), "Kruskal-Wallis rank sum test", name)
}

// flignerKilleen is the median-centred version of Conover, Johnson and Johnson (1981).
func flignerKilleen(c *rt.Call) value.Value {
	groups, name := readGroups(c)
	centred := value.Map(groups, func(x []float64) []float64 { return moments.Shifted(x, moments.Median(x)) })
	ranks, _ := moments.Ranks(value.Map(slices.Concat(centred...), math.Abs))
	scores := value.Map(ranks, func(rank float64) float64 { return dist.StandardQuantile((1 + rank/float64(len(ranks)+1)) / 2) })
	return finish(chisqOutcome("Fligner-Killeen:med chi-squared", betweenSquares(groups, scores)/moments.Variance(scores), value.Float(float64(len(groups)-1))),
		"Fligner-Killeen test of homogeneity of variances", name)
}

// pooledVariance returns the variance within groups, and its degrees of freedom.
func pooledVariance(groups [][]float64) (variance, df float64) {
	var sum rmath.Accumulator
	for _, x := range groups {
		if n := float64(len(x) - 1); n > 0 {
			sum, df = sum.Plus(n*moments.Variance(x)), df+n
		}
	}
	return sum.Value() / df, df
}

func bartlett(c *rt.Call) value.Value {
	groups, name := readGroups(c)
	pooled, total := pooledVariance(groups)
	sum, reciprocals, df := total*rmath.Log(pooled), -1/total, float64(len(groups)-1)
	for _, x := range groups {
		if len(x) < 2 {
			panic(value.Errorf("there must be at least 2 observations in each group"))
		}
		n := float64(len(x) - 1)
		sum, reciprocals = sum-n*rmath.Log(moments.Variance(x)), reciprocals+1/n
	}
	return result(chisqOutcome("Bartlett's K-squared", sum/(1+reciprocals/(3*df)), value.Float(df)).
		With("data.name", name).With("method", value.Str("Bartlett test of homogeneity of variances")))
}

func oneWay(c *rt.Call) value.Value {
	columns := variablesOf(c, true)
	if columns.Len() < 2 {
		panic(badFormula())
	}
	groups := splitBy(responses(c, columns.Values[0]), asGroups(c, c.Do("interaction", columns.Values[1:]...)))
	if len(groups) < 2 {
		panic(value.Errorf("not enough groups"))
	}
	if slices.ContainsFunc(groups, func(x []float64) bool { return len(x) < 2 }) {
		panic(value.Errorf("not enough observations"))
	}
	df1, method := float64(len(groups)-1), "One-way analysis of means"
	pooled, df2 := pooledVariance(groups)
	f := betweenSquares(groups, slices.Concat(groups...)) / df1 / pooled
	if !c.Bool("var.equal") {
		f, df2 = welch(groups)
		method += " (not assuming equal variances)"
	}
	return finish(fOutcome("F", f, df1, df2), method, value.Str(strings.Join(columns.Names, " and ")))
}

// welch returns the statistic of Welch (1951) and its denominator degrees of freedom.
func welch(groups [][]float64) (f, df float64) {
	k, means := float64(len(groups)), value.Map(groups, rmath.Mean)
	weights := value.Map(groups, func(x []float64) float64 { return float64(len(x)) / moments.Variance(x) })
	total := rmath.Sum(weights)
	centre, between, spread := rmath.Dot(weights, means)/total, 0.0, 0.0
	for i, w := range weights {
		between += w * (means[i] - centre) * (means[i] - centre)
		spread += (1 - w/total) * (1 - w/total) / float64(len(groups[i])-1) / (k*k - 1)
	}
	return between / ((k - 1) * (1 + 2*(k-2)*spread)), 1 / (3 * spread)
}

// readBlocks returns the observations with one column for each block.
func readBlocks(c *rt.Call) (linalg.Matrix, value.Value) {
	y := responses(c, c.Arg("y"))
	if dim := c.Arg("y").Dim(); len(dim) == 2 {
		return linalg.Matrix{Rows: dim[0], Cols: dim[1], Data: y}.T(), dataName(c, "y")
	}
	groups, blocks := asGroups(c, c.Arg("groups")).Share(), asGroups(c, c.Arg("blocks")).Share()
	switch {
	case groups.Len() != len(y) || blocks.Len() != len(y):
		panic(value.Errorf("'y', 'groups' and 'blocks' must have the same length"))
	case slices.Contains(groups.Ints(), value.NAInt) || slices.Contains(blocks.Ints(), value.NAInt):
		panic(value.Errorf("NA's are not allowed in 'groups' or 'blocks'"))
	case slices.ContainsFunc(c.Do("table", groups, blocks).Ints(), func(count int32) bool { return count != 1 }):
		panic(value.Errorf("not an unreplicated complete block design"))
	}
	table := linalg.New(len(frame.Levels(groups)), len(frame.Levels(blocks)))
	for i, yi := range y {
		table.Col(int(blocks.IntAt(i) - 1))[groups.IntAt(i)-1] = yi
	}
	return table, value.Str(c.Label("y") + ", " + c.Label("groups") + " and " + c.Label("blocks"))
}

func completeBlocks(table linalg.Matrix) [][]float64 {
	blocks := slices.DeleteFunc(value.Map(vec.Positions(table.Cols), table.Col), rmath.HasNaN)
	if len(blocks) == 0 || table.Rows == 0 {
		panic(value.Errorf("not enough observations"))
	}
	return blocks
}

// rankSquares weights the centred ranks within each block. It returns the sum of squares of the
// treatments' totals, and that of the scores themselves.
func rankSquares(blocks [][]float64, weights []float64) (ofTotals, ofScores float64) {
	totals := make([]float64, len(blocks[0]))
	for j, block := range blocks {
		ranks, _ := moments.Ranks(block)
		centred := moments.Shifted(ranks, float64(len(block)+1)/2)
		rmath.Axpy(weights[j], centred, totals)
		ofScores += weights[j] * weights[j] * rmath.Dot(centred, centred)
	}
	return rmath.Dot(totals, totals), ofScores
}

func friedman(c *rt.Call) value.Value {
	table, name := readBlocks(c)
	ofTotals, ofScores := rankSquares(completeBlocks(table), slices.Repeat([]float64{1}, table.Cols))
	df := float64(table.Rows - 1)
	return finish(chisqOutcome("Friedman chi-squared", df*ofTotals/ofScores, value.Float(df)), "Friedman rank sum test", name)
}

// quade is the test of Quade (1979).
func quade(c *rt.Call) value.Value {
	table, name := readBlocks(c)
	blocks := completeBlocks(table)
	weights, _ := moments.Ranks(value.Map(blocks, func(x []float64) float64 { return slices.Max(x) - slices.Min(x) }))
	ofTotals, ofScores := rankSquares(blocks, weights)
	b, df := float64(len(blocks)), float64(table.Rows-1)
	f := (b - 1) * ofTotals / (b*ofScores - ofTotals)
	out := fOutcome("Quade F", f, df, df*(b-1))
	if b*ofScores == ofTotals { // the blocks agree entirely, which has this chance (Conover 1999, section 5.8)
		out = fOutcome("Quade F", math.NaN(), value.NAFloat, value.NAFloat)
		out.Values[2] = value.Float(rmath.Pow(math.Gamma(df+2), 1-b))
	}
	return finish(out, "Quade test", name)
}

func fOutcome(name string, f, df1, df2 float64) value.Items {
	return outcome(named(name, f), value.Nums(df1, df2).WithNames([]string{"num df", "denom df"}), dist.PF(f, df1, df2, dist.Upper))
}
