package value

import (
	"math"

	"mlr/lang"
)

// FromSyntax returns the R value of a syntax tree: a constant, symbol or call.
func FromSyntax(n *lang.Node) Value {
	if n == nil {
		return Missing
	}
	switch n.Kind {
	case lang.Name:
		return SymAt(n.Text, n.Pos)
	case lang.Constant:
		return constant(n.Text).Share()
	case lang.Double:
		return Float(n.Number)
	case lang.Integer:
		return Int(int(n.Number))
	case lang.Imaginary:
		return Complexes([]complex128{complex(0, n.Number)}).Share()
	case lang.String:
		return Str(n.Text).Share()
	default:
		return callFromSyntax(n)
	}
}

func callFromSyntax(n *lang.Node) Value {
	args := Items{Values: make([]Value, 0, len(n.Args))}
	for _, arg := range n.Args {
		args.Add(arg.Name, FromSyntax(arg.Value))
	}
	call := &Call{Header: NewHeader(Language), Fn: FromSyntax(n.Fn), Args: args.Values, Names: args.Names, Pos: n.Pos}
	if n.Kind == lang.Function {
		call.Fn, call.Args, call.Names, call.Text = Sym("function"), []Value{args.Pairlist().Share(), call.Fn, Null}, nil, n.Text
	}
	return call.Value()
}

// Pairlist returns the items as a pairlist, which is NULL when empty.
func (it Items) Pairlist() Value {
	if it.Len() == 0 {
		return Null
	}
	return it.List().Relabel(Pairlist)
}

func constant(word string) Value {
	switch word {
	case "TRUE":
		return True
	case "FALSE":
		return False
	case "NA":
		return NA
	case "NA_integer_":
		return Int32(NAInt)
	case "NA_real_":
		return Float(NAFloat)
	case "NA_character_":
		return Str(NAString)
	case "NA_complex_":
		return NewNA(Complex, 1)
	case "Inf":
		return Float(math.Inf(1))
	case "NaN":
		return Float(math.NaN())
	}
	return Null
}
