package types

import (
	"math"
	"strings"
	"time"

	rt "mlr/runtime"
	"mlr/runtime/value"
)

var constants = []rt.Datum{
	{Name: "T", Help: "A variable that holds TRUE.", Load: func(*rt.Interp) value.Value { return value.True }},
	{Name: "F", Help: "A variable that holds FALSE.", Load: func(*rt.Interp) value.Value { return value.False }},
	{Name: "pi", Help: "The ratio of a circle's circumference to its diameter.", Load: func(*rt.Interp) value.Value { return value.Float(math.Pi) }},
	{Name: ".Last.value", Help: "The value of the latest top-level statement.", Load: func(*rt.Interp) value.Value { return value.Null }},
	{Name: "letters", Help: "The 26 small letters.", Load: func(*rt.Interp) value.Value { return value.Strings(strings.Split(alphabet, "")) }},
	{Name: "LETTERS", Help: "The 26 capital letters.", Load: func(*rt.Interp) value.Value { return value.Strings(strings.Split(strings.ToUpper(alphabet), "")) }},
	{Name: "month.name", Help: "The English names of the months.", Load: func(*rt.Interp) value.Value { return months(math.MaxInt) }},
	{Name: "month.abb", Help: "The months in three letters.", Load: func(*rt.Interp) value.Value { return months(3) }},
	{Name: ".Machine", Help: "The limits of integers and doubles.", Load: machine},
	{Name: ".GlobalEnv", Help: "The workspace.", Load: func(in *rt.Interp) value.Value { return in.Global.Value() }},
}

const alphabet = "abcdefghijklmnopqrstuvwxyz"

func months(letters int) value.Value {
	var names []string
	for month := time.January; month <= time.December; month++ {
		names = append(names, month.String()[:min(letters, len(month.String()))])
	}
	return value.Strings(names)
}

func machine(*rt.Interp) value.Value {
	return value.Named("double.eps", value.Float(0x1p-52)).
		With("double.neg.eps", value.Float(0x1p-53)).
		With("double.xmin", value.Float(0x1p-1022)).
		With("double.xmax", value.Float(math.MaxFloat64)).
		With("double.base", value.Int(2)).
		With("double.digits", value.Int(53)).
		With("double.rounding", value.Int(5)).
		With("double.guard", value.Int(0)).
		With("double.ulp.digits", value.Int(-52)).
		With("double.neg.ulp.digits", value.Int(-53)).
		With("double.exponent", value.Int(11)).
		With("double.min.exp", value.Int(-1022)).
		With("double.max.exp", value.Int(1024)).
		With("integer.max", value.Int(math.MaxInt32)).
		With("sizeof.long", value.Int(8)).
		With("sizeof.longlong", value.Int(8)).
		With("sizeof.longdouble", value.Int(16)).
		With("sizeof.pointer", value.Int(8)).List()
}
