package devices

import (
	"math"
	"slices"

	"mlr/builtins/graphics/colours"
	"mlr/builtins/internal/scene"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

// Module is this part of R's grDevices package.
var Module = rt.Module{Package: "grDevices", Builtins: [][]rt.Builtin{opening, choosing, recording}}

var opening = []rt.Builtin{
	{
		Name: "pdf", Flags: rt.Invisible,
		Formals: `file = "Rplots.pdf", width = 7, height = 7, onefile = TRUE, family, title, fonts, version, paper, encoding, bg = "transparent", fg, ` +
			"pointsize = 12, pagecentre, colormodel, useDingbats, useKerning, fillOddEven, compress",
		Help:    "Sends plots to a PDF file until dev.off is called.",
		Example: `pdf(tempfile(fileext = ".pdf")); plot(1:3); dev.off()`,
		Fn:      func(c *rt.Call) value.Value { return open(c, "pdf", "file") },
	},
	{
		Name: "cairo_pdf", Flags: rt.Invisible,
		Formals: `filename = "Rplots.pdf", width = 7, height = 7, pointsize = 12, onefile = TRUE, family = "sans", bg = "white", ...`,
		Help:    "Sends plots to a PDF file, as pdf does.",
		Example: `cairo_pdf(tempfile(fileext = ".pdf")); plot(1:3); dev.off()`,
		Fn:      func(c *rt.Call) value.Value { return open(c, "pdf", "filename") },
	},
	{
		Name: "postscript", Flags: rt.Invisible,
		Formals: `file = "Rplots.ps", onefile = TRUE, family, title, fonts, encoding, bg = "transparent", fg, width = 7, height = 7, horizontal, pointsize = 12, ` +
			"paper, pagecentre, print.it = FALSE, command, colormodel, useKerning, fillOddEven",
		Help: "Sends plots to a PostScript file until dev.off is called.", Unsupported: "print.it command",
		Example: `postscript(tempfile(fileext = ".eps")); plot(1:3); dev.off()`,
		Fn:      func(c *rt.Call) value.Value { return open(c, "postscript", "file") },
	},
	{
		Name: "setEPS", Flags: rt.Invisible, Help: "Does nothing, since a PostScript file of one page is always encapsulated.", Example: "setEPS()",
		Fn: func(*rt.Call) value.Value { return value.Null },
	},
	{
		Name: "svg", Flags: rt.Invisible,
		Formals: `filename = "Rplot%03d.svg", width = 7, height = 7, pointsize = 12, onefile = FALSE, family = "sans", bg = "white", ...`,
		Help:    "Sends plots to SVG files until dev.off is called.", Unsupported: "onefile",
		Example: `svg(tempfile(fileext = ".svg")); plot(1:3); dev.off()`,
		Fn:      func(c *rt.Call) value.Value { return open(c, "svg", "filename") },
	},
	{
		Name: "png", Flags: rt.Invisible,
		Formals: `filename = "Rplot%03d.png", width = 480, height = 480, units = "px", pointsize = 12, bg = "white", res = NA, ...`,
		Help:    "Sends plots to PNG files until dev.off is called.",
		Example: `png(tempfile(fileext = ".png")); plot(1:3); dev.off()`,
		Fn:      func(c *rt.Call) value.Value { return open(c, "png", "filename") },
	},
	{
		Name: "jpeg", Flags: rt.Invisible,
		Formals: `filename = "Rplot%03d.jpeg", width = 480, height = 480, units = "px", pointsize = 12, quality = 75, bg = "white", res = NA, ...`,
		Help:    "Sends plots to JPEG files until dev.off is called.",
		Example: `jpeg(tempfile(fileext = ".jpg")); plot(1:3); dev.off()`,
		Fn:      func(c *rt.Call) value.Value { return open(c, "jpeg", "filename") },
	},
	{
		Name: "tiff", Aliases: "bmp", Flags: rt.Invisible,
		Formals: `filename, width = 480, height = 480, units = "px", pointsize = 12, ..., bg = "white", res = NA`,
		Help:    "Sends plots to uncompressed TIFF or BMP files until dev.off is called.",
		Example: `tiff(tempfile(fileext = ".tiff")); plot(1:3); dev.off()`,
		Fn:      func(c *rt.Call) value.Value { return open(c, c.Name(), "filename") },
	},
	{
		Name: "dev.new", Aliases: "x11 X11 windows win.graph quartz", Formals: "...", Flags: rt.Invisible,
		Help:    "Opens another default device, whose pages join the others. No window appears.",
		Example: "dev.new(); plot(1:3)",
		Fn:      openScreen,
	},
	{
		Name: "pdf.options", Formals: "..., reset = FALSE", Flags: rt.Invisible,
		Help: "Sets the default width, height and pointsize of later calls of pdf, and returns the old settings.", Example: "pdf.options(width = 5)",
		Fn: func(c *rt.Call) value.Value {
			chosen := &rt.State[pdfDefaults](c.Interp).Items
			old := chosen.List()
			if c.Bool("reset") {
				*chosen = value.Items{}
			}
			*chosen = chosen.Without(c.Dots().Names...).Join(c.Dots().List().Share().Items())
			return old
		},
	},
}

var choosing = []rt.Builtin{
	{
		Name: "dev.off", Formals: "which = dev.cur()",
		Help:    "Closes a graphics device and writes its file.",
		Example: "pdf(NULL); dev.off()",
		Fn: func(c *rt.Call) value.Value {
			s, which := sessionOf(c.Interp), c.Int("which")
			if which == 1 {
				panic(value.Errorf("cannot shut down device 1 (the null device)").WithHint("no device is open"))
			}
			if d := s.from(which); d != nil && d.number == which {
				s.close(d)
			}
			return identity(s.current)
		},
	},
	{
		Name: "graphics.off", Flags: rt.Invisible, Help: "Closes every graphics device.", Example: "graphics.off()",
		Fn: func(c *rt.Call) value.Value {
			for s := sessionOf(c.Interp); s.current != nil; {
				s.close(s.current)
			}
			return value.Null
		},
	},
	{
		Name: "dev.cur", Help: "Returns the number of the current graphics device.", Example: "dev.cur()",
		Fn: func(c *rt.Call) value.Value { return identity(sessionOf(c.Interp).current) },
	},
	{
		Name: "dev.list", Help: "Returns the numbers of the open graphics devices.", Example: "dev.list()",
		Fn: func(c *rt.Call) value.Value {
			return c.Do("c", value.Map(sessionOf(c.Interp).open, identity)...)
		},
	},
	{
		Name: "dev.next", Formals: "which = dev.cur()", Help: "Returns the number of the next open device.", Example: "dev.next()",
		Fn: func(c *rt.Call) value.Value { return identity(sessionOf(c.Interp).from(c.Int("which") + 1)) },
	},
	{
		Name: "dev.prev", Formals: "which = dev.cur()", Help: "Returns the number of the previous open device.", Example: "dev.prev()",
		Fn: func(c *rt.Call) value.Value {
			s := sessionOf(c.Interp)
			if n := len(s.open); n > 0 {
				return identity(s.open[(slices.Index(s.open, s.from(c.Int("which")))+n-1)%n])
			}
			return identity(nil)
		},
	},
	{
		Name: "dev.set", Formals: "which = dev.next()", Help: "Makes another open device the current one.", Example: "pdf(NULL); dev.set(2)",
		Fn: func(c *rt.Call) value.Value {
			s := sessionOf(c.Interp)
			s.current = s.from(c.Int("which"))
			return identity(Current(c.Interp))
		},
	},
	{
		Name: "dev.size", Formals: `units = c("in", "cm", "px")`, Help: "Returns the width and height of the current device.", Example: "dev.size()",
		Fn: func(c *rt.Call) value.Value {
			d, unit := Current(c.Interp), PointsPer(c.Choice("units"), scene.Inch)
			return value.Nums(d.Width/unit, d.Height/unit)
		},
	},
	{
		Name: "dev.copy", Formals: "device, ..., which = dev.next()", Unsupported: "which",
		Help:    "Opens a device and copies the current plot to it.",
		Example: `plot(1:3); dev.copy(png, tempfile(fileext = ".png")); dev.off()`,
		Fn:      func(c *rt.Call) value.Value { return identity(copyPage(c, c.Function("device"))) },
	},
	{
		Name: "dev.print", Aliases: "dev.copy2pdf", Formals: "device = pdf, ...",
		Help:    "Copies the current plot to a file.",
		Example: `plot(1:3); dev.print(pdf, tempfile(fileext = ".pdf"))`,
		Fn: func(c *rt.Call) value.Value {
			s := sessionOf(c.Interp)
			source := s.current
			s.close(copyPage(c, c.Function("device")))
			s.current = source
			return identity(source)
		},
	},
	{
		Name: "dev.interactive", Formals: "orNone = FALSE", Help: "Returns FALSE, since no device is a window.", Example: "dev.interactive()",
		Fn: func(*rt.Call) value.Value { return value.False },
	},
	{
		Name: "devAskNewPage", Formals: "ask = NULL", Flags: rt.Invisible,
		Help: "Returns FALSE, since every page is kept and none needs a pause.", Example: "devAskNewPage(FALSE)",
		Fn: func(*rt.Call) value.Value { return value.False },
	},
	{
		Name: "dev.hold", Aliases: "dev.flush", Formals: "level = 1L",
		Help: "Returns 0, since a file device has no display to hold back.", Example: "dev.hold()",
		Fn: func(*rt.Call) value.Value { return value.Int(0) },
	},
}

// identity returns a device's number, named for its kind.
func identity(d *Device) value.Value {
	if d == nil {
		return value.Int(1).WithNames([]string{"null device"})
	}
	return value.Int(d.number).WithNames([]string{d.name})
}

// PointsPer returns the length of a unit: "in", "cm", "mm" or "px".
func PointsPer(unit string, resolution float64) float64 {
	return scene.Inch / map[string]float64{"in": 1, "cm": 2.54, "mm": 25.4, "px": resolution}[unit]
}

// pdfDefaults is the session state that holds what pdf.options was given.
type pdfDefaults struct{ value.Items }

func open(c *rt.Call, format, fileFormal string) value.Value {
	size := func(name string) float64 {
		if chosen, _ := rt.State[pdfDefaults](c.Interp).Get(name); c.Name() == "pdf" && !c.Has(name) && chosen.IsNumber() && chosen.Len() == 1 {
			return chosen.FloatAt(0)
		}
		return c.Float(name)
	}
	f := File{Format: format, Resolution: scene.Inch, PointSize: size("pointsize"), Background: colours.First(c, c.Arg("bg"))}
	if (format == "tiff" || format == "bmp") && !c.Has(fileFormal) {
		f.Name = "Rplot%03d." + format
	} else if !c.Arg(fileFormal).IsNull() {
		f.Name = c.Str(fileFormal)
	}
	unit := float64(scene.Inch)
	if f.isBitmap() {
		if !math.IsNaN(c.Float("res")) {
			f.Resolution = c.Float("res")
		}
		unit = PointsPer(c.Choice("units", "in", "px", "cm", "mm"), f.Resolution)
	}
	if format == "jpeg" {
		f.Quality = c.Int("quality")
	}
	f.Width, f.Height, f.OneFile = size("width")*unit, size("height")*unit, (format == "pdf" || format == "postscript") && c.Bool("onefile")
	f.check(c.Interp)
	sessionOf(c.Interp).add(c.Interp, f.newDevice(c.Interp))
	return value.Null
}

func openScreen(c *rt.Call) value.Value {
	s := sessionOf(c.Interp)
	if len(s.open) > 50 && s.current.isScreen { // a loop that opens a window for each plot
		s.close(s.current)
	}
	d := s.screen.newDevice(c.Interp)
	inches := func(name string, points *float64) {
		if v, _ := c.Dots().Get(name); v.IsNumber() && v.Len() == 1 && v.FloatAt(0) >= 1 && v.FloatAt(0) <= 50 {
			*points = v.FloatAt(0) * scene.Inch
		}
	}
	inches("width", &d.Width)
	inches("height", &d.Height)
	s.add(c.Interp, d)
	return value.Null
}

// copyPage opens a device and puts the current page on it, scaled to fit.
func copyPage(c *rt.Call, opener value.Value) *Device {
	s := sessionOf(c.Interp)
	source := s.current
	if source == nil || source.page == nil {
		panic(value.Errorf("cannot copy from the null device"))
	}
	c.InvokeWith(opener, c.Dots())
	target := Current(c.Interp)
	if target != source {
		*target.NewPage(target.Background) = source.page.Fitted(target.Width, target.Height, target.Background)
	}
	return target
}
