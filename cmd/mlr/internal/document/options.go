package document

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"mlr/builtins/packages/knitr"
	"mlr/lang"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

// Options are a chunk's settings. The first of each name counts.
type Options struct{ value.Items }

// WrittenOptions returns the settings in the chunk itself, unevaluated.
func (p Part) WrittenOptions() (Options, error) {
	var options Options
	header := strings.TrimLeft(p.header, " ,")
	if label, rest, _ := strings.Cut(header, ","); !strings.Contains(label, "=") {
		header = rest
		if label = unquote(strings.TrimSpace(label)); label != "" {
			options.Add("label", value.Str(label).Share())
		}
	}
	for _, setting := range p.settings {
		if key, text, ok := strings.Cut(setting, ":"); ok && !strings.Contains(key, "=") {
			options.Add(strings.ReplaceAll(strings.TrimSpace(key), "-", "."), yamlScalar(strings.TrimSpace(text)))
		} else if strings.Contains(setting, "=") {
			header += "," + setting
		}
	}
	if strings.TrimSpace(header) == "" {
		return options, nil
	}
	parsed, err := lang.Parse(&lang.Source{Text: "f(" + header + ")"})
	if err != nil || len(parsed) != 1 || parsed[0].Callee() != "f" {
		return options, p.fault("the chunk's options are not valid R")
	}
	parsed[0].ForgetPositions()
	return Options{options.Join(value.FromSyntax(parsed[0].Node).Call().Arguments().Without(""))}, nil
}

func yamlScalar(text string) value.Value {
	if tag, code, _ := strings.Cut(text, " "); tag == "!expr" || tag == "!r" {
		return value.CallOf("eval", value.CallOf("str2lang", value.Str(unquote(code))))
	}
	if _, rest, ok := strings.Cut(text, "value:"); ok && text[0] == '{' { // a parameter with its label
		field, _, _ := strings.Cut(strings.TrimSuffix(rest, "}"), ",")
		return yamlScalar(strings.TrimSpace(field))
	}
	if list, ok := strings.CutPrefix(text, "["); ok {
		return value.CallOf("c", value.Map(strings.Split(strings.TrimSuffix(list, "]"), ","), func(item string) value.Value {
			return yamlScalar(strings.TrimSpace(item))
		})...)
	}
	if number, err := strconv.ParseFloat(text, 64); err == nil {
		return value.Float(number)
	}
	if i := slices.Index([]string{"true", "yes", "false", "no"}, strings.ToLower(text)); i >= 0 {
		return value.Bool(i < 2)
	}
	return value.Str(unquote(text)).Share()
}

// HasParams reports whether the front matter declares parameters.
func (d *Document) HasParams() bool { return d.paramNames != nil }

// SetParams gives the session the list params, if the front matter declares any.
func (d *Document) SetParams(in *rt.Interp) error {
	if !d.HasParams() {
		return nil
	}
	return in.Guard(func() {
		var params value.Items
		for _, name := range d.paramNames {
			params.Add(name, in.Eval(yamlScalar(cmp.Or(d.Header["params."+name], d.Header["params."+name+".value"])), in.Global))
		}
		in.Global.Set("params", params.List())
	})
}

// Options evaluates the chunk's settings, and adds those that knitr::opts_chunk has set.
func (p Part) Options(in *rt.Interp) (Options, error) {
	options, err := p.WrittenOptions()
	if err != nil || p.Start == 0 {
		return options, err
	}
	err = in.Guard(func() {
		for i, expr := range options.Values {
			options.Values[i] = in.Eval(expr, in.Global)
		}
		defaults := in.Apply(rt.Dollar(in.Provided("knitr::opts_chunk"), "get"), value.Null, value.Items{}, in.Global)
		options.Items = options.Join(defaults.Items()).With("label", value.Str(p.label))
		knitr.SetCurrent(in, options.Items)
	})
	return options, err
}

// Flag returns a setting that is true or false.
func (o Options) Flag(name string, otherwise bool) bool {
	switch v, _ := o.Get(name); {
	case v == value.True || v.Symbol() == "T":
		return true
	case v == value.False || v.Symbol() == "F":
		return false
	}
	return otherwise
}

// Selects reports whether a setting such as echo holds for the chunk's statement of some number.
// The setting may list numbers to keep, or negative ones to leave out.
func (o Options) Selects(name string, number int) bool {
	if v, _ := o.Get(name); v.IsNumber() && v.Kind() != value.Logical && v.Len() > 0 {
		return slices.Contains(v.Floats(), float64(number)) || v.FloatAt(0) < 0 && !slices.Contains(v.Floats(), -float64(number))
	}
	return o.Flag(name, true)
}

func (o Options) texts(name string) []string {
	if v, _ := o.Get(name); v.Kind() == value.Character {
		return v.Strings()
	}
	return nil
}

// Text returns a setting that is a string. NA and NULL are "".
func (o Options) Text(name, otherwise string) string {
	if v, ok := o.Get(name); ok {
		return strings.TrimPrefix(rt.NameOf(v), value.NAString)
	}
	return otherwise
}

// Size returns a setting that is a length in inches.
func (o Options) Size(name string, otherwise float64) float64 {
	if v, _ := o.Get(name); v.IsNumber() && v.Len() == 1 && v.FloatAt(0) >= 0.5 && v.FloatAt(0) <= 50 {
		return v.FloatAt(0)
	}
	return otherwise
}
