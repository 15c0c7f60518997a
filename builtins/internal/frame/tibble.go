package frame

import (
	"strings"

	rt "mlr/runtime"
	"mlr/runtime/value"
)

// Tibble returns the columns that a reader found as a tibble, with their names mended as the
// argument .name_repair of tibble says.
func Tibble(c *rt.Call, columns value.Items, repair value.Value) value.Value {
	if repair.Kind() == value.Character && repair.Len() == 1 {
		repair = value.Str(strings.TrimSuffix(repair.Strings()[0], "_quiet"))
	}
	return c.DoWith("tibble::as_tibble", value.Of(columns.List()).With(".name_repair", repair))
}
