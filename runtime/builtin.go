package runtime

import (
	"slices"
	"strings"

	"mlr/lang"
	"mlr/runtime/value"
)

// Builtin is the one record of a function written in Go. Argument matching, help, completion,
// the porting check and the reference page all read it.
type Builtin struct {
	Name    string
	Aliases string // other names for the same function, separated by spaces
	Formals string // as between the parentheses of R's function(); for a Generic with an Fn, its default method's
	Help    string // one sentence
	Example string // R code that runs on its own; a method may have none

	// Unsupported lists, separated by spaces, the formals that mlr does not implement. Giving
	// one anything but its default is an error.
	Unsupported string
	// First lists, likewise, the formals that R evaluates ahead of their turn. The order decides
	// which argument gets which draws in cor(runif(9), rnorm(9)).
	First string

	Flags Flags
	Group string // "Math", "Ops", "Summary" or "Complex", for a member of a group generic
	Fn    func(c *Call) value.Value

	// Quick, if set, is tried first on calls with a few unnamed arguments, none with a class.
	// It must give Fn's result, or decline; it may not warn, fail or keep args.
	Quick func(in *Interp, args []value.Value) (result value.Value, ok bool)

	// Scalar and Map, if set, are the function's meaning when it is given one argument: on a number,
	// and on each element of x (dst may be x). They let the evaluator run it without a call. A NaN
	// result is worked out again by Fn, which may warn.
	Scalar func(x float64) float64
	Map    func(dst, x []float64)
	// Kernel, if set, gives the meaning of an element-wise function of several arguments for one way
	// of calling it, or nil.
	Kernel func(p *Pattern) *Kernel
	// KeepsIntegers says that the result of Scalar, Map or Kernel is an integer if no argument is a double.
	KeepsIntegers bool
	// Pair, if set, combines two scalars, and folded over more gives the function's meaning on them.
	// The result is a double if any argument is, and must be NaN if any is.
	Pair func(x, y float64) float64
	// Measure, if set, is the function's meaning on one vector without a class, or declines.
	Measure func(x value.Value) (size int, ok bool)
	// Counts is the same for a function whose result counts from 1 to that size.
	Counts func(x value.Value) (size int, ok bool)
	// Rows, if set, is the meaning of a matrix product with one column, for the first len(dst) rows.
	Rows func(dst, matrix []float64, stride int, weights []float64)
	// Reduce, if set, is the function's meaning on one vector of numbers with none missing.
	Reduce *Reduction
}

// FirstWritten stands, at the start of a generic's First, for whichever argument the call has first.
const FirstWritten = "..1"

// Flags say how a Builtin is called.
type Flags uint16

// The flags. Without any, a builtin acts as a closure does in R, with its arguments evaluated
// before it starts.
const (
	// Generic looks for an S3 method of the first argument. Fn, if there is one, is the default
	// method, and is also known as name.default.
	Generic Flags = 1 << iota
	// Lazy evaluates each argument only when Fn asks for its value.
	Lazy
	// LazyDots leaves only the dots unevaluated, to be passed on, as in lapply(frames, subset, x > 1).
	LazyDots
	// Invisible keeps the result from being printed at top level.
	Invisible
	// Primitive is for what R implements as a primitive: arguments are evaluated in the order
	// written, and a Generic one dispatches only on a class attribute.
	Primitive
	// Method marks an S3 method, so that help and completion can pass over it.
	Method
	// Pure says that, on arguments without a class, Fn does nothing but give a value, warn or fail.
	// The evaluator may then run it ahead of time, or twice.
	Pure
	// Appends says that Fn joins two vectors without attributes, so x <- f(x, v) may grow x in place.
	Appends
	// PlainCells marks a method of [ that gives one cell just as the default method does.
	PlainCells
)

// Datum is a constant or data set, built when it is first used.
type Datum struct {
	Name string
	Help string // one sentence, with the source of a data set
	Load func(in *Interp) value.Value
}

// Module is the part of an R package that one Go package provides.
type Module struct {
	Package  string
	Builtins [][]Builtin
	Data     []Datum
	Attaches []string // packages that library attaches along with this one

	// Builtin methods for the Dormant classes are passed over until a script names one of the
	// packages in WokenBy, as R finds a package's methods only once it is loaded.
	Dormant, WokenBy []string
}

// builtin is a Builtin within one session.
type builtin struct {
	*Builtin
	formals
	name        string
	generic     *symbol  // nil unless it dispatches
	defaultText []string // of each formal, or ""
	defaults    []value.Value
	unsupported []int                  // formals
	order       []int                  // in which the formals are evaluated
	plainAt     [value.List + 1][4]int // for each kind and rank, the methodEpoch at which a vector without a class had no method
	madeUp      value.Value            // the call that stands for one made from Go
}

func (in *Interp) newBuiltin(def *Builtin, name string) value.Value {
	names, texts := splitFormals(def.Formals)
	b := &builtin{
		Builtin: def, formals: newFormals(names), name: name, defaultText: texts,
		defaults: make([]value.Value, len(names)),
	}
	b.unsupported = value.Map(strings.Fields(def.Unsupported), func(formal string) int { return slices.Index(names, formal) })
	for _, formal := range slices.Concat(strings.Fields(def.First), names) {
		if i := slices.Index(names, formal); i >= 0 && !slices.Contains(b.order, i) {
			b.order = append(b.order, i)
		}
	}
	if (def.Flags&Generic != 0 || def.Group != "") && name != def.Name+".default" {
		b.generic = in.symbol(def.Name)
	}
	return (&value.Function{Header: value.NewHeader(value.Builtin), Definition: b}).Value()
}

// NewFunction returns an R function that is written in Go and made at run time, such as the
// result of ecdf. Its Fn must use the Call that it is given, not that of its maker.
func (in *Interp) NewFunction(def Builtin) value.Value { return in.newBuiltin(&def, def.Name) }

// BuiltinOf returns the record of a builtin function, or nil for any other value.
func BuiltinOf(fn value.Value) *Builtin {
	if f := fn.Function(); f != nil {
		if b, ok := f.Definition.(*builtin); ok {
			return b.Builtin
		}
	}
	return nil
}

// IsPrimitive reports whether fn is a builtin that is a primitive in R.
func IsPrimitive(fn value.Value) bool {
	b := BuiltinOf(fn)
	return b != nil && b.Flags&Primitive != 0
}

// FormalNames returns the names in Formals.
func (b *Builtin) FormalNames() []string {
	names, _ := splitFormals(b.Formals)
	return names
}

// splitFormals separates formals without the parser, which is too slow for every first call.
func splitFormals(text string) (names, defaults []string) {
	depth, start, quote := 0, 0, byte(0)
	for i := 0; i <= len(text) && text != ""; i++ {
		switch {
		case i == len(text) || text[i] == ',' && depth == 0 && quote == 0:
			name, given, _ := strings.Cut(text[start:i], "=")
			names, defaults = append(names, strings.Trim(name, " `\n\t")), append(defaults, strings.TrimSpace(given))
			start = i + 1
		case quote != 0 && text[i] == '\\':
			i++
		case quote != 0:
			if text[i] == quote {
				quote = 0
			}
		case text[i] == '"' || text[i] == '\'':
			quote = text[i]
		case text[i] == '(' || text[i] == '[' || text[i] == '{':
			depth++
		case text[i] == ')' || text[i] == ']' || text[i] == '}':
			depth--
		}
	}
	return names, defaults
}

// defaultExpr returns a formal's default, or value.Missing.
func (b *builtin) defaultExpr(formal int) value.Value {
	if b.defaults[formal].IsNull() && b.defaultText[formal] != "NULL" {
		b.defaults[formal] = Parse(b.defaultText[formal])
	}
	return b.defaults[formal]
}

// Parse returns the expression in a piece of mlr's own R code, or value.Missing if it is empty.
func Parse(text string) value.Value {
	switch text {
	case "":
		return value.Missing
	case "TRUE", "FALSE":
		return value.Bool(text == "TRUE")
	}
	statement, err := lang.NewParser(&lang.Source{Text: text}).Next()
	if err != nil {
		panic(value.Errorf("cannot parse %q: %v", text, err))
	}
	statement.ForgetPositions()
	return value.FromSyntax(statement.Node)
}

// Formals implements value.Definition.
func (b *builtin) Formals() value.Items {
	for formal := range b.names {
		b.defaultExpr(formal)
	}
	return value.Items{Values: b.defaults, Names: b.names}
}

// Body implements value.Definition.
func (b *builtin) Body() value.Value { return value.CallOf(".Primitive", value.Str(b.name)) }

// LastSmallCount is for a Quick that makes a short vector. It reads the length from the last of so many arguments.
func LastSmallCount(args []value.Value, arity int) (int, bool) {
	if len(args) != arity {
		return 0, false
	}
	n, ok := args[arity-1].UnboxedNumber()
	return int(n), ok && n >= 2 && n <= 256
}
