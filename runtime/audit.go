package runtime

import (
	"hash/maphash"
	"unsafe"

	"mlr/runtime/value"
)

// audited runs a builtin and checks that it kept the rules of package value: it changed no
// argument, and its result shares no storage that could be changed in place.
func (c *Call) audited() value.Value {
	if c.args.owned {
		return c.builtin.Fn(c)
	}
	args := c.Evaluated()
	before := newSurvey(args)
	result := c.builtin.Fn(c)
	after := newSurvey(args)
	if after.digest.Sum64() != before.digest.Sum64() {
		c.PrintErr("audit: " + c.builtin.name + " changed an argument\n")
	}
	after.budget = auditBudget
	if after.visit(result); after.aliased && !before.aliased {
		c.PrintErr("audit: " + c.builtin.name + " gave two values the same storage\n")
	}
	return result
}

// survey takes a fingerprint of some values and notes who uses each block of storage.
type survey struct {
	digest  maphash.Hash
	users   map[*byte]value.Value
	aliased bool
	budget  int
}

const auditBudget = 400 // vectors visited

var auditSeed = maphash.MakeSeed()

func newSurvey(values []value.Value) *survey {
	s := &survey{users: map[*byte]value.Value{}, budget: auditBudget}
	s.digest.SetSeed(auditSeed)
	for _, v := range values {
		s.visit(v)
	}
	return s
}

var elementSizes = [...]int{
	value.Raw: 1, value.Logical: 4, value.Integer: 4, value.Double: 8, value.Complex: 16, value.Character: 16,
	value.List: 16, value.Expression: 16, value.Pairlist: 16,
}

func (s *survey) visit(v value.Value) {
	if s.budget--; s.budget < 0 || !v.IsBoxedVector() || v.Len() == 0 {
		return
	}
	start := unsafe.SliceData(value.Data[byte](v))
	if other, used := s.users[start]; used && other != v && (!v.IsShared() || !other.IsShared()) {
		s.aliased = true
	}
	s.users[start] = v
	_, _ = s.digest.Write(unsafe.Slice(start, min(v.Len(), 256)*elementSizes[v.Kind()])) // cannot fail
	for _, attr := range v.Attrs() {
		s.visit(attr.Value)
	}
	for i := 0; v.IsList() && i < v.Len() && s.budget > 0; i++ {
		s.aliased = s.aliased || v.At(i).IsTemporary()
		s.visit(v.At(i))
	}
}
