package lang

// Precedence is how tightly an operator binds; higher is tighter.
type Precedence int

// The levels of R's ?Syntax page.
const (
	PrecHelp Precedence = iota + 1
	PrecEquals
	PrecAssign
	PrecRightAssign
	PrecTilde
	PrecOr
	PrecAnd
	PrecNot
	PrecCompare
	PrecSum
	PrecProduct
	PrecSpecial
	PrecRange
	PrecSign
	PrecPower
	PrecSuffix
)

// InfixPrecedence returns the precedence of a binary operator, or 0 if op is not one.
func InfixPrecedence(op string) Precedence {
	switch op {
	case "?":
		return PrecHelp
	case "=":
		return PrecEquals
	case "<-", "<<-", ":=":
		return PrecAssign
	case "->", "->>":
		return PrecRightAssign
	case "~":
		return PrecTilde
	case "|", "||":
		return PrecOr
	case "&", "&&":
		return PrecAnd
	case "==", "!=", "<", ">", "<=", ">=":
		return PrecCompare
	case "+", "-":
		return PrecSum
	case "*", "/":
		return PrecProduct
	case ":":
		return PrecRange
	case "^", "**":
		return PrecPower
	}
	if op == "|>" || len(op) >= 2 && op[0] == '%' && op[len(op)-1] == '%' {
		return PrecSpecial
	}
	return 0
}

// PrefixPrecedence returns the precedence of a unary operator, or 0 if op is not one.
func PrefixPrecedence(op string) Precedence {
	switch op {
	case "+", "-":
		return PrecSign
	case "!":
		return PrecNot
	case "~", "?":
		return InfixPrecedence(op)
	}
	return 0
}

// GroupsRight reports whether a chain of operators at this level nests to the right.
func (p Precedence) GroupsRight() bool { return p == PrecPower || p == PrecAssign || p == PrecEquals }
