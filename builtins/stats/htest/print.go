package htest

import (
	"math"
	"strings"

	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
)

var printers = []rt.Builtin{
	{
		Name: "print.htest", Formals: `x, digits = getOption("digits"), prefix = "\t", ...`, Flags: rt.Method | rt.Invisible,
		Help: "Prints the result of a hypothesis test.",
		Fn:   printTest,
	},
	{
		Name: "print.power.htest", Formals: `x, digits = getOption("digits"), ...`, Flags: rt.Method | rt.Invisible,
		Help: "Prints a power calculation.",
		Fn:   printPower,
	},
	{
		Name: "print.pairwise.htest", Formals: `x, digits = max(1L, getOption("digits") - 5L), ...`, Flags: rt.Method | rt.Invisible,
		Help: "Prints a table of pairwise comparisons.",
		Fn:   printPairwise,
	},
}

func text(c *rt.Call, v value.Value) string { return strings.Join(c.AsStrings(v), " ") }

func formatted(c *rt.Call, fn string, v value.Value, digits int) []string {
	return c.DoWith(fn, value.Of(v).With("digits", value.Int(max(1, digits)))).Strings()
}

func printWrapped(c *rt.Call, paragraphs value.Value, prefix string) {
	c.Print(strings.Join(c.DoWith("strwrap", value.Of(paragraphs).With("prefix", value.Str(prefix))).Strings(), "\n") + "\n")
}

func printTest(c *rt.Call) value.Value {
	x, digits := c.Arg("x"), c.Digits("digits").Digits
	printVector := func(title string, v value.Value) {
		c.Print(title)
		c.DoWith("print", value.Of(v).With("digits", value.Int(digits)))
	}
	c.Print("\n")
	printWrapped(c, x.Field("method"), c.Str("prefix"))
	c.Printf("\ndata:  %s\n", strings.Join(c.AsStrings(x.Field("data.name")), ""))
	printWrapped(c, value.Str(strings.Join(findings(c, x, digits), ", ")), "")
	switch direction, null := text(c, x.Field("alternative")), x.Field("null.value"); {
	case direction == "":
	case null.Len() == 1:
		relation := map[alternative]string{less: "less than", greater: "greater than", twoSided: "not equal to"}[alternative(direction)]
		c.Printf("alternative hypothesis: true %s is %s %s\n", strings.Join(null.Names(), ""), relation, c.Style().Element(null, 0))
	default:
		if c.Printf("alternative hypothesis: %s\n", direction); !null.IsNull() {
			printVector("null values:\n", null)
		}
	}
	if limits := x.Field("conf.int"); limits.Len() >= 2 {
		c.Printf("%s percent confidence interval:\n %s\n", text(c, c.Do("format", c.Do("*", value.Float(100), limits.Attr("conf.level")))),
			strings.Join(formatted(c, "format", limits.Slice(0, 2), digits), " "))
	}
	if estimate := x.Field("estimate"); !estimate.IsNull() {
		printVector("sample estimates:\n", estimate)
	}
	c.Print("\n")
	return x
}

// findings returns the statistic, its parameters and the p-value, each as name = number.
func findings(c *rt.Call, x value.Value, digits int) (parts []string) {
	for _, v := range []value.Value{x.Field("statistic"), x.Field("parameter")} {
		names := value.Items{Names: v.Names()}
		if v.IsNull() {
			continue
		}
		for i, number := range formatted(c, "format", v, digits-2) {
			parts = append(parts, names.Name(i)+" = "+number)
		}
	}
	if p := x.Field("p.value"); !p.IsNull() {
		for _, shown := range formatted(c, "format.pval", p, digits-3) {
			parts = append(parts, "p-value "+pick(strings.HasPrefix(shown, "<"), "", "= ")+shown)
		}
	}
	return parts
}

func printPower(c *rt.Call) value.Value {
	x := c.Arg("x")
	c.Printf("\n     %s \n\n", text(c, x.Field("method")))
	shown := x.Items().Without("method", "note")
	for i, v := range shown.Values {
		c.Printf("%s = %s\n", format.PadLeft(shown.Name(i), 15), strings.Join(formatted(c, "format", v, c.Digits("digits").Digits), ", "))
	}
	if note := x.Field("note"); !note.IsNull() {
		c.Printf("\nNOTE: %s\n", text(c, note))
	}
	c.Print("\n")
	return x
}

func printPairwise(c *rt.Call) value.Value {
	x := c.Arg("x")
	p := x.Field("p.value")
	c.Printf("\n\tPairwise comparisons using %s \n\ndata:  %s \n\n", text(c, x.Field("method")), text(c, x.Field("data.name")))
	cells := value.Strs(formatted(c, "format.pval", p.Bare(), c.Int("digits"))...)
	for i, chance := range p.Floats() {
		if math.IsNaN(chance) {
			cells.Strings()[i] = "-"
		}
	}
	c.DoWith("print", value.Of(cells.WithAttrsOf(p)).With("quote", value.False))
	c.Printf("\nP value adjustment method: %s \n", text(c, x.Field("p.adjust.method")))
	return x
}
