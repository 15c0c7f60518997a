package calendar

import (
	"slices"

	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// OnOneScale converts vectors as the tidyverse does before it combines or compares them. Times take
// the zone of the first, dates among them become midnights there, and intervals in different units become seconds.
func OnOneScale(c *rt.Call, parts []value.Value) []value.Value {
	first := func(class string) value.Value {
		if i := slices.IndexFunc(parts, func(part value.Value) bool { return part.Inherits(class) }); i >= 0 {
			return parts[i]
		}
		return value.Null
	}
	if !slices.ContainsFunc(parts, value.Value.IsObject) {
		return parts
	}
	times, units := first("POSIXt"), first("difftime").Attr("units")
	zone := append(slices.Clone(times.Attr("tzone").Strings()), "")[0]
	unitsDiffer := slices.ContainsFunc(parts, func(part value.Value) bool {
		return part.Inherits("difftime") && !vec.Identical(part.Attr("units"), units)
	})
	return value.Map(parts, func(part value.Value) value.Value {
		switch {
		case part.Inherits("Date") && !times.IsNull():
			return c.DoWith("as.POSIXct", value.Of(c.Do("format", part)).With("tz", value.Str(zone))).Share()
		case part.Inherits("POSIXlt"):
			return AsVector(c, part).Share()
		case part.Inherits("POSIXct") && !vec.Identical(part.Attr("tzone"), times.Attr("tzone")) && zone != "":
			return part.Share().WithAttr("tzone", value.Str(zone)).Share()
		case unitsDiffer && slices.Equal(part.Class(), []string{"difftime"}):
			return c.Do("units<-", part.Share(), value.Str("secs")).Share()
		}
		return part
	})
}
