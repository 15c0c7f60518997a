package grammar

import (
	"slices"
	"strings"

	"mlr/builtins/graphics/canvas"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/plotmath"
	"mlr/builtins/internal/ticks"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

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
