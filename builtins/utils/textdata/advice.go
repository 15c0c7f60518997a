package textdata

import (
	"fmt"

	"mlr/builtins/internal/delimited"
	"mlr/runtime/format"
	"mlr/runtime/value"
)

// advise notes a column whose type is probably not what the user expects.
func (r *tableReader) advise(column *delimited.Column, name string, result value.Value) {
	if !column.IsText && !column.HasFraction && column.ZeroPadded != "" {
		r.notes = append(r.notes, "column "+name+" loses the leading zeros of codes such as "+column.ZeroPadded+
			"; colClasses = c("+format.Name(name)+` = "character") keeps them`)
	}
	if result.Kind() == value.Character || result.IsFactor() {
		r.notes = append(r.notes, column.WhyText(name, r.table.Dec, delimited.Remedies{
			Decimal: "dec = %s", Missing: "na.strings = %s",
			Symbols: fmt.Sprintf(`type.convert(gsub("[^0-9%c-]", "", x), dec = "%[1]c", as.is = TRUE)`, r.table.Dec),
		})...)
	}
}
