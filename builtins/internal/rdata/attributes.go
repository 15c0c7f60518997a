package rdata

import (
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// withAttrs gives v the attributes from a file. Those that the runtime relies on are checked as
// they are for R code, so that a damaged file cannot make an impossible value.
func withAttrs(v value.Value, attrs value.Items) value.Value {
	if v.IsNull() || v.Kind() == value.Symbol {
		return v
	}
	for i, attr := range attrs.Values {
		switch name := attrs.Name(i); name {
		case "", "srcref", "srcfile", "wholeSrcref":
		case "names", "dim", "dimnames", "class", "tsp":
			v = vec.SetAttr(vec.Quiet{}, v, name, attr)
		default:
			v = v.WithAttr(name, attr)
		}
	}
	return upgraded(v)
}

func asText(numbers value.Value) value.Value {
	return vec.As(vec.Quiet{}, numbers.Bare(), value.Character)
}
