package value

import (
	"slices"

	"mlr/lang"
)

// Name is a symbol. Symbols are equal when their text is.
type Name struct {
	Header
	Text string
	Pos  lang.Pos
}

var emptyName = Name{Header: Header{kind: Symbol, holders: shared}}

// Missing is the empty symbol, which stands for an argument that was left out.
var Missing = Value{p: &emptyName.Header}

// IsMissing reports whether v is the empty symbol.
func (v Value) IsMissing() bool { return v.p == &emptyName.Header }

// Sym returns a symbol.
func Sym(text string) Value { return SymAt(text, lang.Pos{}) }

// SymAt returns a symbol that knows where it was written.
func SymAt(text string, pos lang.Pos) Value {
	if text == "" {
		return Missing
	}
	return (&Name{NewHeader(Symbol), text, pos}).Value()
}

// Symbol returns the text of a symbol, or "" for any other value.
func (v Value) Symbol() string {
	if v.Kind() != Symbol {
		return ""
	}
	return As[Name](v).Text
}

// Call is an unevaluated call. It never changes: editing one makes another.
type Call struct {
	Header
	Fn    Value
	Args  []Value
	Names []string // nil, or one for each argument
	Pos   lang.Pos
	Text  string // the source of a function expression
}

// NewCall returns a call with a copy of args.
func NewCall(fn Value, args Items) Value {
	call := &Call{Header: NewHeader(Language), Fn: fn.Share(), Args: Map(args.Values, Value.Share)}
	if slices.ContainsFunc(args.Names, func(name string) bool { return name != "" }) {
		call.Names = slices.Clone(args.Names)
	}
	return call.Value()
}

// CallOf returns a call to the named function with unnamed arguments.
func CallOf(name string, args ...Value) Value { return NewCall(Sym(name), Of(args...)) }

// Call returns the parts of a call, or nil for any other value.
func (v Value) Call() *Call {
	if v.Kind() != Language {
		return nil
	}
	return As[Call](v)
}

// Callee returns the name of the function that v calls, or "" if v is not a call to a name.
func (v Value) Callee() string {
	if call := v.Call(); call != nil {
		return call.Fn.Symbol()
	}
	return ""
}

// Arguments returns the call's arguments.
func (c *Call) Arguments() Items { return Items{slices.Clip(c.Args), slices.Clip(c.Names)} }

// Items returns the function followed by the arguments, as as.list does.
func (c *Call) Items() Items { return Of(c.Fn).Join(c.Arguments()) }

// Pos returns where a symbol or call was written, if that is known.
func (v Value) Pos() lang.Pos {
	switch v.Kind() {
	case Symbol:
		return As[Name](v).Pos
	case Language:
		return As[Call](v).Pos
	default:
		return lang.Pos{}
	}
}

// Definition is the code of a closure or builtin. The runtime provides both.
type Definition interface {
	// Formals returns each formal's default, or Missing.
	Formals() Items
	// Body returns a closure's body, or a call to .Primitive with a builtin's name.
	Body() Value
}

// Function is a closure or a builtin.
type Function struct {
	Header
	Definition
	Env Value // of a closure
}

// Function returns the parts of a function, or nil for any other value.
func (v Value) Function() *Function {
	if !v.IsFunction() {
		return nil
	}
	return As[Function](v)
}

type external struct {
	Header
	data any
}

// Wrap returns a value that carries Go data by reference, such as a connection.
func Wrap[T any](data *T) Value { return (&external{NewHeader(External), data}).Value() }

// Unwrap returns the data that Wrap put in v, or nil if v holds no *T.
func Unwrap[T any](v Value) *T {
	if v.Kind() != External {
		return nil
	}
	data, _ := As[external](v).data.(*T)
	return data
}
