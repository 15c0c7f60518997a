package charts

import (
	"cmp"
	"math"
	"slices"

	"mlr/builtins/graphics/canvas"
	"mlr/builtins/internal/order"
	"mlr/builtins/internal/scene"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var geometry = []rt.Builtin{
	{
		Name: "contourLines", Formals: gridFormals + "nlevels = 10, levels = pretty(range(z, na.rm = TRUE), nlevels)",
		Help: "Returns the level curves of a matrix of heights.", Example: "length(contourLines(outer(1:9, 1:9)))",
		Fn: func(c *rt.Call) value.Value {
			p := canvas.NewPen(c)
			g, lines := readSurface(p), value.Items{}
			for _, level := range contourLevels(p, g, 10) {
				for _, line := range g.Lines(level) {
					lines.Add("", value.Named("level", value.Float(level)).Join(coordinateLists(line)).List())
				}
			}
			return lines.List()
		},
	},
	{
		Name: "trans3d", Formals: "x, y, z, pmat",
		Help: "Returns where points in space fall on a plot made by persp.", Example: "points(trans3d(0.5, 0.5, 40, persp(outer(1:9, 1:9))))",
		Fn: func(c *rt.Call) value.Value {
			var t transform
			if c.Arg("pmat").Len() != 16 {
				panic(rt.Invalid("pmat"))
			}
			for i, cell := range c.Floats("pmat") {
				t[i%4][i/4] = cell
			}
			x, y, z := canvas.Cycle[float64](c.Floats("x")), canvas.Cycle[float64](c.Floats("y")), canvas.Cycle[float64](c.Floats("z"))
			seen := make([]scene.Point, canvas.CommonLength(len(x), len(y), len(z)))
			for i := range seen {
				seen[i], _ = t.project(point3{x.At(i), y.At(i), z.At(i)})
			}
			return coordinateLists(seen).List()
		},
	},
	{
		Name: "extendrange", Formals: "x, r = range(x, na.rm = TRUE), f = 0.05",
		Help: "Returns a range widened by a fraction at each end.", Example: "extendrange(c(0, 10))",
		Fn: func(c *rt.Call) value.Value {
			r, f := c.Floats("r"), canvas.Cycle[float64](c.Floats("f"))
			if len(r) != 2 {
				panic(value.Errorf("'r' must be a \"range\", hence of length 2"))
			}
			return value.Nums(r[0]-f.At(0)*(r[1]-r[0]), r[1]+f.At(1)*(r[1]-r[0]))
		},
	},
	{
		Name: "xy.coords", First: "y", Formals: "x, y = NULL, xlab = NULL, ylab = NULL, log = NULL, recycle = FALSE, setLab = TRUE", Unsupported: "log recycle",
		Help: "Returns the coordinates that plot would take from its arguments.", Example: "xy.coords(1:3, 4:6)$y",
		Fn: func(c *rt.Call) value.Value {
			data, xLabel, yLabel := canvas.CallCoordinates(c), c.Arg("xlab"), c.Arg("ylab")
			if c.Arg("y").IsNull() && data.XLabel == "Index" {
				xLabel = value.Str(data.XLabel)
			} else if c.Arg("y").IsNull() {
				xLabel, yLabel = value.Str(data.XLabel), value.Str(data.YLabel)
			}
			return value.Named("x", value.Nums(data.X...)).With("y", value.Nums(data.Y...)).With("xlab", xLabel).With("ylab", yLabel).List()
		},
	},
	{
		Name: "n2mfrow", Formals: "nr.plots", Help: "Suggests the rows and columns of a page with so many plots.", Example: "n2mfrow(5)",
		Fn: func(c *rt.Call) value.Value {
			n := float64(c.Count("nr.plots"))
			if n <= 3 {
				return value.FromInts([]int{int(n), 1}, 0)
			} else if n <= 12 {
				columns := 2 + min(1, math.Floor(n/7))
				return value.FromInts([]int{int(math.Ceil(n / columns)), int(columns)}, 0)
			}
			return value.FromInts([]int{int(math.Ceil(math.Sqrt(n))), int(math.Ceil(n / math.Ceil(math.Sqrt(n))))}, 0)
		},
	},
	{
		Name: "chull", First: "y", Formals: "x, y = NULL", Help: "Returns which points lie on the convex hull, clockwise.", Example: "chull(cars)",
		Fn: func(c *rt.Call) value.Value { return value.FromInts(hull(canvas.CallCoordinates(c)), 1) },
	},
}

func coordinateLists(points []scene.Point) value.Items {
	return value.Named("x", value.Floats(value.Map(points, func(p scene.Point) float64 { return p.X }))).
		With("y", value.Floats(value.Map(points, func(p scene.Point) float64 { return p.Y })))
}

// hull is Andrew's (1979) monotone chain. The corners start just below due east.
func hull(data canvas.XY) (corners []int) {
	x, y := data.X, data.Y
	if kept, _ := canvas.Complete(x, y); len(kept) < len(x) {
		panic(value.Errorf("finite coordinates are needed"))
	} else if len(x) < 2 {
		return vec.Positions(len(x))
	}
	sorted := order.By(order.Key{Value: value.Floats(x), Decreasing: true}, order.Key{Value: value.Floats(y), Decreasing: true})
	for range 2 {
		var chain []int
		for _, k := range sorted {
			for ; len(chain) > 1; chain = chain[:len(chain)-1] {
				if i, j := chain[len(chain)-2], chain[len(chain)-1]; (x[j]-x[i])*(y[k]-y[i]) < (y[j]-y[i])*(x[k]-x[i]) {
					break
				}
			}
			chain = append(chain, k)
		}
		corners = append(corners, chain[:len(chain)-1]...)
		slices.Reverse(sorted)
	}
	var middle scene.Point
	for _, k := range corners {
		middle = middle.Add(scene.Point{X: x[k], Y: y[k]}.Scale(1 / float64(len(corners))))
	}
	angle := func(k int) float64 { return math.Atan2(y[k]-middle.Y, middle.X-x[k]) }
	slices.SortFunc(corners, func(i, j int) int { return cmp.Compare(angle(i), angle(j)) })
	return corners
}
