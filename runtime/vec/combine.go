package vec

import (
	"slices"
	"strconv"

	"mlr/runtime/value"
)

// CommonKind returns the kind of vector that can hold all the parts.
func CommonKind(parts []value.Value) value.Kind {
	kind := value.Nil
	for _, part := range parts {
		if part.Kind() > value.Expression {
			kind = max(kind, value.List)
		} else {
			kind = max(kind, part.Kind())
		}
	}
	return kind
}

// partLen counts a call as one element.
func partLen(part value.Value) int {
	if part.Kind() == value.Language {
		return 1
	}
	return part.Len()
}

// Concat joins the parts into one bare vector of their common kind.
func Concat(ctx Context, parts []value.Value) value.Value {
	if !slices.ContainsFunc(parts, func(v value.Value) bool { return !v.IsUnboxed() || v.Kind() != value.Double }) && len(parts) > 0 {
		out := value.NewUnset(value.Double, len(parts))
		for i, numbers := 0, out.Floats(); i < len(parts); i++ {
			numbers[i] = parts[i].Number()
		}
		return out
	}
	kind, total := CommonKind(parts), 0
	if kind == value.Nil {
		return value.Null
	}
	for _, part := range parts {
		total += partLen(part)
	}
	out, at := value.NewUnset(kind, total), 0
	for _, part := range parts {
		switch n := partLen(part); {
		case part.IsUnboxed() && kind == value.Double:
			out.Floats()[at] = part.FloatAt(0)
		case part.IsUnboxed() && kind <= value.Integer:
			out.Ints()[at] = part.IntAt(0)
		case part.IsVector():
			out.CopyFrom(at, As(ctx, part, kind), 0, n)
		case n > 0:
			out.SetElem(at, part)
		}
		at += partLen(part)
	}
	return out
}

// Combine is R's c and unlist, without dispatch.
func Combine(ctx Context, items value.Items, recursive, useNames bool) value.Value {
	parts := items.Values
	if recursive && slices.ContainsFunc(parts, value.Value.IsList) {
		parts = appendLeaves(nil, parts, 0)
	}
	out := Concat(ctx, parts)
	if !useNames || out.Len() == 0 || !hasAnyName(items, recursive) {
		return out.Unbox()
	}
	n := namer{names: make([]string, 0, out.Len()), recursive: recursive}
	for i, part := range items.Values {
		n.add(part, &nameScope{}, items.Name(i))
	}
	return out.WithNames(n.names)
}

// MaxListDepth bounds the descent into nested lists, since a Go stack overflow cannot be caught.
const MaxListDepth = 100000

func appendLeaves(leaves, parts []value.Value, depth int) []value.Value {
	if depth > MaxListDepth {
		panic(value.Errorf("the list is nested too deeply"))
	}
	for _, part := range parts {
		if part.IsList() {
			leaves = appendLeaves(leaves, part.Elems(), depth+1)
		} else {
			leaves = append(leaves, part)
		}
	}
	return leaves
}

func hasAnyName(items value.Items, recursive bool) bool {
	return items.Names != nil || slices.ContainsFunc(items.Values, func(part value.Value) bool {
		return part.HasAttrs() && !part.NamesValue().IsNull() || recursive && part.IsList() && hasAnyName(part.Items(), true)
	})
}

// nameScope is a named part, whose unnamed elements are numbered unless there is only one.
type nameScope struct {
	prefix        string
	unnamed, seen int
}

type namer struct {
	names     []string
	recursive bool
}

func joinNames(prefix, name string) string {
	if prefix == "" {
		return name
	}
	return spelt(prefix) + "." + spelt(name)
}

// spelt returns a name as it reads within a longer one.
func spelt(name string) string {
	if name == value.NAString {
		return "NA"
	}
	return name
}

func (n *namer) add(part value.Value, scope *nameScope, tag string) {
	if tag != "" && part.IsUnboxed() {
		n.names, scope.seen = append(n.names, joinNames(scope.prefix, tag)), scope.seen+1
		return
	}
	if tag != "" {
		outer := scope
		scope = &nameScope{prefix: joinNames(outer.prefix, tag), unnamed: n.countOwn(part)}
		defer func() { outer.seen += scope.seen }()
	}
	own := value.Items{Names: part.NamesValue().Strings()}
	for i := range partLen(part) {
		if n.recursive && part.IsList() {
			n.add(part.At(i), scope, own.Name(i))
			continue
		}
		scope.seen++
		switch {
		case own.Name(i) != "":
			n.names = append(n.names, joinNames(scope.prefix, own.Name(i)))
		case scope.prefix == "" || scope.unnamed == 1:
			n.names = append(n.names, scope.prefix)
		default:
			n.names = append(n.names, spelt(scope.prefix)+strconv.Itoa(scope.seen))
		}
	}
}

// countOwn counts the elements of part that no named inner list claims.
func (n *namer) countOwn(part value.Value) int {
	if !n.recursive || !part.IsList() {
		return partLen(part)
	}
	count, items := 0, part.Items()
	for i, elem := range items.Values {
		if items.Name(i) == "" {
			count += n.countOwn(elem)
		}
	}
	return count
}
