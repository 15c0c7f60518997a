package rdata

import (
	"mlr/builtins/internal/calendar"
	"mlr/runtime/value"
)

// upgraded returns a value that an earlier mlr saved in the form that it has now. A period held its
// count of seconds where it now holds its whole length.
func upgraded(v value.Value) value.Value {
	if v.Kind() != value.Double || !v.Inherits("lubridate_span") || !v.Inherits("Period") || !v.Attr("second").IsNull() {
		return v
	}
	v = v.WithAttr("second", value.Nums(v.Floats()...))
	counts := make([][6]float64, v.Len())
	for at, unit := range calendar.PeriodUnits {
		column := v.Attr(unit)
		if !column.IsNumber() || column.Len() != len(counts) {
			return v
		}
		for i, count := range column.Floats() {
			counts[i][at] = count
		}
	}
	return value.Floats(value.Map(counts, calendar.PeriodLength)).WithAttrsOf(v)
}
