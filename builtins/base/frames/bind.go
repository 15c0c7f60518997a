package frames

import (
	"slices"

	"mlr/builtins/base/factors"
	"mlr/builtins/internal/frame"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var binding = []rt.Builtin{
	{
		Name: "cbind.data.frame", Formals: "..., deparse.level = 1", Flags: rt.Method, Help: "Puts data frames and vectors side by side.",
		Fn: bindColumns,
	},
	{
		Name: "rbind.data.frame", Formals: "..., deparse.level = 1, make.row.names = TRUE, stringsAsFactors = FALSE, factor.exclude = TRUE",
		Flags: rt.Method, Help: "Stacks data frames, matching their columns by name.", Unsupported: "factor.exclude",
		Fn: func(c *rt.Call) value.Value {
			out := BindRows(c, c.Dots(), c.Bool("stringsAsFactors"))
			if !c.Bool("make.row.names") {
				return frame.Renumber(out)
			}
			return out
		},
	},
}

func bindColumns(c *rt.Call) value.Value {
	dots, label := c.Dots(), dotLabels(c)
	var args value.Items
	var sources []int
	b := builder{label: func(i int) string { return label(sources[i]) }}
	for i, arg := range dots.Values {
		switch dots.Name(i) {
		case "stringsAsFactors":
			b.factors = c.IsTrue(arg)
		case "row.names":
		default:
			args, sources = args.With(dots.Name(i), arg), append(sources, i)
		}
	}
	rowNames, hasRowNames := dots.Get("row.names")
	return b.build(c, args, hasRowNames, rowNames)
}

// slab is one argument of rbind, with its columns in the order of the result's.
type slab struct {
	block
	name     string
	isVector bool
	isList   bool
}

// BindRows is rbind for data frames.
func BindRows(c *rt.Call, args value.Items, asFactors bool) value.Value {
	args = argumentsWithRows(c, args)
	if args.Len() == 0 {
		return block{}.frame()
	}
	model := modelFrame(c, args, asFactors)
	slabs := make([]slab, args.Len())
	for i, arg := range args.Values {
		slabs[i] = slabOf(c, arg, model)
		slabs[i].name = args.Name(i)
	}
	columns := make([]value.Value, model.Len())
	for j := range columns {
		c.Poll()
		columns[j] = stackColumn(c, slabs, j, model.At(j))
	}
	return value.ListOf(columns...).WithAttrsOf(model).WithAttr("row.names", stackedRowNames(slabs))
}

// argumentsWithRows drops the empty arguments, but keeps one data frame without rows if there is nothing else.
func argumentsWithRows(c *rt.Call, args value.Items) value.Items {
	var kept, empty value.Items
	for i, arg := range args.Values {
		if arg.IsMatrix() {
			arg = c.Do("as.data.frame.matrix", arg)
		}
		switch {
		case arg.Len() == 0:
		case frame.Is(arg) && frame.Rows(arg) == 0:
			empty.Add("", arg)
		default:
			kept.Add(args.Name(i), arg)
		}
	}
	if kept.Len() == 0 && empty.Len() > 0 {
		return value.Of(empty.Values[0])
	}
	return kept
}

// modelFrame returns the data frame that gives the result its names and types.
func modelFrame(c *rt.Call, args value.Items, asFactors bool) value.Value {
	if i := slices.IndexFunc(args.Values, frame.Is); i >= 0 {
		return args.Values[i]
	}
	first := args.Values[0]
	columns := value.Items{Values: vec.Elements(first)}
	if first.IsList() {
		columns.Names = first.Names()
	} else if !slices.ContainsFunc(args.Values, value.Value.IsList) {
		columns.Values = value.Map(vec.Positions(first.Len()), func(j int) value.Value {
			return vec.Concat(c, value.Map(args.Values, func(row value.Value) value.Value { return row.At(j % row.Len()) }))
		})
	}
	return builder{checkNames: true, factors: asFactors, label: valueLabels(columns)}.build(c, columns, true, value.Null)
}

func slabOf(c *rt.Call, arg, model value.Value) slab {
	if !arg.IsList() {
		if model.Len()%arg.Len() != 0 {
			c.Warn("number of columns of result, %d, is not a multiple of vector length %d", model.Len(), arg.Len())
		}
		cells := vec.Elements(vec.Recycle(frame.Unfactor(arg), model.Len()))
		return slab{block: block{columns: value.Of(cells...), rows: 1}, isVector: true}
	}
	part := block{columns: arg.Items(), rows: frame.Height(arg.At(0))}
	switch {
	case frame.Is(arg) && arg.Len() != model.Len():
		panic(value.Errorf("numbers of columns of arguments do not match"))
	case frame.Is(arg):
		part = frameBlock(arg)
	case arg.Len() != model.Len():
		panic(value.Errorf("invalid list argument: all variables should have the same length"))
	case slices.ContainsFunc(arg.Elems(), func(column value.Value) bool { return frame.Height(column) != part.rows }):
		panic(value.Errorf("invalid list argument: all variables should have the same length"))
	}
	if names := arg.Names(); names != nil && !slices.Equal(names, model.Names()) {
		found := vec.MatchNames(model.Names(), names)
		if k := slices.Index(found, vec.NAPosition); k >= 0 {
			panic(value.Errorf("names do not match previous names").WithHint("one of the tables has no column '%s'", model.Names()[k]))
		}
		part.columns = arg.Take(found).Items()
	}
	return slab{block: part, isList: !frame.Is(arg)}
}

func stackColumn(c *rt.Call, slabs []slab, j int, model value.Value) value.Value {
	parts := value.Map(slabs, func(s slab) value.Value { return s.columns.Values[j] })
	switch {
	case model.IsFactor():
		for i, part := range parts {
			if part.Kind() == value.Character && !slabs[i].isVector && !slabs[i].isList {
				parts[i] = c.Do("factor", part, c.Do("unique", part))
			} else if !part.IsFactor() {
				parts[i] = frame.LikeColumn(factors.CodesFor(c, model, part), model)
			}
		}
		stacked := frame.JoinFactors(slices.Insert(parts, 0, frame.Take(c, model, nil)))
		return stacked.WithAttr("class", model.Attr("class"))
	case model.IsObject() && frame.IsPlain(model):
		for i, part := range parts {
			if !part.IsObject() {
				parts[i] = c.DoWith("[<-", value.Of(frame.Blank(c, model, part.Len()), value.Missing).With("value", part))
			}
		}
	case !model.IsObject() && !model.IsMatrix():
		return vec.Concat(c, value.Map(parts, frame.Unfactor))
	}
	stacked := frame.Stack(c, parts)
	if model.IsObject() && !stacked.IsObject() && model.Dim() == nil && !model.Inherits("ts") && stacked.Kind() == model.Kind() {
		return frame.LikeColumn(stacked, model) // its class has no method of c
	}
	return stacked
}

func stackedRowNames(slabs []slab) value.Value {
	total, numbered := 0, true
	for _, s := range slabs {
		total += s.rows
		numbered = numbered && (s.name == "" || s.isVector) && !isInformative(s.rowNames)
	}
	if numbered {
		return vec.CompactRowNames(total)
	}
	parts, before := make([]value.Value, len(slabs)), 0
	numbered = true
	for i, s := range slabs {
		own := s.rowNames
		if own.IsNull() {
			own = vec.Sequence(s.rows)
		}
		switch {
		case s.name != "" && s.rows == 1:
			own = value.Str(s.name)
		case s.name != "":
			own = value.Strings(value.Map(vec.Strings(vec.Quiet{}, own), func(name string) string { return format.ShowNA(s.name, "NA") + "." + name }))
		case !isInformative(own) && (numbered || s.isVector):
			own = value.FromInts(vec.Positions(s.rows), before+1)
		}
		numbered = numbered && s.name == "" && !isInformative(s.rowNames)
		parts[i], before = own, before+s.rows
	}
	names := vec.Concat(vec.Quiet{}, parts)
	if len(repeated(names)) == 0 {
		return vec.StoredRowNames(names)
	}
	return value.Strings(frame.MakeUnique(vec.Strings(vec.Quiet{}, names), ""))
}
