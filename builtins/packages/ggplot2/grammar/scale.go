package grammar

import (
	"math"
	"slices"

	"mlr/builtins/graphics/canvas"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/order"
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
