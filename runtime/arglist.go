package runtime

import "mlr/runtime/value"

// argList holds the arguments of one call, in the order written, with ... expanded. Lists and
// their promises are reused unless something may still refer to them.
type argList struct {
	values []value.Value // each a value, a promise or value.Missing
	names  []string      // nil, or one for each value
	exprs  []value.Value // what the caller wrote; nil if that is the values themselves
	owned  bool          // the first value may be changed in place

	promises  []*promise
	promised  int // how many of promises are in use
	nameSpace []string
	exprSpace []value.Value
	kept      bool
	nextSpare *argList
}

func (in *Interp) newArgs() *argList {
	a := in.spareArgs
	if a == nil {
		return &argList{}
	}
	in.spareArgs, a.nextSpare = a.nextSpare, nil
	return a
}

func (in *Interp) releaseArgs(a *argList) {
	if a.kept {
		return
	}
	for i, v := range a.values {
		v.Release()
		a.values[i] = value.Null
	}
	for _, p := range a.promises[:a.promised] {
		p.reset()
		p.env = nil // or a frame that keeps this list next would keep every frame before it
	}
	a.values, a.promised, a.owned = a.values[:0], 0, false
	a.nextSpare, in.spareArgs = in.spareArgs, a
}

// keep stops the list, and all that its promises need, from being reused.
func (a *argList) keep() {
	if a.kept {
		return
	}
	a.kept = true
	for _, v := range a.values {
		if v.Kind() != value.Promise {
			continue
		}
		p := value.As[promise](v)
		if p.owner.keep(); !p.forced {
			p.env.escape()
		}
	}
}

func (a *argList) push(v value.Value) {
	v.Hold()
	a.values = append(a.values, v)
}

// pushFor is push for a builtin, which only borrows v if it is Pure.
func (a *argList) pushFor(v value.Value, isBorrowed bool) {
	if isBorrowed {
		v.Borrow()
	} else {
		v.Hold()
	}
	a.values = append(a.values, v)
}

func (a *argList) pushPromise(n node, env *Env) {
	if a.promised == len(a.promises) {
		a.promises = append(a.promises, &promise{Header: value.NewHeader(value.Promise), owner: a})
	}
	p := a.promises[a.promised]
	a.promised++
	p.node, p.env = n, env
	a.values = append(a.values, p.Value())
}

// startLabels prepares for names and expressions to be given one at a time by label.
func (a *argList) startLabels() {
	a.names, a.nameSpace, a.exprSpace = nil, a.nameSpace[:0], a.exprSpace[:0]
	a.exprs = a.exprSpace
}

// label gives the latest value its name and expression.
func (a *argList) label(name string, expr value.Value) {
	a.nameSpace, a.exprSpace = append(a.nameSpace, name), append(a.exprSpace, expr)
	a.exprs = a.exprSpace
	if name != "" || a.names != nil {
		a.names = a.nameSpace
	}
}

// forward appends argument i of another list.
func (a *argList) forward(from *argList, i int) {
	a.push(from.values[i])
	a.label(from.name(i), from.expr(i))
}

func (a *argList) name(i int) string {
	if a.names == nil {
		return ""
	}
	return a.names[i]
}

func (a *argList) expr(i int) value.Value {
	if a.exprs == nil {
		return a.values[i]
	}
	return a.exprs[i]
}

// isAbsent reports whether argument i was left empty, or names a formal that was and has no default.
func (a *argList) isAbsent(i int) bool {
	v := a.values[i]
	if v.Kind() != value.Promise {
		return v.IsMissing()
	}
	p, name := value.As[promise](v), a.expr(i).Symbol()
	return name != "" && !p.forced && p.env.frame != nil && p.env.frame.isMissing(name, false)
}

// dots is the value of ... in a frame: some of the arguments of its call.
type dots struct {
	value.Header
	args *argList
	plan *plan
}

func (e *Env) dots() *dots {
	cell, _ := e.find("...")
	if cell == nil || cell.Kind() != value.Dots {
		panic(value.Errorf("'...' used in an incorrect context"))
	}
	return value.As[dots](*cell)
}

func (d *dots) forwardTo(a *argList) {
	for _, i := range d.plan.dots {
		a.forward(d.args, i)
	}
}

func (d *dots) exprs() value.Items {
	return value.Items{Values: value.Map(d.plan.dots, d.args.expr), Names: d.plan.dotNames}
}

// DotExprs returns the expressions in the ... that e can see.
func (e *Env) DotExprs() value.Items { return e.dots().exprs() }

// Dot returns element i, counted from 0, of the ... that e can see.
func (e *Env) Dot(i int) value.Value {
	d := e.dots()
	if i < 0 || i >= len(d.plan.dots) {
		panic(value.Errorf("the ... list contains fewer than %d elements", i+1))
	}
	return e.in.forced(d.args.values[d.plan.dots[i]])
}
