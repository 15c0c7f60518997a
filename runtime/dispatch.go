package runtime

import (
	"slices"
	"strings"

	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// dispatch records how a method was reached, for NextMethod.
type dispatch struct {
	generic *symbol
	group   *symbol  // or nil
	method  *symbol  // or nil, if no method was looked up
	rest    []string // the classes after the method's own
}

type classMethod struct {
	class  string
	symbol *symbol
}

func (in *Interp) methodSymbol(generic *symbol, class string) *symbol {
	for _, m := range generic.methods {
		if m.class == class {
			return m.symbol
		}
	}
	sym := in.symbol(generic.name + "." + class)
	if entry := in.index.anyPackage(sym.name); entry != nil && entry.Builtin != nil && sym.registered.IsNull() {
		sym.registered = *in.entryCell(entry)
	}
	generic.methods = append(generic.methods, classMethod{class, sym})
	return sym
}

// RegisterMethod makes fn a method that dispatch finds from anywhere.
func (in *Interp) RegisterMethod(generic, class string, fn value.Value) {
	in.methodSymbol(in.symbol(generic), class).registered = fn
	in.methodEpoch++
	in.epoch++
}

// methodFor returns the method for one class, or NULL. Every builtin method is registered,
// whether or not its package is attached.
func (in *Interp) methodFor(generic *symbol, class string, env *Env) value.Value {
	sym := in.methodSymbol(generic, class)
	if sym.redefined {
		if fn := env.function(sym); fn.Kind() == value.Closure || sym.registered.IsNull() && !fn.IsNull() {
			return fn
		}
	}
	return sym.registered
}

func (in *Interp) findMethod(generic, group *symbol, classes []string, env *Env) (value.Value, *dispatch) {
	for i, class := range classes {
		owner, method := generic, in.methodFor(generic, class, env)
		if method.IsNull() && group != nil {
			owner, method = group, in.methodFor(group, class, env)
		}
		if !method.IsNull() && (method.Kind() != value.Builtin || !in.index.isDormant(class)) {
			return method, in.methodSymbol(owner, class).reachedFrom(generic, group, classes[i+1:])
		}
	}
	return value.Null, nil
}

// reachedFrom reuses the method's latest record if it can. Records are never changed.
func (method *symbol) reachedFrom(generic, group *symbol, rest []string) *dispatch {
	if d := method.latest; d == nil || d.generic != generic || d.group != group || !slices.Equal(d.rest, rest) {
		method.latest = &dispatch{generic, group, method, rest}
	}
	return method.latest
}

var defaultClass = []string{"default"}

func (in *Interp) findMethodOrDefault(generic, group *symbol, classes []string, env *Env) (value.Value, *dispatch) {
	if method, d := in.findMethod(generic, group, classes, env); d != nil {
		return method, d
	}
	return in.findMethod(generic, nil, defaultClass, env)
}

// FindMethod returns the method of a generic for the first of the classes that has one, or NULL.
func (c *Call) FindMethod(generic string, classes []string) value.Value {
	method, _ := c.findMethod(c.symbol(generic), nil, classes, c.env)
	return method
}

var implicitClasses = map[value.Kind][]string{
	value.Integer: {"integer", "numeric"}, value.Double: {"double", "numeric"},
	value.Logical: {"logical"}, value.Character: {"character"}, value.List: {"list"},
}

// DispatchClasses returns the classes that S3 dispatch tries for v.
func DispatchClasses(v value.Value) []string {
	if v.IsObject() {
		return v.Class()
	}
	own, common := implicitClasses[v.Kind()]
	switch isArray := !v.Attr("dim").IsNull(); {
	case isArray && common:
		return slices.Concat(v.Class(), own)
	case isArray:
		return append(v.Class(), v.Mode())
	case common:
		return own
	}
	return v.Class()
}

// dispatchObject evaluates the argument that a generic's first formal would take.
func (in *Interp) dispatchObject(formals []string, args *argList) value.Value {
	at := 0
	if args.names != nil && len(formals) > 0 && formals[0] != "..." {
		if at = slices.IndexFunc(args.names, func(s string) bool { return s != "" && strings.HasPrefix(formals[0], s) }); at < 0 {
			at = max(0, slices.Index(args.names, ""))
		}
	}
	if at >= len(args.values) || args.isAbsent(at) {
		return value.Null
	}
	return in.forced(args.values[at])
}

// forceAhead evaluates the argument that a generic looks at before the one it dispatches on.
func (in *Interp) forceAhead(b *builtin, args *argList) {
	at := slices.Index(args.names, b.First)
	if at < 0 && args.names == nil {
		at = slices.Index(b.names, b.First)
	}
	if at >= 0 && at < len(args.values) && !args.isAbsent(at) {
		in.forced(args.values[at])
	}
}

// builtinMethod returns the method that takes the place of a generic builtin, if there is one.
func (in *Interp) builtinMethod(b *builtin, call value.Value, args *argList, env *Env) (value.Value, *dispatch) {
	var group *symbol
	if b.name == "$" {
		quoteFieldName(args)
	}
	if args.names != nil && strings.HasPrefix(b.First, FirstWritten) {
		in.dispatchObject(nil, args)
	} else if len(args.values) > 1 && b.First != "" {
		in.forceAhead(b, args)
	}
	object := in.dispatchObject(b.names, args)
	isPrimitive := b.Flags&Primitive != 0 || b.Group != ""
	if isPrimitive && !object.IsObject() && b.Group != "Ops" {
		return value.Null, nil
	}
	if b.Group != "" {
		group = in.symbol(b.Group)
	}
	switch {
	case b.Group == "Ops" && len(args.values) == 2:
		return in.operatorMethod(b.generic, group, call, [2]value.Value{object, in.forced(args.values[1])}, env)
	case isPrimitive:
		return in.findMethod(b.generic, group, object.Attr("class").Strings(), env)
	}
	isBare, rank := object.Kind() <= value.List && !object.IsObject(), min(object.Attr("dim").Len(), 3)
	if isBare && b.plainAt[object.Kind()][rank] == in.methodEpoch {
		return value.Null, nil
	}
	classes := DispatchClasses(object)
	method, d := in.findMethodOrDefault(b.generic, nil, classes, env)
	mayBeDefined := func(class string) bool { return in.methodSymbol(b.generic, class).redefined }
	isOwn := d == nil || BuiltinOf(method) == b.Builtin // a generic's Fn is also found as its default method
	if isBare && isOwn && !slices.ContainsFunc(classes, mayBeDefined) && !mayBeDefined("default") {
		b.plainAt[object.Kind()][rank] = in.methodEpoch
		return value.Null, nil
	}
	return method, d
}

// operatorMethod dispatches on either operand.
func (in *Interp) operatorMethod(generic, group *symbol, call value.Value, operands [2]value.Value, env *Env) (value.Value, *dispatch) {
	left, leftFound := in.findMethod(generic, group, operands[0].Attr("class").Strings(), env)
	right, rightFound := in.findMethod(generic, group, operands[1].Attr("class").Strings(), env)
	switch {
	case rightFound == nil || vec.Identical(left, right):
		return left, leftFound
	case leftFound == nil:
		return right, rightFound
	case operands[1].Inherits("difftime"):
		return left, leftFound
	case operands[0].Inherits("difftime"):
		return right, rightFound
	}
	if method, found := in.findMethod(generic, nil, []string{pairClass(operands)}, env); found != nil {
		return method, found
	}
	in.push(call)
	in.Warn("Incompatible methods (\"%s\", \"%s\") for \"%s\"", leftFound.method.name, rightFound.method.name, generic.name)
	in.pop()
	return value.Null, nil
}

// operandMethods is R's .Method: the name of the running method for each operand that has it.
func (f *frame) operandMethods() value.Value {
	d := f.dispatch
	return value.Strings(value.Map(f.args.values, func(operand value.Value) string {
		if _, own := f.in.findMethod(d.generic, d.group, f.in.forced(operand).Attr("class").Strings(), f.caller); own != nil && own.method == d.method {
			return d.method.name
		}
		return ""
	})).Share()
}

// applySummaryMethod gives the method an na.rm, as R always does.
func (in *Interp) applySummaryMethod(method, call value.Value, given *argList, caller *Env, d *dispatch) value.Value {
	args := in.newArgs()
	args.startLabels()
	for i := range given.values {
		args.forward(given, i)
	}
	args.push(value.False)
	args.label("na.rm", value.False)
	result := in.apply(method, call, args, caller, d)
	in.releaseArgs(args)
	return result
}

// NoMethod returns the error of a generic that has no method for object.
func (in *Interp) NoMethod(generic string, object value.Value) *value.Fault {
	classes := DispatchClasses(object)
	text := classes[0]
	if len(classes) > 1 {
		text = "c('" + strings.Join(classes, "', '") + "')"
	}
	return value.Errorf("no applicable method for '%s' applied to an object of class \"%s\"", generic, text)
}

// useMethod calls the method for object with the arguments of f's own call.
func (f *frame) useMethod(generic *symbol, object, call value.Value) value.Value {
	in := f.in
	method, d := in.findMethodOrDefault(generic, nil, DispatchClasses(object), f.caller)
	if d == nil {
		method, d = in.findMethodOrDefault(generic, nil, DispatchClasses(object), f.parent)
	}
	if d == nil {
		if method = in.defaultBuiltin(generic); method.IsNull() {
			in.push(call)
			panic(in.NoMethod(generic.name, object))
		}
		d = &dispatch{generic: generic}
	}
	f.args.owned = false
	return in.apply(method, in.stack[f.position-1].call, f.args, f.caller, d)
}

// defaultBuiltin returns the builtin that is a generic's own default method, or NULL.
func (in *Interp) defaultBuiltin(generic *symbol) value.Value {
	entry := in.index.anyPackage(generic.name)
	if entry == nil || entry.Builtin == nil || entry.Builtin.Flags&Generic == 0 && entry.Builtin.Group == "" {
		return value.Null
	}
	return *in.entryCell(entry)
}

func (in *Interp) callNext(d *dispatch, call value.Value, args *argList, env *Env) value.Value {
	method, next := in.findMethodOrDefault(d.generic, d.group, d.rest, env)
	if next == nil {
		if method, next = in.defaultBuiltin(d.generic), d; method.IsNull() {
			panic(value.Errorf("no method to invoke"))
		}
	}
	return in.apply(method, call, args, env, next)
}

// inferDispatch works out where a method that was called by its own name stands.
func (in *Interp) inferDispatch(name string, object value.Value) *dispatch {
	classes := DispatchClasses(object)
	for i, class := range classes {
		if generic, ok := strings.CutSuffix(name, "."+class); ok {
			return &dispatch{generic: in.symbol(generic), rest: classes[i+1:]}
		}
	}
	generic, _, _ := strings.Cut(name, ".")
	return &dispatch{generic: in.symbol(generic), rest: classes}
}

// Generic returns the name of the generic that dispatched to this builtin, such as "+" in a method
// of Ops, or else the builtin's own name.
func (c *Call) Generic() string {
	if c.dispatch == nil {
		return c.builtin.name
	}
	return c.dispatch.generic.name
}

// Next calls the next method with this builtin's own arguments.
func (c *Call) Next() value.Value {
	d := c.dispatch
	if d == nil {
		d = c.inferDispatch(c.builtin.name, c.dispatchObject(c.builtin.names, c.args))
	}
	result := c.callNext(d, c.call, c.args, c.env)
	c.hidden, c.invisible = c.invisible, false
	return result
}

// NextMethod is R's NextMethod, called from a closure. The builtin's dots replace or add to the
// closure's arguments.
func (c *Call) NextMethod() value.Value {
	f := c.env.running()
	if f == nil {
		panic(value.Errorf("NextMethod called from outside a method dispatch"))
	}
	call, d := c.stack[f.position-1].call, f.dispatch
	if d == nil {
		d = c.inferDispatch(call.Callee(), c.dispatchObject(f.code.names, f.args))
	}
	args := c.newArgs()
	args.startLabels()
	for i := range f.args.values {
		if name := f.args.name(i); name == "" || !slices.Contains(c.plan.dotNames, name) {
			f.passOn(i, args)
		}
	}
	(&dots{args: c.args, plan: c.plan}).forwardTo(args)
	result := c.callNext(d, call, args, f.caller)
	c.releaseArgs(args)
	c.hidden, c.invisible = c.invisible, false
	return result
}

// passOn gives argument i to the next method. One that matched a formal goes as that formal's name,
// so the next method sees any change to it.
func (f *frame) passOn(i int, to *argList) {
	formal := slices.Index(f.plan.source, i)
	if formal < 0 || f.args.isAbsent(i) || f.slots[formal].IsMarker() {
		to.forward(f.args, i)
		return
	}
	if isPromise(f.slots[formal]) {
		to.pushPromise(goNode(func() value.Value { return f.in.forced(f.slots[formal]) }), &f.Env)
	} else {
		to.push(f.slots[formal])
	}
	to.label(f.args.name(i), value.Sym(f.code.names[formal]))
}

// withoutMethods checks that a generic has no method but its own Fn for numbers or strings without a class.
func withoutMethods(b *builtin) check {
	heldAt := 0
	return func(e *Env) bool {
		if in := e.in; heldAt != in.methodEpoch {
			for _, class := range [...]string{"matrix", "array", "logical", "integer", "double", "numeric", "character", "default"} {
				method := in.methodSymbol(b.generic, class)
				if method.redefined || !method.registered.IsNull() && BuiltinOf(method.registered) != b.Builtin {
					return false
				}
			}
			heldAt = in.methodEpoch
		}
		return true
	}
}

// pairClass names two operands by their most general classes, in sorted order, as in "Date.POSIXt".
// A method for it settles a clash between their own methods.
func pairClass(operands [2]value.Value) string {
	left, right := operands[0].Class(), operands[1].Class()
	a, b := left[len(left)-1], right[len(right)-1]
	return min(a, b) + "." + max(a, b)
}
