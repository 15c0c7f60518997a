package text

import (
	"mlr/builtins/internal/frame"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

var capturing = []rt.Builtin{{
	Name: "strcapture", Formals: "pattern, x, proto, perl = FALSE, useBytes = FALSE", Unsupported: "useBytes",
	Help:    "Makes a data frame of the groups of a pattern, with the names and types of proto.",
	Example: `strcapture("([0-9]+)-(.*)", "12-ab", data.frame(n = 0L, s = ""))`,
	Fn: func(c *rt.Call) value.Value {
		x, proto := value.Strs(c.Strings("x")...).Share(), c.Do("as.list", c.Arg("proto")).Items()
		rows := c.Do("regmatches", x, c.DoWith("regexec", value.Of(c.Arg("pattern"), x).With("perl", c.Arg("perl")))).Elems()
		var columns value.Items
		for j, model := range proto.Values {
			texts := value.Map(rows, func(row value.Value) string {
				if row.Len() == 0 {
					return value.NAString
				} else if row.Len() != proto.Len()+1 {
					panic(value.Errorf("The number of captures in 'pattern' != 'length(proto)'"))
				}
				return row.Strings()[j+1]
			})
			columns.Add(proto.Name(j), c.Do("as", value.Strings(texts), value.Str(model.Class()[0])))
		}
		return frame.New(columns)
	},
}}
