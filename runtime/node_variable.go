package runtime

import (
	"strconv"
	"strings"

	"mlr/runtime/value"
)

// variable reads a name: from its slot, from its global cell, or by a search.
type variable struct {
	place
	sym  *symbol
	expr value.Value
	tail bool
}

// place is where a value can be read with no search: a slot of the frame, or else a fixed cell.
type place struct {
	cell *value.Value
	slot int
}

// nowhere is the cell of whatever has no place. It is never written.
var nowhere = unbound

func (p *place) in(e *Env) *value.Value {
	if p.cell != nil {
		return p.cell
	}
	return &e.slots[p.slot]
}

func (s *scope) placeOf(sym *symbol) place {
	if slot := s.layout.slot(sym.name); slot >= 0 {
		return place{slot: slot}
	}
	if s.isGlobal {
		return place{cell: &sym.global}
	}
	return place{cell: &nowhere}
}

func (s *scope) variable(expr value.Value, at position) node {
	name := expr.Symbol()
	if digits, ok := strings.CutPrefix(name, ".."); ok {
		if i, err := strconv.Atoi(digits); err == nil {
			return dotElement(i - 1)
		}
	}
	if expr.IsMissing() {
		return goNode(func() value.Value { panic(value.Errorf("argument is missing, with no default")) })
	}
	sym := s.in.symbol(name)
	return &variable{s.placeOf(sym), sym, expr, at&tail != 0}
}

func (n *variable) eval(e *Env) value.Value {
	cell := n.in(e)
	if cell.Kind() < value.Promise {
		return *cell
	}
	if *cell == unbound {
		if cell = e.lookup(n.sym); cell == nil {
			e.in.push(n.expr)
			panic(e.notFound("object '%s' not found", n.sym.name))
		}
		if cell.Kind() < value.Promise {
			return *cell
		}
	}
	if cell.Kind() != value.Promise {
		e.in.push(n.expr)
		e.in.read(cell, n.sym.name) // fails, with the reason
	}
	held := *cell
	v := value.As[promise](held).force(e.in)
	if !n.tail {
		e.in.invisible = false
	}
	if *cell == held {
		unwrap(cell)
	}
	return v
}

// peek returns the variable's value if that takes no evaluation, and otherwise a marker.
func (n *variable) peek(e *Env) value.Value {
	cell := n.in(e)
	if cell.Kind() < value.Promise {
		return *cell
	}
	if *cell == unbound {
		if cell = e.lookup(n.sym); cell == nil {
			return unbound
		}
	}
	switch {
	case cell.Kind() < value.Promise:
		return *cell
	case isPromise(*cell) && value.As[promise](*cell).forced:
		return unwrap(cell)
	}
	return unbound
}

// unwrap returns the value of the forced promise in a cell, and puts it there for quicker reading.
func unwrap(cell *value.Value) value.Value {
	p := value.As[promise](*cell)
	if p.lockedName == nil {
		p.value.Hold()
		*cell = p.value
	}
	return p.value
}

// notFound returns the error for a name that e cannot see.
func (e *Env) notFound(layout, name string) *value.Fault {
	fault := value.Errorf(layout, name)
	fault.Unknown = name
	e.in.searched, e.in.searchedForFunction = e, strings.Contains(layout, "function")
	return fault
}

// dotElement is ..1 and its kin, counted from 0.
type dotElement int

func (n dotElement) eval(e *Env) value.Value { return e.Dot(int(n)) }

// operand is a node whose value can often be read from its place, without calling it.
type operand struct {
	place
	node node
}

func (s *scope) operand(expr value.Value) operand {
	switch n := s.compile(expr, 0).(type) {
	case *variable:
		return operand{n.place, n}
	case *constant:
		return operand{place{cell: &n.value}, n}
	default:
		return operand{place{cell: &nowhere}, n}
	}
}

// peekFunction returns the function that sym names if that takes no evaluation, and otherwise NULL.
func (e *Env) peekFunction(sym *symbol) value.Value {
	var cell *value.Value
	switch {
	case sym == nil:
	case sym.redefined:
		cell = e.lookup(sym)
	default:
		cell = e.in.attachedCell(sym)
	}
	// The commonest way to meet data is a global variable named like a builtin, such as c or t.
	if sym != nil && cell == &sym.global && cell.Kind() < value.Closure {
		cell = e.in.attachedCell(sym)
	}
	if cell != nil && isPromise(*cell) && value.As[promise](*cell).forced && cell != sym.attached {
		unwrap(cell)
	}
	if cell == nil || !cell.IsFunction() {
		return value.Null
	}
	return *cell
}

// function returns the function that sym names, or NULL.
func (e *Env) function(sym *symbol) value.Value {
	fn := e.peekFunction(sym)
	if fn.IsNull() {
		fn, _ = e.LookupFunction(sym.name)
	}
	return fn
}

func (e *Env) mustFunction(sym *symbol, call value.Value) value.Value {
	fn := e.function(sym)
	if fn.IsNull() {
		e.in.push(call)
		panic(e.notFound("could not find function \"%s\"", sym.name))
	}
	return fn
}
