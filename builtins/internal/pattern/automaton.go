package pattern

import (
	"encoding/binary"
	"regexp/syntax"
	"slices"
	"unicode/utf8"
)

// An automaton finds what Go's regexp would, at one look-up a character. It makes its states as the
// text reaches them (Cox 2007), and tries each start in turn. Where that takes too many states or steps it
// gives up, and regexp keeps the time linear.
type automaton struct {
	keepsEmpty bool // an empty match counts right after a longer one

	program    *syntax.Prog
	isLongest  bool
	isAnchored bool
	mayStart   [256]bool // by first byte
	states     map[string]*state
	starts     [len(contexts)]*state
	steps      int // that are left
}

// A state is the instructions that are alive, in order of preference.
type state struct {
	threads    []uint32
	context    int                       // of the character just read
	hasMatched bool                      // before that character
	ascii      [1 + utf8.RuneSelf]*state // after the end of the text, and after each character
	others     map[rune]*state
}

const (
	endOfText    = -1
	mostStates   = 400
	stepsPerByte = 16
)

// contexts has one character of each kind that an assertion can tell apart.
var contexts = [...]rune{endOfText, '\n', 'a', ' '}

func contextOf(r rune) int {
	switch {
	case syntax.IsWordChar(r):
		return 2
	case r == endOfText:
		return 0
	case r == '\n':
		return 1
	}
	return 3
}

func newAutomaton(program *syntax.Prog, isLongest bool) *automaton {
	a := &automaton{program: program, isLongest: isLongest, isAnchored: program.StartCond()&syntax.EmptyBeginText != 0, states: map[string]*state{}}
	first := []uint32{uint32(program.Start)}
	for context := range contexts {
		a.starts[context] = a.stateOf(first, context, false)
	}
	for _, pc := range a.reachable(first, ^syntax.EmptyOp(0)) {
		inst := &program.Inst[pc]
		for b := range rune(len(a.mayStart)) {
			a.mayStart[b] = a.mayStart[b] || b >= utf8.RuneSelf || inst.Op == syntax.InstMatch || inst.MatchRune(b)
		}
	}
	return a
}

// reachable returns the instructions that read a character or end a match, given the assertions that hold.
func (a *automaton) reachable(threads []uint32, holding syntax.EmptyOp) (found []uint32) {
	seen := make([]bool, len(a.program.Inst))
	var visit func(pc uint32)
	visit = func(pc uint32) {
		if seen[pc] {
			return
		}
		seen[pc] = true
		switch inst := &a.program.Inst[pc]; inst.Op {
		case syntax.InstAlt, syntax.InstAltMatch:
			visit(inst.Out)
			visit(inst.Arg)
		case syntax.InstEmptyWidth, syntax.InstCapture, syntax.InstNop:
			if inst.Op != syntax.InstEmptyWidth || syntax.EmptyOp(inst.Arg)&^holding == 0 {
				visit(inst.Out)
			}
		case syntax.InstFail:
		default:
			found = append(found, pc)
		}
	}
	for _, pc := range threads {
		visit(pc)
	}
	return found
}

func (a *automaton) stateOf(threads []uint32, context int, hasMatched bool) *state {
	if hasMatched {
		context += len(contexts)
	}
	key := []byte{byte(context)}
	for _, pc := range threads {
		key = binary.AppendUvarint(key, uint64(pc))
	}
	if a.states[string(key)] == nil {
		a.states[string(key)] = &state{threads: threads, context: context % len(contexts), hasMatched: hasMatched}
	}
	return a.states[string(key)]
}

// after returns the state that follows from on reading r.
func (a *automaton) after(from *state, r rune) *state {
	if r == endOfText && from.ascii[0] != nil {
		return from.ascii[0]
	} else if known := from.others[r]; known != nil {
		return known
	}
	var threads []uint32
	hasMatched := false
	for _, pc := range a.reachable(from.threads, syntax.EmptyOpContext(contexts[from.context], r)) {
		inst := &a.program.Inst[pc]
		if hasMatched = hasMatched || inst.Op == syntax.InstMatch; hasMatched && !a.isLongest {
			break
		}
		if inst.Op != syntax.InstMatch && inst.MatchRune(r) {
			threads = append(threads, inst.Out)
		}
	}
	to := a.stateOf(threads, contextOf(r), hasMatched)
	switch {
	case len(a.states) > mostStates:
		a.steps = -1
	case r < utf8.RuneSelf:
		from.ascii[r+1] = to
	case from.others == nil:
		from.others = map[rune]*state{r: to}
	default:
		from.others[r] = to
	}
	return to
}

func characterAt(s string, at int) (r rune, width int) {
	if uint(at) >= uint(len(s)) {
		return endOfText, 1
	}
	return utf8.DecodeRuneInString(s[at:])
}

// byteBefore stands for the character before a position, since assertions know only ASCII.
func byteBefore(s string, at int) rune {
	if at == 0 {
		return endOfText
	}
	return rune(s[at-1])
}

// endFrom returns the end of the match that begins at start, or -1.
func (a *automaton) endFrom(s string, start int) (end int) {
	at, end := start, -1
	for now := a.starts[contextOf(byteBefore(s, start))]; len(now.threads) > 0; {
		var next *state
		width := 1
		if uint(at) < uint(len(s)) && s[at] < utf8.RuneSelf {
			next = now.ascii[s[at]+1]
		}
		if next == nil {
			var r rune
			r, width = characterAt(s, at)
			if next = a.after(now, r); a.steps < 0 {
				break
			}
		}
		if next.hasMatched {
			end = at
		}
		now, at = next, at+width
	}
	a.steps -= at - start
	return end
}

// search returns the first match from a position on. Its end is -1 if there is none.
func (a *automaton) search(s string, from int) (start, end int) {
	for start = from; start <= len(s) && a.steps >= 0 && (start == 0 || !a.isAnchored); {
		for uint(start) < uint(len(s)) && !a.mayStart[s[start]] {
			if start++; a.isAnchored {
				return 0, -1
			}
		}
		if end = a.endFrom(s, start); end >= 0 {
			return start, end
		}
		_, width := characterAt(s, start)
		start += width
	}
	return 0, -1
}

// find is Pattern.Find with this many groups, unless it gives up.
func (a *automaton) find(spans []int, s string, limit, groups int) ([]int, bool) {
	a.steps = stepsPerByte*len(s) + 256
	for from, lastEnd := 0, -1; limit != 0 && len(a.states) <= mostStates; {
		start, end := a.search(s, from)
		if end < 0 {
			break
		}
		if start < end || start != lastEnd { // an empty match does not count right after another
			if spans, limit = append(spans, start, end), limit-1; groups > 0 {
				spans = a.appendGroups(spans, s, groups)
			}
		}
		if lastEnd = end; a.keepsEmpty && start < end {
			lastEnd = -1
		} else if end == from {
			_, width := characterAt(s, from)
			end += width
		}
		from = end
	}
	return spans, a.steps >= 0 && len(a.states) <= mostStates
}

// appendGroups finds the groups of the match with which spans ends.
func (a *automaton) appendGroups(spans []int, s string, groups int) []int {
	own := len(spans) - 2
	spans = slices.Grow(spans, 2*groups)
	for range groups {
		spans = append(spans, -1, -1)
	}
	if !a.retrace(spans[own:], s, uint32(a.program.Start), spans[own], 0) {
		a.steps = -1
	}
	return spans
}

// retrace follows the preferred way from an instruction to the known end of the match, and notes where groups lie.
func (a *automaton) retrace(match []int, s string, pc uint32, at, depth int) bool {
	const deepest = 5000
	if a.steps--; depth > deepest {
		a.steps = -1
	}
	for a.steps >= 0 {
		inst := &a.program.Inst[pc]
		switch pc = inst.Out; inst.Op {
		case syntax.InstMatch, syntax.InstFail:
			return inst.Op == syntax.InstMatch && at == match[1]
		case syntax.InstAlt, syntax.InstAltMatch:
			if a.retrace(match, s, pc, at, depth+1) {
				return true
			}
			pc = inst.Arg
		case syntax.InstCapture:
			before := match[inst.Arg]
			if match[inst.Arg] = at; a.retrace(match, s, pc, at, depth+1) {
				return true
			}
			match[inst.Arg] = before
			return false
		case syntax.InstEmptyWidth:
			if r, _ := characterAt(s, at); !inst.MatchEmptyWidth(byteBefore(s, at), r) {
				return false
			}
		case syntax.InstNop:
		default:
			r, width := characterAt(s, at)
			if at += width; at > match[1] || !inst.MatchRune(r) {
				return false
			}
		}
	}
	return false
}
