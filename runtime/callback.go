package runtime

import (
	"slices"

	"mlr/runtime/value"
)

// Callback is an R function that a builtin calls again and again.
type Callback struct {
	c     *Call
	fn    value.Value
	shape *callShape
}

// callShape is how a callback's call is written.
type callShape struct {
	call        value.Value
	withoutDots value.Items
	hasDots     bool
}

func newCallShape(text string) *callShape {
	s := &callShape{call: Parse(text)}
	args := s.call.Call().Arguments()
	for i, expr := range args.Values {
		if !isDots(expr) {
			s.withoutDots.Add(args.Name(i), expr)
		}
	}
	s.hasDots = slices.ContainsFunc(args.Values, isDots)
	return s
}

// Callback prepares to call fn. The shape, such as "FUN(X[[i]], ...)", is the call that errors and
// substitute see; it gives the arguments their names, and its ... passes on the builtin's own.
func (c *Call) Callback(fn value.Value, shape string) Callback {
	parsed, known := c.shapes[shape]
	if !known {
		parsed = newCallShape(shape)
		c.shapes[shape] = parsed
	}
	if !fn.IsFunction() {
		panic(notAFunction())
	}
	return Callback{c, fn, parsed}
}

// Call passes one value for each argument of the shape other than its dots. The function may keep
// them, so give it fresh ones each time.
func (cb Callback) Call(args ...value.Value) value.Value {
	c, a := cb.c, cb.c.newArgs()
	if cb.shape.hasDots && c.DotCount() > 0 {
		cb.pushWithDots(a, args)
	} else {
		a.names, a.exprs = cb.shape.withoutDots.Names, cb.shape.withoutDots.Values
		for _, v := range args[:len(a.exprs)] {
			a.push(v)
		}
	}
	c.Poll()
	return c.applyFromGo(cb.fn, cb.shape.call, a, c.env)
}

func (cb Callback) pushWithDots(a *argList, args []value.Value) {
	written := cb.shape.call.Call().Arguments()
	a.startLabels()
	for i, expr := range written.Values {
		if isDots(expr) {
			(&dots{args: cb.c.args, plan: cb.c.plan}).forwardTo(a)
			continue
		}
		a.push(args[0])
		a.label(written.Name(i), expr)
		args = args[1:]
	}
}
