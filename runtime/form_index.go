package runtime

import (
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

func (s *specialiser) index(n *indexNode) (form, bool) {
	if n.sym.redefined {
		return form{}, false
	}
	if loop := s.work.loop; loop != nil && s.e == loop.s.e && loop.readsRound(n.call) {
		return loop.element(n)
	}
	if f, ok := s.element(n); ok {
		return f, true
	}
	container, ok := s.form(n.x.node)
	if !ok {
		return form{}, false
	}
	r := &indexReader{node: n, container: container.valueFunc()}
	if loop := s.work.loop; loop != nil {
		r.container = loop.outside(r.container)
	}
	for _, index := range n.step.indices {
		f, ok := s.form(index.node)
		if !ok {
			return form{}, false
		}
		r.indices = append(r.indices, f.valueFunc())
	}
	switch {
	case n.step.kind == field:
		f, ok := s.leaf(n.call, n.seen, r.field)
		f.isPlain = f.run == nil
		return f, ok
	case n.seen.sort == namedNumber && n.step.kind == bracket && len(r.indices) == 1:
		f := computed(n.seen.kind, r.namedElement)
		f.names, r.kind = s.named(&r.names), n.seen.kind
		return f, true
	}
	s.work.isCostly = s.work.isCostly || n.seen.sort != bareNumber
	f, ok := s.leaf(n.call, n.seen, r.subset)
	if _, isCall := n.x.node.(*callNode); f.term != nil && container.isPlain && !isCall { // it may be read twice
		f.term.window = s.window(r)
	}
	return f, ok
}

// indexReader is any indexing that needs no method.
type indexReader struct {
	node      *indexNode
	container valueFunc
	indices   []valueFunc
	kind      value.Kind
	names     naming
}

func (r *indexReader) plainContainer(e *Env) value.Value {
	x := r.container(e)
	if x.IsObject() && !e.in.isPlain(x, r.node.sym, e) {
		return unbound
	}
	return x
}

func (r *indexReader) field(e *Env) value.Value {
	x := r.plainContainer(e)
	v := peekByName(x, r.node.step.name)
	if v.IsMarker() && (x.IsNull() || x.Kind() == value.List) && !x.IsObject() {
		return vec.Dollar(x, r.node.step.name)
	}
	return v
}

// peekByName returns what a list or environment has under exactly this name, if that takes no
// evaluation, and otherwise a marker.
func peekByName(x value.Value, name string) value.Value {
	if env := AsEnv(x); env != nil {
		if cell := env.cell(name); cell != nil && cell.Kind() < value.Promise {
			return *cell
		}
	} else if at := namedPosition(x, name); at >= 0 && x.IsList() {
		return x.At(at)
	}
	return unbound
}

func namedPosition(x value.Value, name string) int {
	return vec.NamedPosition(x.Attr("names").Strings(), name)
}

// namedElement is x[i] or x["name"] of numbers with names. It makes the attributes only once.
func (r *indexReader) namedElement(e *Env) float64 {
	x, index := r.container(e), r.indices[0](e)
	at, attrs := vec.ScalarPosition(index), x.Attrs()
	if x.Kind() != r.kind || len(attrs) != 1 || attrs[0].Name != "names" {
		return giveUp
	}
	if index.Kind() == value.Character && index.Len() == 1 {
		at = namedPosition(x, index.Strings()[0])
	}
	if at < 0 || at >= x.Len() {
		return giveUp
	}
	if name := attrs[0].Value.Strings()[at]; r.names.attrs == nil || r.names.attrs[0].Value.Strings()[0] != name {
		r.names.attrs = []value.Attr{{Name: "names", Value: value.Str(name).Share()}}
	}
	return x.FloatAt(at)
}

func (r *indexReader) subset(e *Env) value.Value {
	in, x := e.in, r.plainContainer(e)
	start := len(in.scratch)
	for _, fetch := range r.indices {
		index := fetch(e)
		index.Hold()
		if in.scratch = append(in.scratch, index); index.IsMarker() || index.IsObject() {
			x = unbound
		}
	}
	indices := in.scratch[start:]
	if !x.IsMarker() {
		x = r.pick(in, x, indices)
	}
	in.dropIndices(indices)
	return x
}

func (r *indexReader) pick(in *Interp, x value.Value, indices []value.Value) value.Value {
	step := r.node.step
	if at := cellOf(x, indices); at >= 0 && step.givesBareElement(x) {
		return x.At(at)
	}
	if step.kind == element && len(indices) == 1 && indices[0].Kind() == value.Character && indices[0].Len() == 1 {
		if !x.IsAtomic() {
			return peekByName(x, indices[0].Strings()[0])
		} else if at := namedPosition(x, indices[0].Strings()[0]); at >= 0 && !x.IsObject() {
			return x.At(at)
		}
	}
	return in.quietly(func() value.Value { return step.pick(in, x, indices) })
}
