package value

import "slices"

// Items is a sequence of values with optional names: the arguments of a call, or a list in the
// making. Names is nil or as long as Values.
type Items struct {
	Values []Value
	Names  []string
}

// Of returns unnamed items.
func Of(values ...Value) Items { return Items{Values: values} }

// Named returns one named item, to start a chain of With.
//
//go:noinline
func Named(name string, v Value) Items { return Items{}.With(name, v) }

// Len returns the number of items.
func (it Items) Len() int { return len(it.Values) }

// Name returns the name of item i, or "".
func (it Items) Name(i int) string {
	if it.Names == nil {
		return ""
	}
	return it.Names[i]
}

// With appends an item, with the aliasing rules of append. An empty name is no name.
// Thousands of calls build results this way, and inlining them costs the binary megabytes.
//
//go:noinline
func (it Items) With(name string, v Value) Items {
	it.Add(name, v)
	return it
}

// Add appends an item in place.
//
//go:noinline
func (it *Items) Add(name string, v Value) {
	if name != "" && it.Names == nil {
		it.Names = make([]string, len(it.Values), len(it.Values)+4)
	}
	if it.Names != nil {
		it.Names = append(it.Names, name)
	}
	it.Values = append(it.Values, v)
}

// Join appends all of more.
//
//go:noinline
func (it Items) Join(more Items) Items {
	for i, v := range more.Values {
		it.Add(more.Name(i), v)
	}
	return it
}

// Get returns the first item with exactly this name.
//
//go:noinline
func (it Items) Get(name string) (Value, bool) {
	if i := slices.Index(it.Names, name); i >= 0 {
		return it.Values[i], true
	}
	return Null, false
}

// Without returns the items less those with any of these names.
func (it Items) Without(names ...string) Items {
	var kept Items
	for i, v := range it.Values {
		if !slices.Contains(names, it.Name(i)) {
			kept.Add(it.Name(i), v)
		}
	}
	return kept
}

// List returns a list with a copy of the items.
func (it Items) List() Value {
	return ListOf(slices.Clone(it.Values)...).WithNames(slices.Clone(it.Names))
}

// Items returns the elements and names of a list or NULL. With and Add leave the list as it is.
func (v Value) Items() Items { return Items{slices.Clip(v.Elems()), slices.Clip(v.Names())} }

// Field returns the element of a list with exactly this name, or NULL.
func (v Value) Field(name string) Value {
	if !v.IsList() {
		return Null
	}
	field, _ := v.Items().Get(name)
	return field
}

// WithField returns a copy of a list with the named element replaced or added.
func (v Value) WithField(name string, field Value) Value {
	if i := slices.Index(v.Names(), name); i >= 0 {
		out := v.Clone()
		out.SetElem(i, field)
		return out
	}
	items := v.Items().With(name, field)
	return ListOf(items.Values...).WithAttrsOf(v).WithNames(items.Names)
}
