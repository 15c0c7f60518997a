package plotmath

import (
	"slices"
	"strings"
)

const greekNames = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho varsigma sigma tau upsilon phi chi psi omega"

// spelled returns the text that a name stands for, which is mostly itself.
func spelled(name string) string {
	switch name {
	case "infinity":
		return "∞"
	case "partialdiff":
		return "∂"
	case "degree":
		return "°"
	case "minute":
		return "′"
	case "second":
		return "″"
	case "...", "ldots":
		return "…"
	case "cdots":
		return "· · ·"
	case "theta1", "vartheta":
		return "ϑ"
	case "phi1", "varphi":
		return "ϕ"
	case "sigma1":
		return "ς"
	case "omega1":
		return "ϖ"
	}
	at := slices.Index(strings.Fields(greekNames), strings.ToLower(name[:min(1, len(name))])+name[min(1, len(name)):])
	switch {
	case at < 0:
		return name
	case name[0] < 'a':
		return string('Α' + rune(at))
	}
	return string('α' + rune(at))
}

// operatorText returns the sign of an infix operator with the space around it, in ems.
func operatorText(name string) (sign string, space float64, ok bool) {
	const arithmetic, relation = 0.2, 0.28
	switch name {
	case "*":
		return "", 0, true
	case "~":
		return " ", 0, true
	case "/", ":", "$":
		return name, 0, true
	case "+", "<", ">", "|", "&":
		return name, arithmetic, true
	}
	for _, op := range [][2]string{{"-", "−"}, {"%+-%", "±"}, {"%*%", "×"}, {"%/%", "÷"}, {"%.%", "·"}} {
		if op[0] == name {
			return op[1], arithmetic, true
		}
	}
	for _, op := range [][2]string{
		{"==", "="}, {"=", "="}, {"!=", "≠"}, {"<=", "≤"}, {">=", "≥"}, {"%~~%", "≈"}, {"%=~%", "≈"}, {"%==%", "≡"}, {"%~%", "~"}, {"%prop%", "∝"},
		{"%in%", "∈"}, {"%->%", "→"}, {"%<-%", "←"}, {"%<->%", "↔"}, {"%up%", "↑"}, {"%down%", "↓"}, {"%=>%", "→"}, {"%<=>%", "⇔"},
	} {
		if op[0] == name {
			return op[1], relation, true
		}
	}
	return name, relation, strings.HasPrefix(name, "%")
}
