package drawing

import (
	"image"

	"mlr/builtins/graphics/canvas"
	"mlr/builtins/graphics/colours"
	"mlr/builtins/internal/scene"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Rasters is this part of R's grDevices package.
var Rasters = rt.Module{Package: "grDevices", Builtins: [][]rt.Builtin{{
	{
		Name: "as.raster", Formals: "x, max = 1, ...", Help: "Turns grey levels, or an array of red, green and blue, into a matrix of colours.",
		Example: "as.raster(matrix(0:3 / 3, 2))",
		Fn:      func(c *rt.Call) value.Value { return asRaster(c, c.Arg("x"), c.Arg("max")) },
	},
	{
		Name: "print.raster", Formals: "x, ...", Flags: rt.Method | rt.Invisible, Help: "Prints a matrix of colours.",
		Fn: func(c *rt.Call) value.Value {
			c.Do("print", c.Arg("x").WithoutAttrs("class"))
			return c.Arg("x")
		},
	},
}}}

var pictures = []rt.Builtin{
	{
		Name: "rasterImage", Formals: "image, xleft, ybottom, xright, ytop, angle = 0, interpolate = TRUE, ...", Flags: rt.Invisible, Unsupported: "angle",
		Help: "Adds a matrix of colours to the current plot.", Example: "plot(0:1, 0:1); rasterImage(matrix(0:3 / 3, 2), 0, 0, 1, 1)",
		Fn: canvas.Draws(func(p canvas.Pen) {
			c, cv := p.C, p.Canvas()
			corners := cv.Points([]float64{c.Float("xleft"), c.Float("xright")}, []float64{c.Float("ybottom"), c.Float("ytop")})
			drawRaster(p, asRaster(c, c.Arg("image"), value.Float(1)), corners)
		}),
	},
	{
		Name: "plot.raster", Formals: "x, y, ...", Flags: rt.Method | rt.Invisible, Help: "Draws a matrix of colours.",
		Fn: canvas.Draws(func(p canvas.Pen) {
			raster := asRaster(p.C, p.Arg("x"), value.Float(1))
			x, y := []float64{0, float64(raster.Dim()[1])}, []float64{0, float64(raster.Dim()[0])}
			p.OrNum("xlim", x...).OrNum("ylim", y...).OrNum("asp", 1).Open()
			drawRaster(p, raster, p.Canvas().Points(x, y))
		}),
	},
}

func asRaster(c *rt.Call, x, most value.Value) value.Value {
	dim := append(x.Dim(), x.Len(), 1)
	switch size := dim[0] * dim[1]; {
	case x.Kind() == value.Character:
	case len(x.Dim()) == 3 && (dim[2] == 3 || dim[2] == 4):
		planes := value.Map(vec.Positions(dim[2]), func(k int) value.Value { return x.Slice(k*size, (k+1)*size) })
		x = c.DoWith("rgb", value.Of(planes...).With("maxColorValue", most))
	default:
		x = c.Do("gray", c.Do("/", x, most))
	}
	return vec.SetAttr(c, x.Bare(), "dim", value.FromInts(dim[:2], 0)).WithClass("raster")
}

func drawRaster(p canvas.Pen, raster value.Value, corners []scene.Point) {
	rows := raster.Dim()[0]
	pixels := image.NewNRGBA(image.Rect(0, 0, raster.Dim()[1], rows))
	for k, colour := range colours.Of(p.C, raster.Bare()) {
		pixels.SetNRGBA(k/rows, k%rows, colour)
	}
	if page := p.Page(); raster.Len() > 0 && corners[0].IsFinite() && corners[1].IsFinite() {
		page.Add(&scene.Raster{Rect: scene.BoundsOf(corners), Image: pixels})
	}
}
