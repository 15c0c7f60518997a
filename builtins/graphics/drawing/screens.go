package drawing

import (
	"maps"
	"slices"

	"mlr/builtins/graphics/canvas"
	"mlr/builtins/internal/scene"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var splitting = []rt.Builtin{
	{
		Name: "split.screen", Formals: "figs, screen, erase = TRUE",
		Help: "Divides the page, or one of its screens, into numbered screens.", Example: "split.screen(c(1, 2)); screen(2); plot(1:3)",
		Fn: splitScreen,
	},
	{
		Name: "screen", Formals: "n = cur.screen, new = TRUE",
		Help: "Chooses the screen to draw in, or tells which it is.", Example: "split.screen(c(1, 2)); screen(2)",
		Fn: func(c *rt.Call) value.Value {
			s := rt.State[screens](c.Interp)
			if len(s.regions) == 0 {
				return value.False
			} else if c.Has("n") {
				s.choose(c, c.Int("n"))
				return c.Invisible(value.Int(s.current))
			}
			return value.Int(s.current)
		},
	},
	{
		Name: "close.screen", Formals: "n, all.screens = FALSE",
		Help: "Forgets some screens, or all, and lists those that are left.", Example: "split.screen(c(1, 2)); close.screen(all.screens = TRUE)",
		Fn: func(c *rt.Call) value.Value {
			s := rt.State[screens](c.Interp)
			for _, n := range c.Opt("n").Floats() {
				delete(s.regions, int(n))
			}
			if c.Bool("all.screens") || len(s.regions) == 0 {
				*s = screens{}
				c.DoWith("par", value.Named("mfrow", value.Nums(1, 1)).With("new", value.False))
				return c.Invisible(value.False)
			}
			return value.FromInts(slices.Sorted(maps.Keys(s.regions)), 0)
		},
	},
}

// screens is the session state of split.screen.
type screens struct {
	regions       map[int]scene.Rect // as fractions of the page
	current, last int
}

func (s *screens) region(n int) scene.Rect {
	r, found := s.regions[n]
	if !found {
		panic(value.Errorf("invalid screen number"))
	}
	return r
}

func (s *screens) choose(c *rt.Call, n int) {
	r := s.region(n)
	s.current = n
	c.DoWith("par", value.Named("fig", value.Nums(r.Left, r.Right, r.Bottom, r.Top)).With("new", value.True))
}

func splitScreen(c *rt.Call) value.Value {
	s, whole := rt.State[screens](c.Interp), scene.Rect{Right: 1, Top: 1}
	if len(s.regions) == 0 {
		s.regions = map[int]scene.Rect{}
		c.Do("plot.new")
	} else if c.Has("screen") {
		whole = s.region(c.Int("screen"))
	} else {
		whole = s.region(s.current)
	}
	first := s.last + 1
	for _, part := range partsOf(c.Arg("figs"), whole) {
		s.last++
		s.regions[s.last] = part
	}
	s.choose(c, first)
	return value.FromInts(vec.Positions(s.last-first+1), first)
}

// partsOf divides an area into rows and columns, or by a matrix with the four edges of a part in each row.
func partsOf(figs value.Value, area scene.Rect) []scene.Rect {
	x := figs.Floats()
	if figs.IsMatrix() && figs.Dim()[1] == 4 {
		n := figs.Dim()[0]
		return value.Map(vec.Positions(n), func(i int) scene.Rect {
			return scene.BoundsOf([]scene.Point{area.At(x[i], x[2*n+i]), area.At(x[n+i], x[3*n+i])})
		})
	} else if len(x) != 2 || !(min(x[0], x[1]) >= 1 && x[0]*x[1] <= 10000) {
		panic(value.Errorf("'figs' must be a vector or a matrix with 4 columns"))
	}
	grid := canvas.Grid(int(x[0]), int(x[1]), true)
	return value.Map(vec.Positions(len(grid.Cells)), func(i int) scene.Rect { return grid.Region(i+1, area) })
}
