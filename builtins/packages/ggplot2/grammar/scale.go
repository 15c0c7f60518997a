package grammar

import (
	"math"
	"slices"
	"strings"

	"mlr/builtins/graphics/canvas"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/order"
	"mlr/builtins/internal/plotmath"
	"mlr/builtins/internal/ticks"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// scale maps the data of one aesthetic. Its numbers are transformed ones.
type scale struct {
	options
	aesthetic  string
	hasKind    bool // isDiscrete has been settled
	isDiscrete bool
	isOrdered  bool
	hasFactor  bool
	seen       []string // the categories, with any missing one last
	lo, hi     float64
	timeModel  value.Value // a date or date-time, if that is what the numbers are
	forward    func(float64) float64
	inverse    func(float64) float64
}

func (p *plot) newScale(aesthetic string) *scale {
	s := &scale{options: p.part("scales").part(aesthetic), aesthetic: aesthetic, lo: math.Inf(1), hi: math.Inf(-1)}
	if s.has("discrete") {
		s.hasKind, s.isDiscrete = true, s.flag("discrete", false)
	}
	s.forward, s.inverse = s.transformation("transform")
	return s
}

// transformName reads a transformation, given by name or as an object of package scales.
func (o options) transformName(option string) string {
	if o.get(option).IsList() {
		return o.part(option).str("name", "")
	}
	return o.str(option, "identity")
}

// transformation returns the functions of a transformation, which may be the user's own.
func (o options) transformation(option string) (forward, inverse func(float64) float64) {
	if o.get(option).Field("inverse").IsNull() {
		return transformation(o.transformName(option))
	}
	own := o.part(option)
	onNumbers := func(fn value.Value) func(float64) float64 {
		return func(x float64) float64 {
			return canvas.Cycle[float64](vec.Floats(o.c, o.c.Invoke(fn, value.Float(x)))).At(0)
		}
	}
	return onNumbers(own.function("transform")), onNumbers(own.function("inverse"))
}

func transformation(name string) (forward, inverse func(float64) float64) {
	same, negated := func(x float64) float64 { return x }, func(x float64) float64 { return -x }
	switch name {
	case "identity":
		return same, same
	case "reverse":
		return negated, negated
	case "log10":
		return math.Log10, func(x float64) float64 { return math.Pow(10, x) }
	case "log":
		return math.Log, math.Exp
	case "log2":
		return math.Log2, math.Exp2
	case "log1p":
		return math.Log1p, math.Expm1
	case "pseudo_log":
		return func(x float64) float64 { return math.Asinh(x / 2) }, func(x float64) float64 { return 2 * math.Sinh(x) }
	case "exp":
		return math.Exp, math.Log
	case "sqrt":
		return math.Sqrt, func(x float64) float64 { return max(x, 0) * x }
	case "reciprocal":
		return func(x float64) float64 { return 1 / x }, func(x float64) float64 { return 1 / x }
	case "probit":
		return func(p float64) float64 { return math.Sqrt2 * math.Erfinv(2*p-1) }, func(x float64) float64 { return math.Erfc(-x/math.Sqrt2) / 2 }
	case "logit":
		return func(p float64) float64 { return math.Log(p / (1 - p)) }, func(x float64) float64 { return 1 / (1 + math.Exp(-x)) }
	}
	panic(value.Errorf("mlr does not support the transformation \"%s\"", name))
}

// scaleOf returns the scale of an aesthetic, which it makes if need be, or nil if it has none.
func (p *plot) scaleOf(name string) *scale {
	if axis := axisOf(name); axis >= 0 {
		return p.axes[axis][0]
	} else if !slices.Contains([]string{"colour", "fill", "size", "linewidth", "linetype", "shape", "alpha"}, name) {
		return nil
	}
	at := slices.IndexFunc(p.scales, func(s *scale) bool { return s.aesthetic == name })
	if at < 0 {
		at, p.scales = len(p.scales), append(p.scales, p.newScale(name))
	}
	return p.scales[at]
}

// adopt settles the kind of scale from the first data that it meets.
func (s *scale) adopt(v value.Value) {
	if v.Kind() == value.Logical && v.Len() == 1 && v.IsNAAt(0) {
		return
	}
	if !s.hasKind {
		s.hasKind, s.isDiscrete, s.isOrdered = true, isDiscrete(v), v.Inherits("ordered")
	}
	if canvas.IsTime(v) && s.timeModel.IsNull() {
		s.timeModel = v
	}
	if isDiscrete(v) && !s.isDiscrete && s.str("palette.kind", "") != "identity" {
		panic(value.Errorf("Discrete value supplied to a continuous scale.").WithHint("`%s` is numeric in one place and categorical in another", s.aesthetic))
	} else if !isDiscrete(v) && s.isDiscrete && axisOf(s.aesthetic) < 0 {
		panic(value.Errorf("Continuous value supplied to a discrete scale.").WithHint("factor() turns the numbers of `%s` into categories", s.aesthetic))
	}
}

func (s *scale) transformed(v value.Value) value.Value {
	if isDiscrete(v) || !s.has("transform") {
		return v
	}
	return value.Floats(value.Map(vec.Floats(s.c, v), s.forward))
}

func (s *scale) train(v value.Value) {
	if !isDiscrete(v) {
		s.lo, s.hi = canvas.Range(vec.Floats(s.c, v), []float64{s.lo, s.hi})
		return
	}
	factor := frame.AsFactor(s.c, v)
	if s.flag("drop", true) {
		factor = frame.DropLevels(factor)
	}
	hasNA := slices.Contains(s.seen, value.NAString) || slices.Contains(factor.Ints(), value.NAInt) && s.flag("na.translate", true)
	s.seen = slices.DeleteFunc(s.seen, func(level string) bool { return level == value.NAString })
	for i, at := range vec.MatchNames(frame.Levels(factor), s.seen) {
		if level := frame.Levels(factor)[i]; at < 0 && (level != "" || !slices.Contains(s.seen, "")) {
			s.seen = append(s.seen, level)
		}
	}
	if s.hasFactor = s.hasFactor || v.IsFactor(); !s.hasFactor {
		vec.SortStrings(s.seen)
	}
	if hasNA {
		s.seen = append(s.seen, value.NAString)
	}
}

// levels returns the categories of a discrete scale, in order.
func (s *scale) levels() []string {
	if limits := s.get("limits"); isCallable(limits) {
		return vec.Strings(s.c, s.c.Invoke(s.function("limits"), value.Strs(s.seen...)))
	} else if !limits.IsNull() {
		return vec.Strings(s.c, limits)
	}
	return s.seen
}

// narrowed returns lo and hi with any limits that an option gives in their place.
func (s *scale) narrowed(lo, hi float64, limits value.Value) (float64, float64) {
	if isCallable(limits) && !s.isDiscrete {
		limits = s.c.Invoke(options{s.c, value.Named("f", limits)}.function("f"), value.Nums(s.inverse(lo), s.inverse(hi)))
	}
	if !limits.IsAtomic() || limits.Len() != 2 || limits.Kind() == value.Character {
		return lo, hi
	}
	ends := value.Map(canvas.Numbers(s.c, limits), s.forward)
	if ends[0] > ends[1] {
		slices.Reverse(ends)
	}
	for i, end := range []*float64{&lo, &hi} {
		if value.IsFinite(ends[i]) {
			*end = ends[i]
		}
	}
	return lo, hi
}

// limits returns the range of a continuous scale.
func (s *scale) limits() (lo, hi float64) { return s.narrowed(s.lo, s.hi, s.get("limits")) }

// indices returns the place of each element among the levels, or -1.
func (s *scale) indices(v value.Value) []int {
	return value.Map(order.Match(value.Strings(slices.Clone(vec.Strings(s.c, v))), value.Strs(s.levels()...)), func(at int32) int { return int(max(at, 0)) - 1 })
}

// position returns data as new numbers along an axis. Those outside the limits are missing.
func (s *scale) position(v value.Value) []float64 {
	if isDiscrete(v) {
		return value.Map(s.indices(v), func(at int) float64 {
			if at < 0 {
				return value.NAFloat
			}
			return float64(at + 1)
		})
	}
	x := slices.Clone(vec.Floats(s.c, v))
	if s.has("limits") && !s.isDiscrete {
		lo, hi := s.limits()
		if s.has("oob") {
			return slices.Clone(vec.Floats(s.c, s.c.Invoke(s.function("oob"), value.Floats(x), value.Nums(lo, hi))))
		}
		for i, slack := 0, 1e-10*(hi-lo); i < len(x); i++ {
			if value.IsFinite(x[i]) && (x[i] < lo-slack || x[i] > hi+slack) {
				x[i] = value.NAFloat
			}
		}
	}
	return x
}

// extent returns the range that an axis shows, within any limits of the coordinate system.
func (s *scale) extent(zoom value.Value, expands bool) (lo, hi float64) {
	e := s.floats("expand") // below: a multiple and a constant; then the same above
	switch {
	case !expands:
		e = []float64{0, 0}
	case len(e) < 2 && s.isDiscrete:
		e = []float64{0, 0.6}
	case len(e) < 2:
		e = []float64{0.05, 0}
	}
	if lo, hi = s.limits(); s.isDiscrete && len(s.levels()) > 0 {
		lo, hi = 1, float64(len(s.levels()))
	}
	if lo, hi = s.narrowed(lo, hi, zoom); !(lo <= hi) {
		return 0, 1
	}
	span := hi - lo
	if span == 0 {
		span = 1
	}
	lo, hi = lo-e[0]*span-e[1], hi+e[2%len(e)]*span+e[3%len(e)]
	if s.isDiscrete && zoom.IsNull() {
		lo, hi = min(lo, s.lo), max(hi, s.hi)
	}
	if lo == hi {
		return lo - 0.5, hi + 0.5
	}
	return lo, hi
}

// tick is a labelled value of a scale: a number, or a category's place from 1.
type tick struct {
	at    float64
	label value.Value
}

// breaks returns the ticks from lo to hi, and the unlabelled ones between them.
func (s *scale) breaks(lo, hi float64) (major []tick, minor []float64) {
	if s.isOff("breaks") {
		return nil, nil
	}
	at, values, labels := s.candidates(lo, hi)
	for i, label := range s.labelled(values, labels) {
		if slack := 1e-10 * (hi - lo); at[i] >= lo-slack && at[i] <= hi+slack {
			major = append(major, tick{at[i], label})
		}
	}
	if s.isDiscrete || s.isOff("minor_breaks") || len(major) < 2 {
		return major, nil
	} else if s.get("minor_breaks").IsNumber() {
		return major, value.Map(s.floats("minor_breaks"), s.forward)
	}
	for i := 1; i < len(major); i++ {
		minor = append(minor, (major[i-1].at+major[i].at)/2)
	}
	return major, append(minor, 2*major[0].at-minor[0], 2*major[len(major)-1].at-minor[len(minor)-1])
}

// candidates returns where the breaks are, the data values that they stand for, and default labels.
func (s *scale) candidates(lo, hi float64) (at []float64, values, labels value.Value) {
	values = s.get("breaks")
	if s.isDiscrete {
		if isCallable(values) {
			values = s.c.Invoke(s.function("breaks"), value.Strs(s.levels()...))
		} else if values.IsNull() {
			values = value.Strs(s.levels()...)
		}
		return s.position(value.Strs(vec.Strings(s.c, values.Share())...)), values, values
	}
	from, to := min(s.inverse(lo), s.inverse(hi)), max(s.inverse(lo), s.inverse(hi))
	layout := ""
	if isCallable(values) {
		values = s.c.Invoke(s.function("breaks"), frame.LikeColumn(value.Nums(from, to), s.timeModel))
	}
	if !s.timeModel.IsNull() {
		at, layout = s.times(from, to)
	} else if name := s.transformName("transform"); strings.HasPrefix(name, "log") && name != "logit" && name != "log1p" && from > 0 && value.IsFinite(to) {
		at = ticks.Decades(from, to, s.count("n.breaks", 5))
	} else {
		at = slices.DeleteFunc(ticks.Extended(from, to, min(s.count("n.breaks", 5), 100)), func(x float64) bool { return x < from-1e-10*(to-from) || x > to+1e-10*(to-from) })
	}
	if !values.IsNull() {
		at = canvas.Numbers(s.c, values)
	}
	if labels = canvas.PlainPen(s.c).NumberLabels(at); layout != "" {
		labels = canvas.FormatTimes(s.c, s.timeModel, at, s.str("date_labels", layout))
	}
	if values.Names() != nil {
		labels = value.Strs(values.Names()...)
	}
	return value.Map(at, s.forward), frame.LikeColumn(value.Nums(at...), s.timeModel), labels
}

// times returns round dates, as far apart as date_breaks says if it is given.
func (s *scale) times(from, to float64) (at []float64, layout string) {
	if !s.has("date_breaks") {
		return canvas.TimeTicks(s.timeModel, from, to)
	}
	period, ok := ticks.ParsePeriod(s.str("date_breaks", ""))
	if !ok {
		panic(value.Errorf("invalid specification of 'date_breaks'"))
	}
	unit := canvas.SecondsPerUnit(s.timeModel)
	return value.Map(period.Between(from*unit, to*unit), func(t float64) float64 { return t / unit }), "%Y-%m-%d"
}

// labelled returns a label for each break.
func (s *scale) labelled(values, defaults value.Value) []value.Value {
	labels, given := slices.Clone(plotmath.Elements(s.c, defaults)), s.get("labels")
	if isCallable(given) {
		given = s.c.Invoke(s.function("labels"), values).WithoutAttrs("names")
	}
	switch own := plotmath.Elements(s.c, given); {
	case s.isOff("labels"):
		clear(labels)
	case given.Names() != nil && s.isDiscrete:
		for i, at := range vec.MatchNames(vec.Strings(s.c, values), given.Names()) {
			if at >= 0 {
				labels[i] = own[at]
			}
		}
	case !given.IsNull() && len(own) != len(labels) && !s.isDiscrete && s.has("breaks"):
		panic(value.Errorf("`breaks` and `labels` have different lengths."))
	default:
		copy(labels, own)
	}
	for i, label := range labels {
		if label.Kind() == value.Character && label.Len() == 1 && label.IsNAAt(0) {
			labels[i] = value.Str("NA")
		}
	}
	return labels
}
