package format

import (
	"mlr/lang"
	"mlr/runtime/value"
)

func (w *codeWriter) call(c *value.Call) {
	name := c.Fn.Symbol()
	if w.index(name, c) || c.Names == nil && (w.operator(name, c.Args) || w.control(name, c.Args)) {
		return
	}
	w.parenthesized(c.Fn, c.Fn.Kind() == value.Closure || needsParens(c.Fn, lang.PrecSuffix, true))
	w.write("(")
	w.arguments(c.Arguments(), false)
	w.write(")")
}

func (w *codeWriter) index(name string, c *value.Call) bool {
	if name != "[" && name != "[[" || len(c.Args) == 0 {
		return false
	}
	args := value.Items{Values: c.Args[1:]}
	if c.Names != nil {
		args.Names = c.Names[1:]
	}
	w.operand(c.Args[0], lang.PrecSuffix, true)
	w.write(name)
	w.arguments(args, false)
	w.write("]]"[:len(name)])
	return true
}

// infixLevel is the precedence of an operator that is written back between its operands.
func infixLevel(name string) lang.Precedence {
	switch name {
	case "->", "->>", "**", "|>", ":=":
		return 0
	}
	return lang.InfixPrecedence(name)
}

// needsParens reports whether v would be read differently as an operand at this level.
func needsParens(v value.Value, level lang.Precedence, onLeft bool) bool {
	name, inner := v.Callee(), lang.Precedence(0)
	switch {
	case name == "if" || name == "for" || name == "while" || name == "repeat" || name == "function":
		return onLeft
	case name != "" && v.Len() == 3:
		inner = infixLevel(name)
	case name != "" && v.Len() == 2 && onLeft:
		inner = lang.PrefixPrecedence(name)
	case v.Kind() == value.Complex && v.Len() == 1:
		inner = lang.PrecSum
	case isRange(v) && !v.HasAttrs():
		inner = lang.PrecRange
	}
	return inner > 0 && (inner < level || inner == level && (onLeft == level.GroupsRight() || level == lang.PrecCompare))
}

func (w *codeWriter) operand(v value.Value, level lang.Precedence, onLeft bool) {
	w.parenthesized(v, needsParens(v, level, onLeft))
}

func (w *codeWriter) operator(name string, args []value.Value) bool {
	isMember := name == "$" || name == "@" || name == "::" || name == ":::"
	switch {
	case len(args) == 1 && lang.PrefixPrecedence(name) > 0:
		w.write(name)
		w.operand(args[0], lang.PrefixPrecedence(name), false)
	case len(args) == 2 && isMember && (args[1].Kind() == value.Symbol || args[1].Kind() == value.Character):
		w.operand(args[0], lang.PrecSuffix, true)
		w.write(name)
		w.value(args[1])
	case len(args) == 2 && infixLevel(name) > 0:
		w.infix(name, args[0], args[1])
	default:
		return false
	}
	return true
}

func (w *codeWriter) infix(name string, left, right value.Value) {
	level, indented := infixLevel(name), false
	w.operand(left, level, true)
	switch {
	case name == "/" || name == "^" || name == ":" || name == "%%" || name == "%/%":
		w.write(name)
	case level <= lang.PrecAssign:
		w.write(" ", name, " ")
	default:
		w.write(" ", name, " ")
		w.wrap(&indented)
	}
	w.operand(right, level, false)
	w.unwrap(indented)
}

func (w *codeWriter) control(name string, args []value.Value) bool {
	switch n := len(args); {
	case name == "{":
		w.block(args)
	case name == "(" && n == 1:
		w.parenthesized(args[0], true)
	case name == "if" && (n == 2 || n == 3):
		w.ifElse(args)
	case name == "for" && n == 3:
		w.write("for (", Name(args[0].Symbol()), " in ")
		w.headerEnd(args[1], args[2])
	case name == "while" && n == 2:
		w.write("while (")
		w.headerEnd(args[0], args[1])
	case name == "repeat" && n == 1:
		w.write("repeat ")
		w.value(args[0])
	case (name == "break" || name == "next") && n == 0:
		w.write(name)
	case name == "function" && n >= 2 && (args[0].IsNull() || args[0].IsList()):
		w.write("function(")
		w.arguments(args[0].Items(), true)
		w.write(") ")
		w.value(args[1])
	default:
		return false
	}
	return true
}

func (w *codeWriter) headerEnd(last, body value.Value) {
	w.value(last)
	w.write(") ")
	w.value(body)
}

func (w *codeWriter) block(statements []value.Value) {
	w.write("{")
	w.braces++
	w.indent++
	for _, statement := range statements {
		w.newline()
		w.value(statement)
	}
	w.indent--
	w.braces--
	w.newline()
	w.write("}")
}

// ifElse keeps to one line outside braces, where a line may not start with else.
func (w *codeWriter) ifElse(args []value.Value) {
	w.write("if (")
	w.value(args[0])
	w.write(") ")
	ownLine := w.braces > 0 && args[1].Callee() != "{"
	if ownLine {
		w.newline()
		w.indent++
	}
	w.value(args[1])
	w.unwrap(ownLine)
	if len(args) < 3 {
		return
	}
	if w.braces > 0 {
		w.newline()
	} else {
		w.write(" ")
	}
	w.write("else ")
	w.value(args[2])
}
