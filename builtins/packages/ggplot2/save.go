package ggplot2

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"mlr/builtins/graphics/colours"
	"mlr/builtins/graphics/devices"
	"mlr/builtins/internal/scene"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

func ggsave(c *rt.Call) value.Value {
	plot, name := chosenPlot(c), c.Str("filename")
	if !c.Arg("path").IsNull() {
		name = filepath.Join(c.Str("path"), name)
	}
	f := devices.File{Name: name, Format: strings.ToLower(strings.TrimPrefix(filepath.Ext(name), ".")), Quality: 75, PointSize: 12, Background: colours.First(c, c.Arg("bg"))}
	if c.Arg("device").Kind() == value.Character {
		f.Format = c.Str("device")
	}
	f.Format = cmp.Or(map[string]string{"jpg": "jpeg", "tif": "tiff", "eps": "postscript", "ps": "postscript"}[f.Format], f.Format)
	if !slices.Contains([]string{"pdf", "postscript", "png", "jpeg", "svg", "tiff", "bmp"}, f.Format) {
		panic(value.Errorf("Can't save to %s.", name).WithHint("mlr writes .pdf, .eps, .png, .jpg, .tiff, .bmp and .svg files"))
	}
	if c.Arg("dpi").Kind() == value.Character {
		f.Resolution = map[string]float64{"screen": 72, "print": 300, "retina": 320}[c.Choice("dpi", "screen", "print", "retina")]
	} else {
		f.Resolution = c.Float("dpi")
	}
	side := func(name string) float64 {
		points := c.Float(name) * devices.PointsPer(c.Choice("units"), f.Resolution)
		if !value.IsFinite(points) {
			points = 7 * scene.Inch
		} else if points >= 50*scene.Inch && c.Bool("limitsize") {
			panic(value.Errorf("Dimensions exceed 50 inches (`height` and `width` are specified in inches not pixels).").WithHint(`give units = "px", or limitsize = FALSE`))
		}
		return points * c.Float("scale")
	}
	if f.Width, f.Height = side("width"), side("height"); c.Bool("create.dir") {
		c.DoWith("dir.create", value.Of(value.Str(filepath.Dir(name))).With("showWarnings", value.False).With("recursive", value.True))
	}
	devices.Write(c.Interp, f, func(page *scene.Page) {
		draw(c, plot, func() (*scene.Page, scene.Rect) { return page, page.Bounds() })
	})
	return value.Str(name)
}
