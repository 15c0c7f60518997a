package canvas

import (
	"slices"
	"strings"

	"mlr/builtins/graphics/colours"
	"mlr/builtins/internal/colour"
	"mlr/builtins/internal/scene"
	"mlr/builtins/internal/ticks"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// SettingNames lists the graphical parameters in the order in which par shows them.
const SettingNames = "xlog ylog adj ann ask bg bty cex cex.axis cex.lab cex.main cex.sub cin col col.axis col.lab col.main col.sub " +
	"cra crt csi cxy din err family fg fig fin font font.axis font.lab font.main font.sub lab las lend lheight ljoin lmitre lty lwd " +
	"mai mar mex mfcol mfg mfrow mgp mkh new oma omd omi page pch pin plt ps pty smo srt tck tcl usr xaxp xaxs xaxt xpd yaxp yaxs yaxt ylbias"

// IsReadOnly reports whether a setting cannot be changed.
func IsReadOnly(name string) bool {
	return slices.Contains([]string{"cin", "cra", "csi", "cxy", "din", "page"}, name)
}

// Get returns a graphical parameter, or NULL if there is none of that name.
func (cv *Canvas) Get(name string) value.Value {
	if v, ok := cv.settings[name]; ok {
		return v
	} else if v := initial(name); !v.IsNull() {
		return v
	}
	return cv.derived(name)
}

func initial(name string) value.Value {
	switch name {
	case "cex.axis", "cex.lab", "cex.sub", "lheight", "lwd", "smo":
		return value.Float(1)
	case "col", "col.axis", "col.lab", "col.main", "col.sub", "fg":
		return value.Str("black")
	case "font", "font.axis", "font.lab", "font.sub", "pch":
		return value.Int(1)
	case "ask", "new", "xpd":
		return value.False
	case "crt", "srt":
		return value.Float(0)
	case "err", "las":
		return value.Int(0)
	case "lend", "ljoin":
		return value.Str("round")
	case "xaxs", "yaxs":
		return value.Str("r")
	case "xaxt", "yaxt":
		return value.Str("s")
	case "adj":
		return value.Float(0.5)
	case "ann":
		return value.True
	case "bty":
		return value.Str("o")
	case "cex.main":
		return value.Float(1.2)
	case "family":
		return value.Str("")
	case "font.main":
		return value.Int(2)
	case "lab":
		return value.Ints([]int32{5, 5, 7})
	case "lmitre":
		return value.Float(10)
	case "lty":
		return value.Str("solid")
	case "mar":
		return value.Nums(5.1, 4.1, 4.1, 2.1)
	case "mgp":
		return value.Nums(3, 1, 0)
	case "mkh":
		return value.Float(0.001)
	case "oma":
		return value.Nums(0, 0, 0, 0)
	case "pty":
		return value.Str("m")
	case "tck":
		return value.Float(value.NAFloat)
	case "tcl":
		return value.Float(-0.5)
	case "ylbias":
		return value.Float(0.2)
	}
	return value.Null
}

func fractions(r, of scene.Rect) value.Value {
	return value.Nums((r.Left-of.Left)/of.Width(), (r.Right-of.Left)/of.Width(), (r.Bottom-of.Bottom)/of.Height(), (r.Top-of.Bottom)/of.Height())
}

func scaled(x []float64, by float64) value.Value {
	return value.Floats(value.Map(x, func(x float64) float64 { return x * by }))
}

func inches(width, height float64) value.Value {
	return value.Nums(width/scene.Inch, height/scene.Inch)
}

func specValue(s ticks.Spec) value.Value { return value.Nums(s.From, s.To, float64(s.N)) }

// derived returns a setting that follows from the device, the layout or the coordinates.
func (cv *Canvas) derived(name string) value.Value {
	size, rows, columns := cv.device.PointSize, len(cv.layout.Heights), len(cv.layout.Widths)
	switch name {
	case "bg":
		if cv.device.Background.A == 0 {
			return value.Str("transparent")
		} else if cv.device.Background == colour.Named("white") {
			return value.Str("white")
		}
		return value.Str(colour.HexAlpha(cv.device.Background))
	case "ps":
		return value.Int(int(size))
	case "xlog":
		return value.Bool(cv.X.IsLog)
	case "ylog":
		return value.Bool(cv.Y.IsLog)
	case "usr":
		return value.Nums(cv.X.From, cv.X.To, cv.Y.From, cv.Y.To)
	case "xaxp":
		return specValue(cv.X.Ticks)
	case "yaxp":
		return specValue(cv.Y.Ticks)
	case "cin":
		return inches(0.9*size, 1.2*size)
	case "cra":
		return value.Nums(0.9*size, 1.2*size)
	case "csi":
		return value.Float(1.2 * cv.FontSize() / scene.Inch)
	case "cxy":
		return value.Nums(0.9*size*(cv.X.To-cv.X.From)/cv.Plot.Width(), 1.2*size*(cv.Y.To-cv.Y.From)/cv.Plot.Height())
	case "din":
		return inches(cv.device.Width, cv.device.Height)
	case "fin":
		return inches(cv.Figure.Width(), cv.Figure.Height())
	case "pin":
		return inches(cv.Plot.Width(), cv.Plot.Height())
	case "fig":
		return fractions(cv.Figure, cv.Inner)
	case "plt":
		return fractions(cv.Plot, cv.Figure)
	case "omd":
		return fractions(cv.Inner, scene.Rect{Right: cv.device.Width, Top: cv.device.Height})
	case "mai":
		return scaled(cv.Get("mar").Floats(), cv.LineHeight()/scene.Inch)
	case "omi":
		return scaled(cv.Get("oma").Floats(), cv.LineHeight()/scene.Inch)
	case "mfrow", "mfcol":
		return value.FromInts([]int{rows, columns}, 0)
	case "mfg":
		cell := slices.Index(cv.layout.Cells, cv.figure)
		return value.FromInts([]int{cell%rows + 1, cell/rows + 1, rows, columns}, 0)
	case "page":
		return value.Bool(cv.Number("new") == 0 && cv.figure == slices.Max(cv.layout.Cells))
	}
	return value.Null
}

func badSetting(name string) *value.Fault {
	return value.Errorf("invalid value specified for graphical parameter \"%s\"", name)
}

// Set changes a graphical parameter.
func (cv *Canvas) Set(c *rt.Call, name string, v value.Value) {
	old := cv.Get(name)
	switch {
	case old.IsNull():
		c.Warn("\"%s\" is not a graphical parameter", name)
	case IsReadOnly(name):
		c.Warn("graphical parameter \"%s\" cannot be set", name)
	case !v.IsAtomic():
		panic(badSetting(name))
	case v.Len() != old.Len() && (name != "mfg" || v.Len() != 2):
		panic(value.Errorf("graphical parameter \"%s\" has the wrong length", name))
	case old.Len() > 1:
		x := vec.Floats(c, v)
		if slices.ContainsFunc(x, func(x float64) bool { return !value.IsFinite(x) }) || !cv.setGeometry(name, x) {
			panic(badSetting(name))
		}
		cv.arrange()
	default:
		if name == "family" {
			NoteFamily(c, v)
		}
		cv.setScalar(c, name, v.Bare(), old.Kind())
	}
}

func (cv *Canvas) setScalar(c *rt.Call, name string, v value.Value, kind value.Kind) {
	switch {
	case name == "xlog":
		cv.X.IsLog = c.IsTrue(v)
		return
	case name == "ylog":
		cv.Y.IsLog = c.IsTrue(v)
		return
	case name == "bg" || name == "fg" || strings.HasPrefix(name, "col"):
		if v.IsNumber() {
			v = value.Str(colour.Name(colours.First(c, v)))
		}
		if colours.First(c, v); name == "fg" {
			cv.settings["col"] = v.Share()
		}
	case name == "lty":
		if LineTypes(v); v.IsNumber() {
			v = value.Str(lineTypeNames[lineTypeIndex(v.IntAt(0))])
		}
	case name == "pch" && v.Kind() == value.Character || name == "lend" || name == "ljoin":
	case kind == value.Character != (v.Kind() == value.Character):
		panic(badSetting(name))
	case v.IsNAAt(0) && name != "xpd" && name != "tck" && name != "tcl" && name != "pch":
		panic(badSetting(name))
	case name == "pch":
		v = vec.As(c, v, value.Integer)
	default:
		v = vec.As(c, v, kind)
	}
	if (name == "cex" || name == "mex" || name == "ps") && v.FloatAt(0) <= 0 {
		panic(badSetting(name))
	}
	if cv.settings[name] = v.Share(); name == "pty" {
		cv.fixedPlot, cv.fixedSize = nil, nil
		cv.arrange()
	} else if name == "tcl" && !v.IsNAAt(0) {
		delete(cv.settings, "tck")
	}
}

// setGeometry changes a setting of several numbers, and reports whether they made sense.
func (cv *Canvas) setGeometry(name string, x []float64) bool {
	x = slices.Clone(x)
	mayBeNegative := name == "usr" || name == "mgp" || strings.HasSuffix(name, "axp")
	if slices.Min(x) < -1e-9 && !mayBeNegative {
		return false
	}
	switch perInch := scene.Inch / cv.LineHeight(); name {
	case "mfrow", "mfcol":
		if min(x[0], x[1]) < 1 || x[0]*x[1] > 10000 {
			return false
		}
		cv.SetLayout(Grid(int(x[0]), int(x[1]), name == "mfrow"))
	case "mfg":
		row, column, rows := int(x[0])-1, int(x[1])-1, len(cv.layout.Heights)
		if min(row, column) < 0 || row >= rows || column >= len(cv.layout.Widths) {
			return false
		}
		cv.figure, cv.settings["new"] = max(1, cv.layout.Cells[column*rows+row]), value.True
	case "mar", "oma", "mgp":
		if cv.settings[name] = value.Floats(x).Share(); name == "mar" {
			cv.fixedPlot, cv.fixedSize = nil, nil
		} else if name == "oma" {
			cv.figure = slices.Max(cv.layout.Cells)
		}
	case "mai":
		return cv.setGeometry("mar", scaled(x, perInch).Floats())
	case "omi":
		return cv.setGeometry("oma", scaled(x, perInch).Floats())
	case "omd":
		w, h := cv.device.Width, cv.device.Height
		return cv.setGeometry("oma", scaled([]float64{x[2] * h, x[0] * w, (1 - x[3]) * h, (1 - x[1]) * w}, 1/cv.LineHeight()).Floats())
	case "fig":
		cv.layout, cv.figure, cv.fixedFigure = Grid(1, 1, false), 1, x
	case "fin":
		return cv.setGeometry("fig", fractions(centred(cv.Inner, min(x[0]*scene.Inch, cv.Inner.Width()), min(x[1]*scene.Inch, cv.Inner.Height())), cv.Inner).Floats())
	case "plt":
		cv.fixedPlot = x
	case "pin":
		cv.fixedPlot, cv.fixedSize = nil, x
	case "usr":
		if x[0] == x[1] || x[2] == x[3] {
			return false
		}
		cv.X, cv.Y = newScale(x[0], x[1], cv.X.IsLog, 5), newScale(x[2], x[3], cv.Y.IsLog, 5)
	case "xaxp":
		cv.X.Ticks = specOf(x)
	case "yaxp":
		cv.Y.Ticks = specOf(x)
	case "lab":
		cv.settings[name] = value.Ints(value.Map(x, value.FloatToInt)).Share()
	}
	return true
}

func specOf(x []float64) ticks.Spec {
	return ticks.Spec{From: x[0], To: x[1], N: int(min(max(x[2], -1000), 1000))}
}
