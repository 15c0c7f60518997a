// Package sandwich has the robust covariance estimators of R's sandwich package (Zeileis 2004, 2006;
// Zeileis, Köll and Graham 2020).
package sandwich

import (
	"math"
	"slices"

	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/internal/order"
	"mlr/builtins/stats/formula"
	"mlr/builtins/stats/linear"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Module is R's sandwich package.
var Module = rt.Module{Package: "sandwich", Builtins: [][]rt.Builtin{estimators, serial}}

var estimators = []rt.Builtin{
	estimator("estfun", "", "Returns each observation's contribution to the score.", func(c *rt.Call, s *scores) value.Value {
		return s.m.Pad(s.Scaled(1/s.dispersion).Value(s.m.Field("residuals").Names(), s.names))
	}),
	estimator("bread", "", "Returns the outer part of the sandwich.", func(_ *rt.Call, s *scores) value.Value {
		return s.bread.Scaled(s.n*s.dispersion).Value(s.names, s.names)
	}),
	estimator("meat", ", adjust = FALSE", "Returns the inner part of the sandwich.", func(c *rt.Call, s *scores) value.Value {
		return s.Cross(s.Matrix).Scaled(s.adjustment(c.Bool("adjust"))/(s.n*s.dispersion*s.dispersion)).Value(s.names, s.names)
	}),
	model.Refusing("bread. meat.", estimator("sandwich", ", bread., meat., adjust = FALSE",
		"Returns White's covariance of the coefficients.", func(c *rt.Call, s *scores) value.Value {
			return s.wrap(s.Cross(s.Matrix).Scaled(s.adjustment(c.Bool("adjust"))))
		})),
	estimator("vcovHC", `, type = c("HC3", "const", "HC", "HC0", "HC1", "HC2", "HC4", "HC4m", "HC5")`,
		"Returns a covariance of the coefficients that allows for unequal variances.", heteroskedastic),
	model.Refusing("sandwich fix", estimator("vcovCL", ", cluster = NULL, type = NULL, sandwich = TRUE, fix = FALSE, cadjust = TRUE",
		"Returns a covariance of the coefficients that allows for clusters.", clustered)),
}

func estimator(name, formals, help string, f func(*rt.Call, *scores) value.Value) rt.Builtin {
	return rt.Builtin{
		Name: name, Formals: "x" + formals, Help: help, Example: "sandwich::" + name + "(lm(mpg ~ wt, mtcars))",
		Fn: func(c *rt.Call) value.Value { return f(c, newScores(c, model.Of(c))) },
	}
}

// scores holds the estimating functions of a linear or generalised linear model, one row for each
// observation, before they are divided by the dispersion, which cancels in a sandwich.
type scores struct {
	linalg.Matrix
	m             model.Fit
	x, bread      linalg.Matrix
	residuals     []float64 // times the weights
	names         []string
	n, dispersion float64
}

func newScores(c *rt.Call, m model.Fit) *scores {
	if !m.Inherits("lm") || m.Inherits("mlm") || m.Inherits("rlm") {
		panic(c.Unsupported("models other than those of lm and glm"))
	}
	q := m.QR()
	s := &scores{m: m, x: m.Design(c).Columns(q.Kept()), bread: q.Unscaled(), residuals: m.Numbers("residuals"), names: m.KeptNames(),
		dispersion: 1}
	if w := m.Numbers("weights"); w != nil {
		s.residuals = linalg.Column(s.residuals).ScaledRows(w).Data
		if m.Inherits("glm") && !m.Inherits("negbin") && !slices.Contains([]string{"binomial", "poisson"}, model.Fit{Value: m.Field("family")}.Text("family")) {
			s.dispersion = fit.SumSquares(s.residuals, nil) / fit.Total(len(w), func(i int) float64 { return w[i] })
		}
	}
	s.Matrix, s.n = s.x.ScaledRows(s.residuals), float64(len(linear.Used(m)))
	return s
}

func (s *scores) wrap(meat linalg.Matrix) value.Value {
	return s.bread.Times(meat).Times(s.bread).Value(s.names, s.names)
}

func (s *scores) adjustment(wanted bool) float64 {
	if wanted {
		return s.n / (s.n - float64(s.Cols))
	}
	return 1
}

// heteroskedastic has the corrections of MacKinnon and White (1985) and of Cribari-Neto and others.
func heteroskedastic(c *rt.Call, s *scores) value.Value {
	kind, hat := c.Choice("type"), make([]float64, s.Rows)
	if kind == "const" {
		return s.wrap(s.x.Cross(s.x).Scaled(fit.SumSquares(s.residuals, nil) / (s.n - float64(s.Cols))))
	}
	leverages := s.m.QR().Leverages()
	for k, row := range linear.Used(s.m) {
		hat[row] = leverages[k]
	}
	relative, largest := s.n/float64(s.Cols), slices.Max(hat)
	inflated := s.ScaledRows(value.Map(hat, func(h float64) float64 {
		power := 0.0
		switch kind {
		case "HC2":
			power = 1
		case "HC3":
			power = 2
		case "HC4":
			power = min(4, relative*h)
		case "HC4m":
			power = min(1, relative*h) + min(1.5, relative*h)
		case "HC5":
			power = min(relative*h, max(4, 0.7*relative*largest)) / 2
		}
		return math.Pow(1-h, -power)
	}))
	return s.wrap(s.Cross(inflated).Scaled(s.adjustment(kind == "HC1")))
}

// clusterings returns each variable that groups the observations.
func (s *scores) clusterings(c *rt.Call) []value.Value {
	cluster := c.Arg("cluster")
	variables := []value.Value{cluster}
	if cluster.Inherits("formula") {
		spec := formula.SpecOfFit(c, s.m.Value)
		variables = formula.Build(c, formula.Spec{Formula: cluster, Data: spec.Data, Subset: spec.Subset,
			NAAction: value.Str("na.pass")}).Columns.Values
	} else if cluster.IsList() {
		variables = cluster.Elems()
	}
	omitted := s.m.Field("na.action").Bare().Share()
	return value.Map(variables, func(v value.Value) value.Value {
		if v.Len() == s.Rows+omitted.Len() && omitted.Len() > 0 {
			v = c.Do("[", v, c.Do("-", omitted))
		}
		if v.Len() != s.Rows {
			panic(value.Errorf("number of observations in 'cluster' and 'estfun()' do not match"))
		}
		if c.IsTrue(c.Do("anyNA", v)) {
			panic(value.Errorf("cannot handle NAs in 'cluster': either refit the model without the NA observations in 'cluster' or impute the NAs"))
		}
		return v
	})
}

// clustered adds and subtracts the meat of each combination of clusterings (Cameron, Gelbach and Miller 2011).
func clustered(c *rt.Call, s *scores) value.Value {
	kind, variables := "HC1", []value.Value{value.FromInts(fit.Where(s.Rows, func(int) bool { return true }), 0)}
	if !c.Arg("type").IsNull() {
		kind = c.Choice("type", "HC", "HC0", "HC1", "HC2", "HC3")
	} else if s.m.Class()[0] != "lm" {
		kind = "HC0"
	}
	if !c.Arg("cluster").IsNull() {
		variables = s.clusterings(c)
	}
	power := map[string]float64{"HC2": 0.5, "HC3": 1}[kind]
	if power > 0 && (len(variables) > 1 || !s.m.Field("weights").IsNull()) || len(variables) > 8 {
		panic(c.Unsupported("the types HC2 and HC3 with weights or several clusterings, or more than 8 clusterings"))
	}
	meat := linalg.New(s.Cols, s.Cols)
	for set := 1; set < 1<<len(variables); set++ {
		chosen := fit.Take(variables, fit.Where(len(variables), func(k int) bool { return set>>k&1 == 1 }))
		ids, firsts := order.Distinct(c.DoWith("paste", value.Of(chosen...).With("sep", value.Str("\r"))))
		sums, least := linalg.New(len(firsts), s.Cols), slices.Min(ids)
		for j := range s.Cols {
			for i, x := range s.Col(j) {
				sums.Col(j)[ids[i]-least] += x
			}
		}
		factor := float64(2*(len(chosen)%2) - 1)
		if power > 0 {
			s.inflate(sums, func(i int) int { return int(ids[i] - least) }, power)
			factor *= float64(sums.Rows-1) / float64(sums.Rows)
		}
		if c.Bool("cadjust") {
			factor *= float64(sums.Rows) / float64(sums.Rows-1)
		}
		rmath.Axpy(factor, sums.Cross(sums).Data, meat.Data)
	}
	if kind == "HC1" {
		meat = meat.Scaled((s.n - 1) / (s.n - float64(s.Cols)))
	}
	return s.wrap(meat)
}

// inflate undoes the shrinkage of each cluster's residuals by its block of the hat matrix (Bell and McCaffrey 2002).
// In an orthonormal basis that takes a matrix only as large as the number of coefficients.
func (s *scores) inflate(sums linalg.Matrix, cluster func(row int) int, power float64) {
	q, members := s.m.QR(), make([][]int, sums.Rows)
	for i := range s.Rows {
		members[cluster(i)] = append(members[cluster(i)], i)
	}
	toBasis, fromBasis := q.RInverse(), q.R(q.Rank).Columns(vec.Positions(q.Rank)).T()
	for g, rows := range members {
		z := s.x.TakeRows(rows).Times(toBasis)
		leverages, axes := linalg.SymmetricEigen(z.Cross(z), true)
		along := axes.Cross(toBasis.Cross(linalg.Column(sums.Row(g)))).ScaledRows(value.Map(leverages, func(h float64) float64 { return math.Pow(1-h, -power) }))
		for j, x := range fromBasis.Apply(axes.Apply(along.Data)) {
			sums.Set(g, j, x)
		}
	}
}
