package format

import (
	"cmp"
	"slices"
	"strings"

	"mlr/lang"
	"mlr/runtime/value"
)

// inlineNames returns v's names if they can be written as name = value.
func inlineNames(v value.Value) []string {
	names := v.NamesValue().Strings()
	if isRange(v) {
		return nil
	}
	if slices.Contains(names, value.NAString) || !slices.ContainsFunc(names, func(s string) bool { return s != "" }) {
		return nil
	}
	return names
}

// shownAttrs returns the attributes that go in a call to structure, with names ready to write.
func (w *codeWriter) shownAttrs(v value.Value) value.Items {
	var shown value.Items
	if w.Plain || v.Kind() == value.Environment || v.Callee() == "~" {
		return shown
	}
	for _, attr := range v.Attrs() {
		switch {
		case attr.Name == "srcref", attr.Name == "names" && inlineNames(v) != nil:
		case lang.IsSyntacticName(attr.Name):
			shown.Add(attr.Name, attr.Value)
		default:
			shown.Add(Quote(Name(attr.Name)), attr.Value)
		}
	}
	return shown
}

func (w *codeWriter) list(v value.Value) {
	w.write(v.Kind().String(), "(")
	indented := false
	if v.Len() > 0 {
		w.wrap(&indented) // unlike a call, a list may break before its first element
	}
	w.moreArguments(value.Items{Values: v.Elems(), Names: inlineNames(v)}, false, indented)
	w.write(")")
}

// EmptyVector returns how R writes an atomic vector of length zero.
func EmptyVector(kind value.Kind) string {
	if kind == value.Double {
		return "numeric(0)"
	}
	return kind.String() + "(0)"
}

func isRange(v value.Value) bool {
	if v.Kind() != value.Integer || v.Len() < 2 {
		return false
	}
	data := v.Ints()
	step := cmp.Compare(data[1], data[0])
	for i, n := range data {
		if n == value.NAInt || step == 0 || int(n) != int(data[0])+step*i {
			return false
		}
	}
	return true
}

func (w *codeWriter) vector(v value.Value) {
	n, names := v.Len(), inlineNames(v)
	switch {
	case n == 0:
		w.write(EmptyVector(v.Kind()))
	case names == nil && isRange(v):
		w.write(Int(v.IntAt(0)), ":", Int(v.IntAt(n-1)))
	case v.Kind() == value.Raw:
		w.write("as.raw(")
		w.elements(v, names)
		w.write(")")
	default:
		w.elements(v, names)
	}
}

func (w *codeWriter) elements(v value.Value, names []string) {
	n, typedNA := v.Len(), !w.Plain
	for i := 0; i < n && typedNA; i++ {
		typedNA = w.style.Element(v, i) == "NA" && v.IsNAAt(i)
	}
	if n == 1 && names == nil {
		w.write(w.literal(v, 0, typedNA))
		return
	}
	w.write("c(")
	for i := 0; i < n && !w.isFull(); i++ {
		if names != nil && names[i] != "" {
			w.write(Name(names[i]), " = ")
		}
		w.write(w.literal(v, i, typedNA))
		if i < n-1 {
			w.write(", ")
		}
		if n > 1 && len(w.line) > w.Cutoff {
			w.newline()
		}
	}
	w.write(")")
}

func (w *codeWriter) literal(v value.Value, i int, typedNA bool) string {
	text, kind := w.style.Element(v, i), v.Kind()
	switch isNA := text == "NA" && v.IsNAAt(i); {
	case isNA && typedNA && kind != value.Logical:
		return "NA_" + strings.Replace(kind.String(), "double", "real", 1) + "_"
	case isNA:
		return text
	case kind == value.Character:
		return Quote(text)
	case kind == value.Integer && !w.Plain:
		return text + "L"
	case kind == value.Raw:
		return "0x" + text
	}
	return text
}
