package runtime

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mlr/runtime/format"
	"mlr/runtime/value"
)

// maxCallDepth is the most that options(expressions) can allow within Go's stack.
const maxCallDepth = 100000

func (in *Interp) resetOptions() {
	in.options = map[string]value.Value{}
	defaults := value.Named("digits", value.Int(7)).
		With("scipen", value.Int(0)).
		With("width", value.Int(80)).
		With("warn", value.Int(0)).
		With("expressions", value.Int(5000)).
		With("max.print", value.Int(99999)).
		With("OutDec", value.Str(".")).
		With("prompt", value.Str("> ")).
		With("continue", value.Str("+ ")).
		With("keep.source", value.Bool(in.Interactive)).
		With("useFancyQuotes", value.True).
		With("verbose", value.False).
		With("timeout", value.Int(60)).
		With("na.action", value.Str("na.omit")).
		With("show.signif.stars", value.True).
		With("show.coef.Pvalues", value.True).
		With("ts.eps", value.Float(1e-5)).
		With("contrasts", value.Strs("contr.treatment", "contr.poly").WithNames([]string{"unordered", "ordered"}))
	for i, v := range defaults.Values {
		in.SetOption(defaults.Names[i], v)
	}
}

// Option returns one of R's options, or NULL.
func (in *Interp) Option(name string) value.Value { return in.options[name] }

// OptionNames returns the names of the options that are set, sorted.
func (in *Interp) OptionNames() []string { return slices.Sorted(maps.Keys(in.options)) }

// SetOption sets one of R's options; NULL removes it.
func (in *Interp) SetOption(name string, v value.Value) {
	whole := func(low, high int) int {
		if !v.IsNumber() || v.Len() != 1 || int(v.IntAt(0)) < low || int(v.IntAt(0)) > high {
			panic(value.Errorf("invalid '%s' parameter, allowed %d...%d", name, low, high))
		}
		v = value.Int32(v.IntAt(0))
		return int(v.IntAt(0))
	}
	before := in.style
	switch name {
	case "digits":
		in.style.Digits = whole(0, 22)
	case "scipen":
		in.style.Scipen = whole(-1<<30, 1<<30)
	case "OutDec":
		if v.Kind() != value.Character || v.Len() != 1 || len(v.Strings()[0]) != 1 {
			panic(value.Errorf("invalid value for 'OutDec'"))
		}
		if in.style.Point = v.Strings()[0][0]; in.style.Point == '.' {
			in.style.Point = 0
		}
	case "width":
		whole(10, 10000)
	case "warn":
		whole(-1<<30, 1<<30)
	case "max.print":
		whole(1, value.MaxLength)
	case "expressions":
		in.maxDepth = min(whole(25, 500000), maxCallDepth)
	}
	if in.style.Scipen != before.Scipen || in.style.Point != before.Point {
		in.epoch++ // a form may have kept a number as text
	}
	if in.options[name] = v.Share(); v.IsNull() {
		delete(in.options, name)
	}
}

// Style returns the number style that the options give.
func (in *Interp) Style() format.Style { return in.style }

// Width returns the line width of printed output.
func (in *Interp) Width() int { return int(in.options["width"].IntAt(0)) }

// Path returns the file that a user's path names, from the session's working directory.
func (in *Interp) Path(name string) string {
	if name == "~" || strings.HasPrefix(name, "~/") {
		if home, err := os.UserHomeDir(); err == nil {
			return home + name[1:]
		}
	}
	if in.Dir == "" || filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(in.Dir, name)
}
