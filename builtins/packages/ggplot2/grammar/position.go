package grammar

import (
	"cmp"
	"math"
	"slices"

	"mlr/builtins/graphics/canvas"
	"mlr/runtime/value"
)

// adjust applies the layer's position to data that run along x.
func (l *layer) adjust(t *table) *table {
	o := l.spec.part("position")
	switch kind := o.str("kind", "identity"); kind {
	case "identity":
	case "stack", "fill":
		t = t.each("PANEL", func(panel *table) *table { return stack(o, panel, kind == "fill") })
	case "dodge", "dodge2":
		width, across := math.NaN(), l.spec.str("geom", "") == "dotplot" && l.flipped // stacks of dots dodge across their bins
		if across {
			width = 0.9
		}
		t = t.flipIf(across).each("PANEL", func(panel *table) *table { return dodge(o, panel, o.float("width", width)) }).flipIf(across)
	case "jitter":
		l.jitter(o, t, o.float("width", 0.4*l.spacing(t, 0)), o.float("height", 0.4*l.spacing(t, 1)))
	case "jitterdodge":
		most := 0
		for _, place := range t.split("x") {
			most = max(most, len(place.rowsBy("group")))
		}
		width := o.float("jitter.width", 0.4*l.spacing(t, 0)) / float64(most+2)
		t = t.each("PANEL", func(panel *table) *table { return dodge(o, panel, o.float("dodge.width", 0.75)) })
		l.jitter(o, t, width, o.float("jitter.height", 0))
	case "nudge":
		t = t.flipIf(l.flipped)
		shift(t, 0, o.floats("x"))
		shift(t, 1, o.floats("y"))
		t = t.flipIf(l.flipped)
	default:
		panic(value.Errorf("mlr does not support the position \"%s\"", kind))
	}
	return t
}

// shift moves every position along one axis.
func shift(t *table, axis int, by canvas.Cycle[float64]) {
	for _, name := range t.columns.Names {
		if axisOf(name) == axis {
			x := t.nums(name)
			t.compute(name, func(i int) float64 { return x[i] + by.At(i) })
		}
	}
}

// jitter takes one seed from the random stream, as ggplot2 does, and otherwise leaves it as it was.
func (l *layer) jitter(o options, t *table, width, height float64) {
	c, seed := l.c, o.get("seed")
	if seed.Len() == 1 && seed.IsNAAt(0) || !o.isOff("seed") && seed.IsNull() {
		seed = c.Do("sample.int", value.Int(math.MaxInt32), value.Int(1))
	}
	if !seed.IsNull() {
		if saved, ok := c.Global.Get(".Random.seed"); ok {
			defer c.Global.Set(".Random.seed", saved.Clone())
		} else {
			defer c.Global.Remove(".Random.seed")
		}
		c.Do("set.seed", seed)
	}
	for axis, amount := range []float64{width, height} {
		if amount > 0 {
			shift(t, axis, c.Do("runif", value.Int(t.rows), value.Float(-amount), value.Float(amount)).Floats())
		}
	}
}

// stack piles up what shares an x, with the first group on top, and negative values downwards.
func stack(o options, t *table, fills bool) *table {
	heights, groups := t.nums("y"), t.nums("group")
	if !t.has("y") {
		heights = t.nums("ymax")
	}
	lows, highs, y := make([]float64, t.rows), make([]float64, t.rows), make([]float64, t.rows)
	for _, rows := range t.rowsBy("x") {
		if !o.flag("reverse", false) {
			slices.SortStableFunc(rows, func(i, j int) int { return cmp.Compare(groups[j], groups[i]) })
		}
		var totals, reached [2]float64 // above and below zero
		for _, row := range rows {
			if !math.IsNaN(heights[row]) {
				totals[value.BoolToInt(heights[row] < 0)] += math.Abs(heights[row])
			}
		}
		for _, row := range rows {
			side, height := value.BoolToInt(heights[row] < 0), heights[row]
			if fills && totals[side] > 0 {
				height /= totals[side]
			}
			lows[row], highs[row] = min(reached[side], reached[side]+height), max(reached[side], reached[side]+height)
			if y[row] = lows[row] + o.float("vjust", 1)*(highs[row]-lows[row]); !math.IsNaN(height) {
				reached[side] += height
			}
		}
	}
	if t.put("y", y...); t.has("ymax") {
		t.put("ymin", lows...).put("ymax", highs...)
	}
	return t
}

// dodge puts the groups that share an x side by side, within a width that is by default their own.
func dodge(o options, t *table, width float64) *table {
	x, groups, lefts, rights := t.nums("x"), t.nums("group"), t.nums("xmin"), t.nums("xmax")
	if o.flag("reverse", false) {
		groups = over(groups, -1)
	}
	places, halves, sets, most := slices.Clone(x), make([]float64, t.rows), t.rowsBy("x"), 0
	present := value.Map(sets, func(rows []int) []float64 { return distinct(pick(groups, rows)) })
	for _, each := range present {
		most = max(most, len(each))
	}
	for k, rows := range sets {
		n := float64(len(present[k]))
		share, room := n, width
		if o.str("preserve", "total") == "single" {
			share = float64(most)
		}
		for _, row := range rows {
			if halves[row] = (rights[row] - lefts[row]) / share / 2; o.str("kind", "") == "dodge2" && most > 1 {
				halves[row] *= 1 - o.float("padding", 0.1)
			}
			if math.IsNaN(width) {
				room = rights[row] - lefts[row]
			}
			if rank, _ := slices.BinarySearch(present[k], groups[row]); !math.IsNaN(room) {
				places[row] += room * (float64(rank) + 0.5 - n/2) / share
			}
		}
	}
	if t.put("x", places...); t.has("xmin") {
		t.compute("xmin", func(i int) float64 { return places[i] - halves[i] }).compute("xmax", func(i int) float64 { return places[i] + halves[i] })
	}
	return t
}
