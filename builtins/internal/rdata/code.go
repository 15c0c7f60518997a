package rdata

import (
	"slices"

	rt "mlr/runtime"
	"mlr/runtime/value"
)

func (d *Decoder) environment(kind int) value.Value {
	switch kind {
	case typeGlobalEnv:
		return d.In.Global.Value()
	case typeBaseEnv, typeBaseNamespace:
		return d.In.Base.Value()
	case typeEmptyEnv:
		return d.In.Empty.Value()
	case typePackage, typeNamespace:
		d.int()
		fill(d, 8, d.chars)
		return d.remember(d.In.Global.Value()) // from which every attached package is seen
	}
	env := rt.NewEnv(d.In.Empty)
	locked := d.int() != 0
	d.remember(env.Value())
	d.enclose(env, rt.AsEnv(d.item()))
	d.bindings(env)
	if flags := d.int(); flags&0xff == typeList {
		for range d.count(d.int(), 4) {
			d.bindings(env)
		}
		d.attributes(flags)
	}
	if locked {
		env.Lock()
	}
	return withAttrs(env.Value(), itemsOf(d.item()))
}

func (d *Decoder) enclose(env, parent *rt.Env) {
	for outer := parent; outer != nil; outer = outer.Parent() {
		if outer == env {
			panic(damaged("the file is damaged: an environment encloses itself"))
		}
	}
	if parent != nil {
		env.SetParent(parent)
	}
}

// bindings reads a chain of variables into env.
func (d *Decoder) bindings(env *rt.Env) {
	d.cells(d.int(), func(name string) {
		var found promise
		if flags := d.int(); flags&0xff == typePromise {
			found = d.promise(flags)
		} else {
			found.value = d.itemWith(flags)
		}
		switch {
		case name == "" || name == "..." || found.value.IsMissing():
		case found.env != nil:
			env.SetLazy(name, found.value, found.env)
		default:
			env.Set(name, found.value)
		}
	})
}

// promise is an argument's value, or with an environment the code that gives it.
type promise struct {
	value value.Value
	env   *rt.Env
}

// promise reads an argument. One that was never evaluated may be a constant or a name; any other
// code is replaced by an error, since merely using a loaded variable must run nothing.
func (d *Decoder) promise(flags int) promise {
	d.enter()
	d.attributes(flags)
	env := d.In.Global
	if flags&hasTag != 0 {
		if own := rt.AsEnv(d.item()); own != nil {
			env = own
		}
	}
	result, expr := d.item(), d.item()
	switch d.depth--; {
	case !result.IsMissing():
		return promise{value: result}
	case expr.Kind() == value.Language:
		return promise{value.CallOf("stop", value.Str("this value was saved as code that had not run yet, and mlr does not run code from a data file")), d.In.Base}
	case expr.Kind() == value.Symbol:
		return promise{expr, env}
	}
	return promise{value: expr}
}

func (d *Decoder) closure(flags int) value.Value {
	attrs := d.attributes(flags)
	env, formals, body := rt.AsEnv(d.item()), itemsOf(d.item()), d.item()
	if env == nil || formals.Len() > 0 && (formals.Names == nil || slices.Contains(formals.Names, "")) {
		panic(damaged("the file is damaged: a function is incomplete"))
	}
	if call := body.Call(); call != nil && env == d.In.Base && call.Fn.Callee() == "::" && len(call.Fn.Call().Args) == 2 {
		// This is how Encode writes a builtin.
		if parts := call.Fn.Call().Args; len(call.Args) == 1 && call.Args[0].Symbol() == "..." {
			return d.builtin(parts[0].Symbol(), parts[1].Symbol())
		}
	}
	return withAttrs(rt.NewClosure(formals, body, env), attrs)
}

func (d *Decoder) builtin(pkg, name string) value.Value {
	if slices.Contains(d.In.PackagesWith(name), pkg) {
		return d.In.Provided(pkg + "::" + name)
	}
	return forwarder(d.In, qualified(pkg, name))
}

func qualified(pkg, name string) value.Value {
	return value.CallOf("::", value.Sym(pkg), value.Sym(name))
}

// forwarder returns a function that passes its arguments to the one that expr gives.
func forwarder(in *rt.Interp, expr value.Value) value.Value {
	return rt.NewClosure(value.Named("...", value.Missing), value.NewCall(expr, value.Of(value.Sym("..."))), in.Base)
}

// byteCode reads compiled code and returns its source, which is its first constant.
func (d *Decoder) byteCode() value.Value {
	d.int() // the number of shared cells
	return d.compiled(map[int]value.Value{})
}

func (d *Decoder) compiled(shared map[int]value.Value) value.Value {
	d.enter()
	d.item() // the instructions
	source := value.Null
	for i := range d.count(d.int(), 4) {
		var constant value.Value
		if kind := d.int(); kind == typeByteCode {
			constant = d.compiled(shared)
		} else {
			constant = d.codeCell(kind, shared)
		}
		if i == 0 {
			source = constant
		}
	}
	d.depth--
	return source
}

// codeCell reads a call or pairlist in the form that they have among compiled code's constants.
func (d *Decoder) codeCell(kind int, shared map[int]value.Value) value.Value {
	switch kind {
	case typeCodeReference:
		return shared[d.int()]
	case typeCodeShared:
		number := d.int()
		d.enter()
		shared[number] = d.codeCell(d.int(), shared).Share()
		d.depth--
		return shared[number]
	case typeCall, typePairlist, typeAttrCall, typeAttrPairlist:
	default:
		return d.item()
	}
	d.enter()
	var attrs, items value.Items
	if kind == typeAttrCall || kind == typeAttrPairlist {
		attrs = itemsOf(d.item())
	}
	name := d.item().Symbol()
	items.Add(name, d.codeCell(d.int(), shared))
	rest := itemsOf(d.codeCell(d.int(), shared))
	if d.Expansion -= rest.Len(); d.Expansion < 0 {
		panic(damaged("the file holds code that is too long"))
	}
	items = items.Join(rest)
	if d.depth--; kind == typeCall || kind == typeAttrCall {
		return withAttrs(callOf(items), attrs)
	}
	return withAttrs(items.Pairlist(), attrs)
}
