package runtime

import (
	"iter"
	"slices"
	"strings"

	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// DefaultPackages are attached at start-up, in search order.
var DefaultPackages = []string{"stats", "graphics", "grDevices", "utils", "datasets", "methods", "base"}

// Entry is a name that a package provides.
type Entry struct {
	Name    string
	Package string
	Builtin *Builtin // or nil
	Datum   *Datum   // or nil

	cell value.Value // NULL until first used
	next *Entry      // of the same name in another package
}

type index struct {
	modules []*Module
	entries map[string]*Entry
	envs    map[string]*Env
	dormant []*Module // those whose Dormant classes are still asleep
}

func newIndex(modules []*Module) index {
	count := 0
	for _, m := range modules {
		count += len(m.Data)
		for _, group := range m.Builtins {
			count += len(group)
		}
	}
	x := index{modules: modules, entries: make(map[string]*Entry, count+count/8), envs: map[string]*Env{}}
	entries := make([]Entry, 0, count+count/8)
	for entry := range Entries(modules) {
		entry.next = x.entries[entry.Name]
		entries = append(entries, entry)
		x.entries[entry.Name] = &entries[len(entries)-1]
	}
	return x
}

// Entries yields every name that the modules provide, aliases included.
func Entries(modules []*Module) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		more := true
		for _, m := range modules {
			for _, group := range m.Builtins {
				for i := range group {
					more = more && yield(Entry{Name: group[i].Name, Package: m.Package, Builtin: &group[i]})
					for alias := range strings.FieldsSeq(group[i].Aliases) {
						more = more && yield(Entry{Name: alias, Package: m.Package, Builtin: &group[i]})
					}
				}
			}
			for i := range m.Data {
				more = more && yield(Entry{Name: m.Data[i].Name, Package: m.Package, Datum: &m.Data[i]})
			}
		}
	}
}

// Modules returns everything that the session was built with, operators included.
func (in *Interp) Modules() []*Module { return in.index.modules }

func (x *index) inPackage(pkg, name string) *Entry {
	for entry := x.entries[name]; entry != nil; entry = entry.next {
		if entry.Package == pkg {
			return entry
		}
	}
	generic, isDefault := strings.CutSuffix(name, ".default")
	if !isDefault {
		return nil
	}
	entry := x.inPackage(pkg, generic)
	if entry == nil || entry.Builtin == nil || entry.Builtin.Fn == nil || entry.Builtin.Flags&Generic == 0 {
		return nil
	}
	return &Entry{Name: name, Package: pkg, Builtin: entry.Builtin}
}

// anyPackage returns the entry for a name, from a default package if one has it.
func (x *index) anyPackage(name string) *Entry {
	if pkg, bare, qualified := strings.Cut(name, "::"); qualified && pkg != "" {
		return x.inPackage(pkg, bare)
	}
	for entry := x.entries[name]; entry != nil; entry = entry.next {
		if entry.next == nil || slices.Contains(DefaultPackages, entry.Package) {
			return entry
		}
	}
	if generic, isDefault := strings.CutSuffix(name, ".default"); isDefault {
		if entry := x.anyPackage(generic); entry != nil {
			return x.inPackage(entry.Package, name)
		}
	}
	return nil
}

func (x *index) names(pkg string) []string {
	var names []string
	for entry := range Entries(x.modules) {
		if entry.Package == pkg {
			names = append(names, entry.Name)
		}
	}
	return names
}

// PackagesWith returns the packages that provide a name, attached or not.
func (in *Interp) PackagesWith(name string) []string {
	var packages []string
	for entry := in.index.entries[name]; entry != nil; entry = entry.next {
		packages = append(packages, entry.Package)
	}
	return packages
}

// goNode lets Go code stand where an expression would.
type goNode func() value.Value

func (n goNode) eval(*Env) value.Value { return n() }

func (in *Interp) entryCell(entry *Entry) *value.Value {
	switch {
	case !entry.cell.IsNull():
	case entry.Builtin != nil:
		entry.cell = in.newBuiltin(entry.Builtin, entry.Name)
	default:
		entry.cell = newPromise(goNode(func() value.Value { return entry.Datum.Load(in).Share() }), nil).Value()
	}
	return &entry.cell
}

// Provided returns the builtin or datum of this name, which may be pkg::name, whatever is
// attached and whatever the user has defined.
func (in *Interp) Provided(name string) value.Value {
	entry := in.index.anyPackage(name)
	if entry == nil {
		panic(value.Errorf("could not find function \"%s\"", name))
	}
	return in.forced(*in.entryCell(entry))
}

// Package returns the environment of a package, attached or not, or nil if mlr lacks it.
func (in *Interp) Package(name string) *Env {
	env := in.index.envs[name]
	if env == nil && (slices.Contains(DefaultPackages, name) ||
		slices.ContainsFunc(in.index.modules, func(m *Module) bool { return m.Package == name })) {
		env = in.newPackageEnv(name, nil)
		in.index.envs[name] = env
		in.index.dormant = slices.DeleteFunc(in.index.dormant, func(m *Module) bool { return slices.Contains(m.WokenBy, name) })
	}
	return env
}

func (in *Interp) newPackageEnv(name string, hidden []string) *Env {
	env := NewEnv(in.Empty)
	env.label, env.mask, env.locked = &envLabel{"package:" + name, name, hidden}, ^uint64(0), true
	return env
}

// IsDormant reports whether the package that gives a class its behaviour has yet to be named.
func (in *Interp) IsDormant(class string) bool { return in.index.isDormant(class) }

func (x *index) isDormant(class string) bool {
	return slices.ContainsFunc(x.dormant, func(m *Module) bool { return slices.Contains(m.Dormant, class) })
}

func (in *Interp) buildSearchPath() {
	in.index.dormant = slices.DeleteFunc(slices.Clone(in.index.modules), func(m *Module) bool { return m.Dormant == nil })
	in.Empty = &Env{Header: value.NewHeader(value.Environment), in: in, escaped: true, locked: true}
	in.Global = NewEnv(in.Empty)
	in.Global.label, in.Global.mask = &envLabel{name: ".GlobalEnv"}, ^uint64(0)
	for _, name := range slices.Backward(DefaultPackages) {
		in.AttachPackage(name)
	}
	in.Base = in.Package("base")
}

// SearchPath returns the global environment and those attached after it.
func (in *Interp) SearchPath() []*Env {
	var path []*Env
	for env := in.Global; env != in.Empty; env = env.parent {
		path = append(path, env)
	}
	return path
}

// AttachPackage puts a package, after those that it brings along, just behind the global
// environment unless it is attached already, without the hidden names. It reports whether mlr has the package.
func (in *Interp) AttachPackage(name string, hidden ...string) bool {
	env := in.Package(name)
	if env == nil && !slices.Contains(in.lacking, name) {
		in.lacking = append(in.lacking, name)
	}
	if env == nil || slices.ContainsFunc(in.SearchPath(), func(e *Env) bool { return e.Name() == env.Name() }) {
		return env != nil
	}
	for _, m := range in.index.modules {
		if m.Package == name {
			for _, other := range m.Attaches {
				in.AttachPackage(other)
			}
		}
	}
	if len(hidden) > 0 {
		env = in.newPackageEnv(name, hidden)
	}
	in.insertAfterGlobal(env)
	return true
}

// Attach puts a copy of the named items just behind the global environment.
func (in *Interp) Attach(name string, items value.Items) *Env {
	env := NewEnvOf(items, in.Empty)
	env.label = &envLabel{name: name}
	in.insertAfterGlobal(env)
	return env
}

func (in *Interp) insertAfterGlobal(env *Env) {
	env.parent, in.Global.parent = in.Global.parent, env
	in.epoch++
}

// Detach takes an environment off the search path.
func (in *Interp) Detach(env *Env) {
	for _, before := range in.SearchPath() {
		if before.parent == env {
			before.parent = env.parent
		}
	}
	in.epoch++
}

// PackageNames returns every package that mlr has, sorted.
func (in *Interp) PackageNames() []string {
	names := append(value.Map(in.index.modules, func(m *Module) string { return m.Package }), DefaultPackages...)
	vec.SortStrings(names)
	return slices.Compact(names)
}
