package devices

import (
	"slices"

	"mlr/builtins/internal/scene"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

var recording = []rt.Builtin{
	{
		Name: "recordPlot", Help: "Returns the current page, to be drawn again later.", Example: "plot(1:3); saved <- recordPlot()",
		Fn: func(c *rt.Call) value.Value {
			d := sessionOf(c.Interp).current
			if d == nil {
				panic(value.Errorf("no current device to record from"))
			}
			page := scene.Page{Width: d.Width, Height: d.Height}
			if d.page != nil {
				page.Background, page.Items = d.page.Background, slices.Clone(d.page.Items)
			}
			return value.ListOf(value.Wrap(&page)).WithClass("recordedplot")
		},
	},
	{
		Name: "replayPlot", Formals: "x", Flags: rt.Invisible, Help: "Draws a recorded page again.", Example: "plot(1:3); replayPlot(recordPlot())",
		Fn: func(c *rt.Call) value.Value {
			replay(c)
			return value.Null
		},
	},
	{
		Name: "print.recordedplot", Formals: "x, ...", Flags: rt.Method | rt.Invisible, Help: "Draws a recorded page again.",
		Fn: func(c *rt.Call) value.Value {
			replay(c)
			return c.Arg("x")
		},
	},
	{
		Name: "dev.control", Formals: `displaylist = c("inhibit", "enable")`, Flags: rt.Invisible,
		Help: "Does nothing, since every device records its page.", Example: `dev.control("enable")`,
		Fn: func(*rt.Call) value.Value { return value.Null },
	},
}

func replay(c *rt.Call) {
	var page *scene.Page
	if x := c.Arg("x"); x.IsList() && x.Len() == 1 {
		page = value.Unwrap[scene.Page](x.Elems()[0])
	}
	if page == nil {
		panic(value.Errorf("argument is not of class \"recordedplot\""))
	}
	d := Current(c.Interp)
	*d.NewPage(d.Background) = page.Fitted(d.Width, d.Height, d.Background)
}
