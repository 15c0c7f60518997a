package runtime

import "mlr/runtime/value"

// promise is an expression whose value is worked out when it is first needed. Its text is kept
// by the argument list that it belongs to.
type promise struct {
	value.Header
	node       node
	env        *Env
	value      value.Value
	owner      *argList // whose storage it lives in, if any
	lockedName *string
	forcingAt  uint32 // one more than the session's unwinds, while it is being forced
	forced     bool
}

func newPromise(n node, env *Env) *promise {
	return &promise{Header: value.NewHeader(value.Promise), node: n, env: env}
}

func (p *promise) force(in *Interp) value.Value {
	if p.forced {
		return p.value
	}
	if p.forcingAt == in.unwinds+1 {
		panic(value.Errorf("promise already under evaluation: recursive default argument reference or earlier problems?"))
	}
	p.forcingAt = in.unwinds + 1
	v := p.node.eval(p.env)
	v.Hold()
	p.value, p.forced = v, true
	return v
}

// reset lets go of the value, so that the promise can be used again.
func (p *promise) reset() {
	p.value.Release()
	p.value, p.forced, p.forcingAt = value.Null, false, 0
}

func (p *promise) checkUnlocked() {
	if p.lockedName != nil {
		panic(value.Errorf("cannot change value of locked binding for '%s'", *p.lockedName))
	}
}

// forced returns the value of an argument, which may be a promise.
func (in *Interp) forced(v value.Value) value.Value {
	if v.Kind() == value.Promise {
		v = value.As[promise](v).force(in)
		in.invisible = false
	}
	return v
}

// MissingArgument returns R's error for using an argument that was not given.
func MissingArgument(name string) *value.Fault {
	fault := value.Errorf("argument \"%s\" is missing, with no default", name)
	fault.Class = "getvarError"
	return fault
}

// read returns the value in a bound cell, forcing a promise.
func (in *Interp) read(cell *value.Value, name string) (value.Value, bool) {
	switch {
	case cell == nil:
		return value.Null, false
	case *cell == missingArg:
		panic(MissingArgument(name))
	case cell.Kind() == value.Dots:
		panic(value.Errorf("'...' used in an incorrect context"))
	}
	return in.forced(*cell), true
}
