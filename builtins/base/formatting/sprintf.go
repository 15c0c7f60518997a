package formatting

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"mlr/builtins/internal/calendar"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var templates = []rt.Builtin{
	{
		Name: "sprintf", Formals: "fmt, ...",
		Help: "Fills in a template in the manner of C's printf.", Example: `sprintf("%s: %.2f", "pi", pi)`,
		Fn: sprintf,
	},
	{
		Name: "gettextf", Formals: "fmt, ..., domain = NULL, trim = TRUE",
		Help: "Fills in a template, as sprintf does.", Example: `gettextf("%d rows", 3L)`,
		Fn: sprintf,
	},
}

// field is a piece of a template: some literal text, and then a directive unless its verb is 0.
type field struct {
	literal string
	directive
	source string      // the directive as it was written
	arg    value.Value // converted to what the verb takes
	star   []int32     // the widths or precisions that * stands for
}

// filler fills in templates from one set of arguments.
type filler struct {
	c    *rt.Call
	args []value.Value
	used []bool
	next int
}

func sprintf(c *rt.Call) value.Value {
	if c.Arg("fmt").Kind() != value.Character {
		panic(value.Errorf("'fmt' is not a character vector"))
	}
	templates, args := c.Arg("fmt").Strings(), c.Dots().Values
	for i, arg := range args {
		if args[i] = calendar.AsVector(c, arg); args[i].IsList() && arg.IsObject() && !c.FindMethod("as.character", arg.Class()).IsNull() {
			args[i] = c.Do("as.character", arg).Share()
		}
	}
	lengths := append(value.Map(args, value.Value.Len), len(templates))
	if slices.Min(lengths) == 0 {
		return value.Strs()
	}
	out := make([]string, slices.Max(lengths))
	if slices.ContainsFunc(lengths, func(n int) bool { return len(out)%n != 0 }) {
		panic(value.Errorf("arguments cannot be recycled to the same length"))
	}
	f := filler{c: c, args: args, used: make([]bool, len(args))}
	parsed, text := map[string][]field{}, make([]byte, 0, 64)
	var fields []field
	for i := range out {
		template := templates[i%len(templates)]
		if template == value.NAString {
			template = "NA"
		}
		if i == 0 || len(templates) > 1 {
			if fields = parsed[template]; fields == nil {
				fields = f.parse(template)
				parsed[template] = fields
			}
		}
		text = text[:0]
		for j := range fields {
			text = fields[j].append(text, i)
		}
		out[i] = string(text)
	}
	f.warnOfUnused(templates)
	return value.Strings(out)
}

func (f *filler) warnOfUnused(templates []string) {
	unused := 0
	for _, used := range f.used {
		unused += int(value.BoolToInt(!used))
	}
	where := ""
	if unused > 0 && len(templates) == 1 {
		where = " '" + format.ShowNA(templates[0], "NA") + "'"
	}
	if unused == 1 {
		f.c.Warn("one argument not used by format%s", where)
	} else if unused > 1 {
		f.c.Warn("%d arguments not used by format%s", unused, where)
	}
}

func (f *filler) parse(template string) []field {
	fields := make([]field, 0, 4)
	for f.next = 0; ; {
		literal, rest, found := strings.Cut(template, "%")
		switch {
		case !found:
			return append(fields, field{literal: literal})
		case strings.HasPrefix(rest, "%"):
			fields, template = append(fields, field{literal: template[:len(literal)+1]}), rest[1:]
			continue
		}
		end := strings.IndexAny(rest, "diosfeEgGxXaA%")
		if end < 0 {
			panic(unrecognised("%" + rest))
		}
		next := f.parseDirective(template[len(literal) : len(literal)+end+2])
		next.literal = literal
		fields, template = append(fields, next), rest[end+1:]
	}
}

func unrecognised(source string) *value.Fault {
	return value.Errorf("unrecognised format specification '%s'", source).WithHint("Write %%%% for a percent sign.")
}

// numberOf gives 0 for no digits, without the cost of making an error.
func numberOf(digits string) int {
	n, _ := strconv.Atoi(cmp.Or(digits, "0"))
	return n
}

// position takes a leading "2$" off spec, and returns the argument that it names or -1.
func position(spec string) (int, string) {
	digits, rest := leadingDigits(spec)
	if n := numberOf(digits); n > 0 && strings.HasPrefix(rest, "$") {
		return n - 1, rest[1:]
	}
	return -1, spec
}

func (f *filler) take(position int) value.Value {
	if position >= len(f.args) {
		panic(value.Errorf("reference to non-existent argument %d", position+1))
	}
	if position < 0 {
		if position, f.next = f.next, f.next+1; position >= len(f.args) {
			panic(value.Errorf("too few arguments"))
		}
	}
	f.used[position] = true
	return f.args[position]
}

// fromStar marks a width or precision that an argument gives.
const fromStar = math.MinInt

func (f *filler) parseDirective(source string) field {
	out := field{source: source, directive: directive{precision: -1, verb: source[len(source)-1]}}
	argument, spec := position(source[1 : len(source)-1])
	for spec != "" && out.setFlag(spec[0]) {
		spec = spec[1:]
	}
	number := func() int {
		if rest, ok := strings.CutPrefix(spec, "*"); ok {
			if out.star != nil {
				panic(value.Errorf("at most one asterisk '*' is supported in each conversion specification"))
			}
			var from int
			from, spec = position(rest)
			out.star = vec.As(f.c, f.take(from), value.Integer).Ints()
			return fromStar
		}
		var digits string
		digits, spec = leadingDigits(spec)
		return checkedWidth(numberOf(digits))
	}
	if out.width = number(); strings.HasPrefix(spec, ".") {
		spec = spec[1:]
		out.precision = number()
	}
	if spec != "" || out.verb == '%' {
		panic(unrecognised(source))
	}
	out.arg = f.convert(f.take(argument), &out)
	return out
}

// convert returns an argument as the kind of vector that the field's verb takes.
func (f *filler) convert(arg value.Value, to *field) value.Value {
	wantsInteger := strings.IndexByte("dioxX", to.verb) >= 0
	misfit := func(formats, kind string) *value.Fault {
		return value.Errorf("invalid format '%s'; use format %s for %s objects", to.source, formats, kind)
	}
	switch {
	case arg.Kind() == value.Symbol || arg.Kind() == value.Language:
		panic(value.Errorf("invalid type of argument[%d]: '%s'", f.next, arg.Kind()))
	case to.verb == 's' && arg.Kind() == value.Character:
		return arg
	case to.verb == 's':
		return value.StringsOrNull(f.c.AsStrings(arg))
	case arg.Kind() == value.Character:
		panic(misfit("%s", "character"))
	case arg.IsList() && !wantsInteger:
		return vec.As(f.c, arg, value.Double)
	case !arg.IsNumber():
		panic(value.Errorf("unsupported type"))
	case !wantsInteger:
		return vec.As(f.c, arg, value.Double)
	case arg.Kind() == value.Double && slices.ContainsFunc(arg.Floats(), isNotInteger):
		panic(misfit("%f, %e, %g or %a", "numeric"))
	}
	return vec.As(f.c, arg, value.Integer)
}

func isNotInteger(x float64) bool {
	return !math.IsNaN(x) && (x != math.Trunc(x) || math.Abs(x) > math.MaxInt32)
}

// append appends the field's text for element i of the result.
func (f *field) append(out []byte, i int) []byte {
	if out = append(out, f.literal...); f.verb == 0 {
		return out
	}
	d := f.directive
	if f.star != nil {
		if n := checkedWidth(int(f.star[i%len(f.star)])); d.precision == fromStar {
			d.precision = max(n, -1)
		} else {
			d.width, d.left = max(n, -n), d.left || n < 0
		}
	}
	switch i %= f.arg.Len(); f.arg.Kind() {
	case value.Character:
		return d.appendString(out, f.arg.Strings()[i])
	case value.Integer:
		return d.appendInt(out, f.arg.IntAt(i))
	default:
		return d.appendFloat(out, f.arg.FloatAt(i))
	}
}
