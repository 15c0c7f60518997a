package runtime

import (
	"math"
	"slices"

	"mlr/runtime/value"
)

// site is what a call without ... remembers about the closure that it keeps calling: the matched
// arguments, and frames that are already wired to an argument list.
type site struct {
	code  *code
	epoch int
	plan  *plan
	early bool // every argument that needs evaluating goes to a strict formal
	spare *frame
}

// prime prepares for calls to c, which has just been called in the general way.
func (n *callNode) prime(c *code, args *argList, in *Interp) {
	n.site = site{code: c, epoch: in.epoch, plan: c.planFor(args), early: true}
	strict, touched := c.strictFormals()
	for formal, source := range n.site.plan.source {
		if source < 0 && touched[formal] && c.defaultNodes[formal].node != nil {
			n.site.early = false // a default could do anything
		}
	}
	for i, arg := range n.args {
		if formal := slices.Index(n.site.plan.source, i); arg.node != nil && (formal < 0 || !strict[formal]) {
			n.site.early = false
		}
	}
}

func (n *callNode) newFrame(in *Interp) *frame {
	f := n.site.code.newFrame(in)
	f.plan, f.args = n.site.plan, &argList{values: slices.Clone(n.exprs), names: n.names, exprs: n.exprs}
	f.args.promises = make([]*promise, len(n.args))
	return f
}

func (n *callNode) callSite(e *Env, fn value.Value) value.Value {
	in, f := e.in, n.site.spare
	if f != nil {
		n.site.spare, f.next = f.next, nil
	} else {
		f = n.newFrame(in)
	}
	args := f.args
	isEarly := n.site.early && n.evaluateEarly(args.values, e)
	if !isEarly {
		n.promise(args, e)
	}
	result := f.run(fn, n.call, e)
	if !args.kept {
		for i, v := range args.values {
			if v.IsUnboxed() {
				continue
			}
			if v.Release(); !isEarly && n.args[i].node != nil {
				args.promises[i].reset()
			}
			args.values[i] = n.exprs[i]
		}
		if f.isReusable() && f.plan == n.site.plan {
			f.next, n.site.spare = n.site.spare, f
		}
	}
	in.invisible = in.invisible && n.tail
	return result
}

// evaluateEarly fills in every argument, if each is a variable with a value or has a form.
// An object is left to a promise, since its methods could do anything.
func (n *callNode) evaluateEarly(values []value.Value, e *Env) bool {
	boxed := false
	for i := range n.args {
		switch arg := &n.args[i]; {
		case arg.node == nil:
		case arg.variable != nil:
			if values[i] = arg.variable.peek(e); values[i].Kind() >= value.Symbol || values[i].IsObject() {
				return false
			}
			boxed = true
		default:
			if x := arg.fast.try(e); !math.IsNaN(x) {
				values[i] = arg.fast.model.WithNumber(x)
			} else if values[i], boxed = quietValue(arg.node, e), true; values[i].IsMarker() {
				return false
			}
		}
	}
	for i := 0; boxed && i < len(values); i++ {
		values[i].Hold()
	}
	return true
}

func (n *callNode) promise(args *argList, e *Env) {
	for i := range n.args {
		if n.args[i].node == nil {
			continue
		}
		if args.promises[i] == nil {
			args.promises[i] = &promise{Header: value.NewHeader(value.Promise), node: n.args[i].node, owner: args}
		}
		args.promises[i].env, args.values[i] = e, args.promises[i].Value()
	}
}
