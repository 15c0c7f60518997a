package rdata

import (
	"slices"
	"strings"
	"unicode/utf8"

	rt "mlr/runtime"
	"mlr/runtime/value"
)

// The versions of R that a stream claims to come from and to need, as 0xMMmmpp.
const (
	writerVersion = 0x040503
	needsFor2     = 0x020300
	needsFor3     = 0x030500
)

type encoder struct {
	sink
	in           *rt.Interp
	symbols      map[string]int
	environments map[*rt.Env]int
	depth        int
}

// Encode returns v in version 2 or 3 of the format, binary or ASCII.
func Encode(in *rt.Interp, v value.Value, version int, ascii bool) []byte {
	e := encoder{sink: sink{[]byte("X\n"), ascii}, in: in, symbols: map[string]int{}, environments: map[*rt.Env]int{}}
	if ascii {
		e.data[0] = 'A'
	}
	e.int(version)
	e.int(writerVersion)
	if version == 2 {
		e.int(needsFor2)
	} else {
		e.int(needsFor3)
		e.text("UTF-8")
	}
	e.item(v)
	return e.data
}

func (e *encoder) item(v value.Value) {
	if e.depth++; e.depth > maxDepth {
		panic(value.Errorf("the value is nested too deeply to save"))
	}
	switch v.Kind() {
	case value.Nil:
		e.int(typeNull)
	case value.Symbol:
		e.symbol(v.Symbol())
	case value.Pairlist:
		e.cells(typePairlist, v.Items(), v.WithoutAttrs("names"))
	case value.Language:
		e.cells(typeCall, v.Call().Items(), v)
	case value.Closure:
		e.start(typeClosure|hasTag, v)
		e.attributes(v)
		e.item(v.Function().Env)
		e.cells(typePairlist, v.Function().Formals(), value.Null)
		e.item(v.Function().Body())
	case value.Builtin:
		e.item(e.standIn(v))
	case value.Environment:
		e.environment(rt.AsEnv(v))
	case value.External:
		panic(value.Errorf("mlr cannot save this object, which holds data that only this session can use"))
	default:
		e.vector(v)
		e.attributes(v)
	}
	e.depth--
}

func (e *encoder) start(flags int, v value.Value) {
	if v.HasAttrs() {
		flags |= hasAttrs
	}
	if v.IsObject() {
		flags |= isObject
	}
	e.int(flags)
}

func (e *encoder) attributes(v value.Value) {
	if v.HasAttrs() {
		e.cells(typePairlist, attributesOf(v), value.Null)
	}
}

func attributesOf(v value.Value) value.Items {
	var items value.Items
	for _, attr := range v.Attrs() {
		// readr's tables carry a pointer, which R too does not bring back.
		if attr.Name != "problems" || attr.Value.Kind() != value.External {
			items.Add(attr.Name, attr.Value)
		}
	}
	return items
}

// cells writes a chain whose first cell has the given type and the attributes of owner.
func (e *encoder) cells(kind int, items value.Items, owner value.Value) {
	for i, v := range items.Values {
		if items.Name(i) != "" {
			kind |= hasTag
		}
		e.start(kind, owner)
		if e.attributes(owner); items.Name(i) != "" {
			e.symbol(items.Name(i))
		}
		e.item(v)
		kind, owner = typePairlist, value.Null
	}
	e.int(typeNull)
}

func (e *encoder) vector(v value.Value) {
	kinds := [...]int{
		value.Raw: typeRaw, value.Logical: typeLogical, value.Integer: typeInteger, value.Double: typeDouble,
		value.Complex: typeComplex, value.Character: typeCharacter, value.List: typeList, value.Expression: typeExpression,
	}
	e.start(kinds[v.Kind()], v)
	e.int(v.Len())
	switch v.Kind() {
	case value.Raw:
		e.bytes(v.Bytes())
	case value.Logical, value.Integer:
		each(v.Ints(), func(i int32) { e.int(int(i)) })
	case value.Double:
		each(v.Floats(), e.float)
	case value.Complex:
		each(v.Complexes(), func(z complex128) { e.float(real(z)); e.float(imag(z)) })
	case value.Character:
		each(v.Strings(), e.chars)
	default:
		each(e.listElements(v), e.item)
	}
}

func each[T any](elements []T, write func(T)) {
	for _, element := range elements {
		write(element)
	}
}

func (e *encoder) chars(text string) {
	switch {
	case text == value.NAString:
		e.int(typeChars)
		e.int(-1)
		return
	case strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }):
		e.int(typeChars | isUTF8)
	default:
		e.int(typeChars | isASCII)
	}
	e.text(text)
}

// refer writes a reference to key if it has been seen, and otherwise gives it the next number.
func refer[K comparable](e *encoder, seen map[K]int, key K) bool {
	number, found := seen[key]
	switch {
	case !found:
		seen[key] = len(e.symbols) + len(e.environments) + 1
	case number < 1<<23:
		e.int(typeReference | number<<8)
	default:
		e.int(typeReference)
		e.int(number)
	}
	return found
}

func (e *encoder) symbol(name string) {
	if name == "" {
		e.int(typeMissing)
	} else if !refer(e, e.symbols, name) {
		e.int(typeSymbol)
		e.chars(name)
	}
}

func (e *encoder) environment(env *rt.Env) {
	switch {
	case env == e.in.Base:
		e.int(typeBaseEnv)
	case env == e.in.Empty:
		e.int(typeEmptyEnv)
	case env == e.in.Global || strings.HasPrefix(env.Name(), "package:"):
		e.int(typeGlobalEnv)
	case !refer(e, e.environments, env):
		e.int(typeEnvironment)
		e.int(int(value.BoolToInt(env.IsLocked())))
		e.item(env.Parent().Value())
		e.cells(typePairlist, e.variables(env), value.Null)
		e.int(typeNull) // no hash table
		e.cells(typePairlist, attributesOf(env.Value()), value.Null)
	}
}

// variables returns the values in env, less arguments that are missing or fail.
func (e *encoder) variables(env *rt.Env) value.Items {
	var items value.Items
	for _, name := range env.Names() {
		if name != "..." {
			e.in.Try(func() {
				v, _ := env.Get(name)
				items.Add(name, v)
			})
		}
	}
	return items
}

// standIn returns a closure that does in R what a builtin does here.
func (e *encoder) standIn(fn value.Value) value.Value {
	def := rt.BuiltinOf(fn)
	for _, pkg := range e.in.PackagesWith(def.Name) {
		if rt.BuiltinOf(e.in.Provided(pkg+"::"+def.Name)) == def {
			return forwarder(e.in, qualified(pkg, def.Name))
		}
	}
	e.in.Warn("a function that mlr built while running cannot be saved; make it again after loading")
	message := value.Str("this function could not be saved; make it again")
	return rt.NewClosure(value.Named("...", value.Missing), value.CallOf("stop", message), e.in.Base)
}

// listElements returns the elements of a list, with the functions of a model's family as calls
// that make the family again.
func (e *encoder) listElements(list value.Value) []value.Value {
	name, args, ok := FamilyCall(list)
	if !ok {
		return list.Elems()
	}
	family, elems := value.NewCall(qualified("stats", name), args).Share(), make([]value.Value, list.Len())
	for i, elem := range list.Elems() {
		switch part := value.CallOf("$", family, value.Sym(list.Names()[i])); {
		case elem.IsFunction():
			elems[i] = forwarder(e.in, part)
		case elem.Kind() == value.Expression || elem.Kind() == value.Language:
			elems[i] = value.ListOfKind(value.Expression, []value.Value{value.CallOf("eval", part)})
		default:
			elems[i] = elem
		}
	}
	return elems
}

// FamilyCall returns the function of package stats, and its arguments, that make a model's family.
func FamilyCall(list value.Value) (name string, args value.Items, ok bool) {
	family, link := list.Field("family"), list.Field("link")
	links := []string{"logit", "probit", "cauchit", "cloglog", "identity", "log", "sqrt", "1/mu^2", "inverse"}
	isString := func(v value.Value) bool { return v.Kind() == value.Character && v.Len() == 1 }
	if !list.Inherits("family") || !isString(family) || !isString(link) || !slices.Contains(links, link.Strings()[0]) {
		return "", args, false
	}
	switch name, args = family.Strings()[0], value.Named("link", link); name {
	case "quasi":
		variance := list.Field("varfun")
		return name, args.With("variance", variance), isString(variance)
	case "binomial", "gaussian", "Gamma", "inverse.gaussian", "poisson", "quasibinomial", "quasipoisson":
		return name, args, true
	}
	return "", args, false
}
