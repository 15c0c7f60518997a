package runtime

import (
	"slices"

	"mlr/runtime/value"
)

// Markers stand in cells that hold no value, and carry control flow up through statement nodes.
var (
	unbound      = value.Mark(0)
	missingArg   = value.Mark(1)
	returnSignal = value.Mark(2)
	breakSignal  = value.Mark(3)
	nextSignal   = value.Mark(4)
)

// symbol is what a session knows about one name.
type symbol struct {
	name   string
	bit    uint64      // its bit in an environment's mask
	global value.Value // its cell in the global environment

	// redefined is set once user code may have bound the name to a function. Until then a call
	// can go straight to the search path, and an operator can run inline.
	redefined bool

	attached   *value.Value // its cell further along the search path, or nil
	attachedAt int          // the epoch for which attached is right

	methods    []classMethod // of a generic: the symbol generic.class for each class tried
	latest     *dispatch     // of a method
	registered value.Value   // of a method: the builtin or registered function, or NULL
	isReliedOn bool          // of a method: a form assumes that user code has not defined it
}

func nameBit(name string) uint64 {
	if name == "" {
		return 1
	}
	return 1 << ((uint(len(name))*11 + uint(name[0])*5 + uint(name[len(name)-1])) % 64)
}

func (in *Interp) symbol(name string) *symbol {
	sym := in.symbols[name]
	if sym == nil {
		sym = &symbol{name: name, bit: nameBit(name), global: unbound}
		in.symbols[name] = sym
	}
	return sym
}

// redefine notes that user code may bind sym. That matters only if it could hide a builtin.
func (in *Interp) redefine(sym *symbol) {
	if !sym.redefined {
		in.methodEpoch++
		if sym.redefined = true; sym.isReliedOn || in.index.entries[sym.name] != nil {
			in.epoch++
		}
	}
}

// attachedCell returns sym's cell beyond the global environment, or nil.
func (in *Interp) attachedCell(sym *symbol) *value.Value {
	if sym.attachedAt != in.epoch {
		sym.attached, _ = in.Global.parent.find(sym.name)
		sym.attachedAt = in.epoch
	}
	return sym.attached
}

// layout gives a slot to each formal and assigned name of a function.
type layout struct {
	symbols []*symbol
	mask    uint64

	// seesGlobal is true while every environment of this layout has been directly inside the global
	// one and has had no other names. Until the epoch changes, any other name then means a global.
	seesGlobal bool
	isReliedOn bool // so the epoch must change when seesGlobal ends
}

// relyOnGlobal returns seesGlobal, to a caller that will assume it while the epoch lasts. l may be nil.
func (l *layout) relyOnGlobal() bool {
	if l == nil || !l.seesGlobal {
		return false
	}
	l.isReliedOn = true
	return true
}

// open ends seesGlobal. l may be nil.
func (l *layout) open(in *Interp) {
	if l != nil && l.seesGlobal {
		if l.seesGlobal = false; l.isReliedOn {
			in.epoch++
		}
	}
}

// newEnv returns an environment with no parent or frame yet, and every slot unbound.
func (l *layout) newEnv(in *Interp) *Env {
	slots := slices.Repeat([]value.Value{unbound}, len(l.symbols))
	return &Env{Header: value.NewHeader(value.Environment), in: in, slots: slots, layout: l, mask: l.mask, escaped: true}
}

func (l *layout) slot(name string) int {
	if l != nil {
		for i, sym := range l.symbols {
			if sym.name == name {
				return i
			}
		}
	}
	return -1
}

func (l *layout) add(in *Interp, name string) {
	sym := in.symbol(name)
	if l.slot(sym.name) < 0 {
		l.symbols, l.mask = append(l.symbols, sym), l.mask|sym.bit
		in.redefine(sym)
	}
}
