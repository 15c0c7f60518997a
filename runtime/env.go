package runtime

import (
	"fmt"
	"slices"

	"mlr/runtime/value"
)

// Env is an R environment. A function's frame keeps its known names in slots; any other name goes
// in a map. The global environment's cells are in the symbols.
type Env struct {
	value.Header
	in      *Interp
	parent  *Env
	slots   []value.Value
	layout  *layout
	mask    uint64 // has the bit of every name that may be bound here
	extra   map[string]*value.Value
	frame   *frame
	label   *envLabel
	escaped bool // something other than the running call may refer to it
	locked  bool
}

// envLabel marks an environment of the search path or a package.
type envLabel struct {
	name   string
	pkg    string
	hidden []string // the package's names that library() was told to leave out
}

// NewEnv returns an empty environment inside parent.
func NewEnv(parent *Env) *Env {
	parent.escape()
	return &Env{Header: value.NewHeader(value.Environment), in: parent.in, parent: parent, escaped: true}
}

// NewEnvOf returns an environment inside parent that holds the named items, the first of each name.
func NewEnvOf(items value.Items, parent *Env) *Env {
	env := NewEnv(parent)
	for i, name := range slices.Backward(items.Names) {
		if name != "" {
			env.Set(name, items.Values[i])
		}
	}
	return env
}

// AsEnv returns the environment that v is, or nil.
func AsEnv(v value.Value) *Env {
	if v.Kind() != value.Environment {
		return nil
	}
	return value.As[Env](v)
}

// Value returns e as an R value.
func (e *Env) Value() value.Value {
	e.escape()
	return e.Header.Value()
}

// escape keeps a frame from being reused, along with all that its arguments may still need.
func (e *Env) escape() {
	if !e.escaped {
		e.escaped = true
		e.frame.args.keep()
	}
}

// Parent returns the enclosing environment, or nil for the empty one.
func (e *Env) Parent() *Env { return e.parent }

// SetParent changes the enclosing environment.
func (e *Env) SetParent(parent *Env) {
	for ancestor := parent; ancestor != nil; ancestor = ancestor.parent {
		if ancestor == e || e.parent == nil {
			panic(value.Errorf("cycles in parent chains are not allowed"))
		}
	}
	parent.escape()
	e.parent = parent
	e.layout.open(e.in)
	e.in.epoch++
}

// Name returns the name of an environment of the search path, as search gives it, or "".
func (e *Env) Name() string {
	if e.label == nil {
		return ""
	}
	return e.label.name
}

// String returns e as R prints it.
func (e *Env) String() string {
	switch {
	case e == e.in.Global:
		return "<environment: R_GlobalEnv>"
	case e == e.in.Empty:
		return "<environment: R_EmptyEnv>"
	case e == e.in.Base:
		return "<environment: base>"
	case e.label != nil && e.label.pkg != "":
		return "<environment: " + e.label.name + ">"
	}
	return fmt.Sprintf("<environment: %p>", e)
}

// cell returns the place for name in e, which may be unbound, or nil if there is none yet.
func (e *Env) cell(name string) *value.Value {
	if e == e.in.Global {
		if sym := e.in.symbols[name]; sym != nil {
			return &sym.global
		}
		return nil
	}
	if i := e.layout.slot(name); i >= 0 {
		return &e.slots[i]
	}
	cell := e.extra[name]
	if cell == nil && e.label != nil {
		if entry := e.in.index.inPackage(e.label.pkg, name); entry != nil && !slices.Contains(e.label.hidden, name) {
			return e.in.entryCell(entry)
		}
	}
	return cell
}

func (e *Env) boundCell(name string) *value.Value {
	if cell := e.cell(name); cell != nil && *cell != unbound {
		return cell
	}
	return nil
}

// find returns the nearest binding of name and the environment that has it.
func (e *Env) find(name string) (*value.Value, *Env) {
	for bit := nameBit(name); e != nil; e = e.parent {
		if e.mask&bit != 0 {
			if cell := e.boundCell(name); cell != nil {
				return cell, e
			}
		}
	}
	return nil, nil
}

// lookup is find for compiled code.
func (e *Env) lookup(sym *symbol) *value.Value {
	in := e.in
	for ; e != in.Global; e = e.parent {
		if e == nil {
			return nil
		}
		if e.mask&sym.bit == 0 {
			continue
		}
		if e.layout != nil {
			if i := slices.Index(e.layout.symbols, sym); i >= 0 && e.slots[i] != unbound {
				return &e.slots[i]
			}
		}
		if e.extra != nil || e.label != nil {
			if cell := e.boundCell(sym.name); cell != nil {
				return cell
			}
		}
	}
	if sym.global != unbound {
		return &sym.global
	}
	return in.attachedCell(sym)
}

// writableCell returns the place for name in e, making it if need be.
func (e *Env) writableCell(name string) *value.Value {
	cell := e.cell(name)
	switch {
	case e.label != nil && e.label.pkg != "" && cell != nil:
		panic(value.Errorf("cannot change value of locked binding for '%s'", name))
	case e.locked && (cell == nil || *cell == unbound):
		panic(value.Errorf("cannot add bindings to a locked environment"))
	case cell != nil:
		return cell
	case e == e.in.Global:
		return &e.in.symbol(name).global
	case e.extra == nil:
		e.extra = map[string]*value.Value{}
		e.layout.open(e.in)
	}
	if e.label != nil {
		e.in.epoch++
	}
	fresh := unbound
	e.extra[name], e.mask = &fresh, e.mask|nameBit(name)
	return &fresh
}

// store puts v in a cell.
func store(cell *value.Value, v value.Value) {
	if cell.Kind() == value.Promise {
		value.As[promise](*cell).checkUnlocked()
	}
	v.Hold()
	cell.Release()
	*cell = v
}

// Set binds name in e.
func (e *Env) Set(name string, v value.Value) {
	if name == "" {
		panic(value.Errorf("attempt to use zero-length variable name"))
	}
	if v.IsFunction() || v.Kind() == value.Promise {
		e.in.redefine(e.in.symbol(name))
	}
	store(e.writableCell(name), v)
}

// SetLazy binds name to the value that expr will have in env when it is first needed.
func (e *Env) SetLazy(name string, expr value.Value, env *Env) {
	env.escape()
	e.Set(name, newPromise(e.in.compileFor(expr, env, tail).node, env).Value())
}

// Get returns the value of name in e itself.
func (e *Env) Get(name string) (value.Value, bool) { return e.in.read(e.boundCell(name), name) }

// Lookup returns the value of name in e or an enclosing environment.
func (e *Env) Lookup(name string) (value.Value, bool) {
	cell, _ := e.find(name)
	return e.in.read(cell, name)
}

// Watch returns the place of a global variable, which stays the same for the whole session. What is
// there may not be a value, so it is good only for telling whether the variable has changed.
func (in *Interp) Watch(name string) *value.Value { return &in.symbol(name).global }

// Glimpse returns the nearest value of name if that takes none of the user's code, or else NULL.
func (e *Env) Glimpse(name string) value.Value {
	cell, where := e.find(name)
	if cell == nil || cell.Kind() >= value.Promise && (where.label == nil || where.label.pkg == "") {
		return value.Null
	}
	return e.in.forced(*cell)
}

// Has reports whether name is bound in e itself.
func (e *Env) Has(name string) bool { return e.boundCell(name) != nil }

// Where returns the nearest environment that binds name, or nil.
func (e *Env) Where(name string) *Env {
	_, where := e.find(name)
	return where
}

// LookupFunction returns the nearest function of this name, passing over other values.
func (e *Env) LookupFunction(name string) (value.Value, bool) {
	for e != nil {
		cell, where := e.find(name)
		if cell == nil {
			break
		}
		if fn, _ := e.in.read(cell, name); fn.IsFunction() {
			return fn, true
		}
		e = where.parent
	}
	return value.Null, false
}

// Remove unbinds name in e, and reports whether it was bound.
func (e *Env) Remove(name string) bool {
	cell := e.boundCell(name)
	if cell == nil {
		return false
	}
	if e.locked {
		panic(value.Errorf("cannot remove bindings from a locked environment"))
	}
	cell.Release()
	*cell = unbound
	delete(e.extra, name)
	if e.label != nil {
		e.in.epoch++
	}
	return true
}

// Names returns the names bound in e, in byte order.
func (e *Env) Names() []string {
	var names []string
	switch {
	case e == e.in.Global:
		for name := range e.in.symbols {
			names = append(names, name)
		}
	case e.layout != nil:
		names = value.Map(e.layout.symbols, func(sym *symbol) string { return sym.name })
	case e.label != nil:
		names = e.in.index.names(e.label.pkg)
	}
	for name := range e.extra {
		names = append(names, name)
	}
	names = slices.DeleteFunc(names, func(name string) bool { return !e.Has(name) })
	slices.Sort(names)
	return names
}

// InFrameOrder puts names of e's variables as R lists those of a function: the latest locals first,
// and then the formals.
func (e *Env) InFrameOrder(names []string) {
	if e.frame == nil {
		return
	}
	rank := func(name string) int {
		if slot := e.layout.slot(name); slot >= len(e.frame.code.names) {
			return -slot
		} else if slot >= 0 {
			return slot
		}
		return -len(e.slots)
	}
	slices.SortStableFunc(names, func(a, b string) int { return rank(a) - rank(b) })
}

// IsUnsupplied reports whether name is a formal of e's function that has neither an argument nor a default.
func (e *Env) IsUnsupplied(name string) bool {
	cell := e.boundCell(name)
	return cell != nil && *cell == missingArg
}

// Lock forbids adding and removing names.
func (e *Env) Lock() { e.locked = true }

// IsLocked reports whether names may not be added or removed.
func (e *Env) IsLocked() bool { return e.locked }

// SetBindingLock forbids or allows changes to a bound name.
func (e *Env) SetBindingLock(name string, locked bool) {
	v, ok := e.Get(name)
	if !ok {
		panic(value.Errorf("no binding for \"%s\"", name))
	}
	if locked {
		// A locked binding is a fulfilled promise, which keeps it off every fast path.
		p := newPromise(nil, nil)
		p.value, p.forced, p.lockedName = v.Share(), true, &name
		v = p.Value()
	}
	*e.writableCell(name) = v
}

// IsBindingLocked reports whether name is bound and may not be changed.
func (e *Env) IsBindingLocked(name string) bool {
	cell := e.boundCell(name)
	return cell != nil && cell.Kind() == value.Promise && value.As[promise](*cell).lockedName != nil
}
