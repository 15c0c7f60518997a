package pattern

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func randomPattern(random *rand.Rand, depth int) string {
	atoms := []string{"a", "b", "é", " ", ".", "[ab]", "[^a]", `\w`, `\b`, "^", "$", "(?i:A)", "(?m:^)"}
	text := ""
	for range 1 + random.IntN(3) {
		atom := atoms[random.IntN(len(atoms))]
		if depth > 0 && random.IntN(3) == 0 {
			atom = "(" + randomPattern(random, depth-1) + []string{"", "|", "|" + randomPattern(random, 0)}[random.IntN(3)] + ")"
		}
		text += atom + []string{"", "", "", "*", "+", "?", "*?", "{1,2}", "{0}"}[random.IntN(9)]
	}
	return text
}

func TestAutomatonAgreesWithRegexp(t *testing.T) {
	random, compared := rand.New(rand.NewPCG(1, 2)), 0
	for range 3000 {
		spec := Spec{Text: randomPattern(random, 2), Dialect: Dialect(random.IntN(2))}
		p, err := compile(spec)
		if err != nil || p.automaton == nil {
			continue
		}
		for range 10 {
			s := ""
			for range random.IntN(10) {
				s += []string{"a", "a", "b", "A", " ", "é", "\n", "\xff"}[random.IntN(8)]
			}
			if got, ok := p.automaton.find(nil, s, -1, len(p.Names)); ok {
				if compared++; !slices.Equal(got, slices.Concat(p.linear.FindAllStringSubmatchIndex(s, -1)...)) {
					t.Fatalf("%+v in %q: got %v, want %v", spec, s, got, p.linear.FindAllStringSubmatchIndex(s, -1))
				}
			}
		}
	}
	if compared < 10000 {
		t.Errorf("only %d searches were compared", compared)
	}
}

func TestHardSearchesAreLeftToRegexp(t *testing.T) {
	random, mixed := rand.New(rand.NewPCG(3, 4)), make([]byte, 20000)
	for i := range mixed {
		mixed[i] = "ab"[random.IntN(2)]
	}
	for text, s := range map[string]string{
		"a+b|c": strings.Repeat("a", 20000) + "c", "[ab]*a[ab]{12}c": string(mixed) + "abbbbbbbbbbbbc", "(a|b)*c": string(mixed) + "c",
	} {
		p, _ := compile(Spec{Text: text})
		if _, ok := p.automaton.find(nil, s, 1, len(p.Names)); ok {
			t.Errorf("the automaton did not give up on %s", text)
		}
		if got := p.Find(nil, s, 1); !slices.Equal(got, p.linear.FindStringSubmatchIndex(s)) {
			t.Errorf("%s: got %v", text, got)
		}
	}
}
