package runtime

import "mlr/runtime/value"

// Tracer stands between R code and every builtin, operators included. Automatic differentiation
// is one: its numbers travel as NaNs, which every fast path declines.
type Tracer interface {
	// Call gives the result of a builtin. run gives the one that it would have had.
	Call(c *Call, run func() value.Value) value.Value
	// Assigned is told of each cell outside the running function that <<- stores to.
	Assigned(cell *value.Value)
}

// Trace runs body under a tracer, or with none if that is nil.
func (in *Interp) Trace(tracer Tracer, body func()) {
	outer := in.tracer
	in.tracer = tracer
	in.Finally(body, func() { in.tracer = outer })
}

// Record returns the running builtin's record.
func (c *Call) Record() *Builtin { return c.builtin.Builtin }

// Evaluated returns the arguments that have values so far.
func (c *Call) Evaluated() []value.Value {
	return value.Map(c.args.values, func(v value.Value) value.Value {
		if isPromise(v) {
			return value.As[promise](v).value
		}
		return v
	})
}

// RunOn runs the builtin, with no tracer, on other versions of its evaluated arguments.
func (c *Call) RunOn(convert func(value.Value) value.Value) (result value.Value) {
	args := c.newArgs()
	args.startLabels()
	for i, v := range c.Evaluated() {
		if isPromise(c.args.values[i]) && !value.As[promise](c.args.values[i]).forced {
			args.forward(c.args, i)
			continue
		}
		args.push(convert(v))
		args.label(c.args.name(i), c.args.expr(i))
	}
	c.Trace(nil, func() { result = c.callBuiltin(c.builtin, c.call, args, c.env, c.dispatch) })
	c.hidden, c.invisible = c.invisible, false
	c.releaseArgs(args)
	return result
}
