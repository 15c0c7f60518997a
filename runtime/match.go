package runtime

import (
	"slices"
	"strconv"
	"strings"

	"mlr/runtime/format"
	"mlr/runtime/value"
)

// formals are a function's argument names, with the matches worked out so far.
type formals struct {
	names  []string
	dotsAt int // or len(names) if there is no ...
	plans  []*plan
}

func newFormals(names []string) formals {
	f := formals{names: names, dotsAt: slices.Index(names, "...")}
	if f.dotsAt < 0 {
		f.dotsAt = len(names)
	}
	return f
}

// plan says which argument each formal takes, for calls with these argument names.
type plan struct {
	count    int
	names    []string
	source   []int // for each formal, or -1
	dots     []int
	dotNames []string
	dotAttrs []value.Attr // dotNames as attributes, once they have been needed
}

const maxPlans = 8

// planFor matches arguments to formals, remembering the answer.
func (f *formals) planFor(a *argList) *plan {
	for _, p := range f.plans {
		if p.count == len(a.values) && slices.Equal(p.names, a.names) {
			return p
		}
	}
	p := f.match(a)
	if len(f.plans) == maxPlans {
		f.plans = slices.Delete(f.plans, 0, 1)
	}
	f.plans = append(f.plans, p)
	return p
}

// match goes by exact name, then partial name, then position.
func (f *formals) match(a *argList) *plan {
	p := &plan{count: len(a.values), names: slices.Clone(a.names), source: slices.Repeat([]int{-1}, len(f.names))}
	used := make([]bool, p.count)
	for i, name := range a.names {
		if formal := slices.Index(f.names, name); formal >= 0 && formal != f.dotsAt {
			f.give(p, used, formal, i)
		}
	}
	f.matchPartially(p, used)
	formal := 0
	for i := range p.count {
		for formal < f.dotsAt && p.source[formal] >= 0 {
			formal++
		}
		if !used[i] && a.name(i) == "" && formal < f.dotsAt {
			f.give(p, used, formal, i)
		} else if !used[i] {
			p.dots = append(p.dots, i)
		}
	}
	if len(p.dots) > 0 && f.dotsAt == len(f.names) {
		panic(f.unused(a, p.dots))
	}
	if slices.ContainsFunc(p.dots, func(i int) bool { return a.name(i) != "" }) {
		p.dotNames = value.Map(p.dots, a.name)
	}
	return p
}

func (f *formals) give(p *plan, used []bool, formal, arg int) {
	if p.source[formal] >= 0 {
		panic(value.Errorf("formal argument \"%s\" matched by multiple actual arguments", f.names[formal]))
	}
	if used[arg] {
		panic(value.Errorf("argument %d matches multiple formal arguments", arg+1))
	}
	p.source[formal], used[arg] = arg, true
}

func (f *formals) matchPartially(p *plan, used []bool) {
	exact := slices.Clone(used)
	for formal, formalName := range f.names[:f.dotsAt] {
		if p.source[formal] >= 0 {
			continue
		}
		for i, name := range p.names {
			if name != "" && !exact[i] && strings.HasPrefix(formalName, name) {
				f.give(p, used, formal, i)
			}
		}
	}
}

func (f *formals) unused(a *argList, extra []int) *value.Fault {
	var args value.Items
	for _, i := range extra {
		args.Add(a.name(i), a.expr(i))
	}
	text := strings.TrimPrefix(format.FirstLine(value.NewCall(value.Sym("f"), args)), "f")
	fault := value.Errorf("unused argument%s %s", format.Plural(len(extra)), text)
	fault.Unknown, fault.Known = args.Name(0), f.names
	return fault
}

// matchedCall returns a call with the full name of every matched argument, in the formals' order.
func (f *formals) matchedCall(fn value.Value, a *argList, expandDots bool) value.Value {
	var args value.Items
	p := f.planFor(a)
	for formal, source := range p.source {
		switch {
		case source >= 0 && !a.expr(source).IsMissing():
			args.Add(f.names[formal], a.expr(source))
		case formal == f.dotsAt && expandDots:
			args = args.Join((&dots{args: a, plan: p}).exprs())
		case formal == f.dotsAt && len(p.dots) > 0:
			args.Add("...", (&dots{args: a, plan: p}).exprs().List())
		}
	}
	return value.NewCall(fn, args)
}

// matchedAsWritten is matchedCall for the arguments of a running call. R names code that came through
// the dots by its place there.
func (f *formals) matchedAsWritten(call value.Value, a *argList, expandDots bool) value.Value {
	args, written := *a, call.Call().Args
	if at := slices.IndexFunc(written, func(arg value.Value) bool { return arg.Symbol() == "..." }); at >= 0 && len(args.exprs) >= len(written) {
		args.exprs = slices.Clone(args.exprs)
		for k, expr := range args.exprs[at:][:len(args.exprs)-len(written)+1] {
			if expr.Kind() == value.Language || expr.Symbol() != "" {
				args.exprs[at+k] = value.Sym(".." + strconv.Itoa(k+1))
			}
		}
	}
	return f.matchedCall(call.Call().Fn, &args, expandDots)
}

// MatchCall is R's match.call for a given function and call. Any ... in the call is taken from env.
func MatchCall(fn, call value.Value, env *Env, expandDots bool) value.Value {
	var args value.Items
	written := call.Call().Arguments()
	for i, arg := range written.Values {
		if arg.Symbol() != "..." {
			args.Add(written.Name(i), arg)
		} else if env.Where("...") != nil {
			args = args.Join(env.DotExprs())
		}
	}
	f := newFormals(fn.Function().Formals().Names)
	return f.matchedCall(call.Call().Fn, &argList{values: args.Values, names: args.Names}, expandDots)
}
