package runtime

import (
	"math"

	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// loopBody compiles the body of a loop, guarded if break or next may arrive as a jump.
func (s *scope) loopBody(expr value.Value, at position) *block {
	outer := s.loopJumps
	s.loopJumps = false
	body := s.compile(expr, at&canReturn|canBreak)
	if s.loopJumps {
		body = &guardedBody{body}
	}
	s.loopJumps = outer
	if statements, isBlock := body.(*block); isBlock {
		return statements
	}
	return newBlock(body)
}

type guardedBody struct{ body node }

func (n *guardedBody) eval(e *Env) (result value.Value) {
	passing := e.in.protect(func() { result = n.body.eval(e) })
	switch {
	case passing == nil:
		return result
	case passing.env == e && passing.signal != returnSignal:
		return passing.signal
	}
	panic(passing)
}

// loopJump is break or next inside an argument, as in tryCatch(next).
type loopJump struct{ signal value.Value }

func (n *loopJump) eval(e *Env) value.Value { panic(&jump{signal: n.signal, env: e}) }

func (s *scope) loopExit(signal value.Value, at position) node {
	if at&canBreak != 0 {
		return &constant{signal}
	}
	s.loopJumps = true
	return &loopJump{signal}
}

type whileLoop struct {
	call     value.Value
	test     node
	fastTest *speculation
	body     *block
	end      invisibleNull
}

func (s *scope) whileLoop(call, test, body value.Value, at position) node {
	condition := s.compile(test, 0)
	return &whileLoop{call, condition, speculationOf(condition), s.loopBody(body, at), invisibleNull{at&tail != 0}}
}

func (n *whileLoop) eval(e *Env) value.Value {
	for in := e.in; ; in.Poll() {
		if x := n.fastTest.try(e); x == 0 || math.IsNaN(x) && !in.isTrue(n.test.eval(e), n.call) {
			break
		}
		if v := n.body.eval(e); v == breakSignal {
			break
		} else if v == returnSignal {
			return v
		}
	}
	return n.end.eval(e)
}

type forLoop struct {
	call     value.Value
	variable target
	sequence node
	from, to node // in place of sequence if that is from:to, which need not be stored
	body     *block
	end      invisibleNull

	batch *batch
	pace  backoff
}

func (s *scope) forLoop(expr value.Value, at position) node {
	args := expr.Call().Args
	n := &forLoop{call: expr, variable: s.target(args[0].Symbol(), false), end: invisibleNull{at&tail != 0}}
	if over := args[1]; over.Callee() == ":" && over.Len() == 3 && !s.in.symbol(":").redefined && !s.in.NoFastPaths {
		n.from, n.to = s.compile(over.Call().Args[0], 0), s.compile(over.Call().Args[1], 0)
	} else {
		n.sequence = s.compile(over, 0)
	}
	n.body = s.loopBody(args[2], at)
	return n
}

// elements evaluates what the loop runs over: a vector, or else a range.
func (n *forLoop) elements(e *Env) (sequence value.Value, numbers vec.Range) {
	in := e.in
	if n.from != nil {
		from, to := n.from.eval(e), n.to.eval(e)
		in.push(n.call.Call().Args[1])
		numbers = vec.NewRange(in, from, to)
		in.pop()
		return value.Null, numbers
	}
	if count, ok := n.count(e); ok {
		return value.Null, vec.Range{From: 1, Step: 1, Len: count, IsInteger: true}
	}
	switch sequence = n.sequence.eval(e); {
	case sequence.IsFactor():
		sequence = vec.Labels(sequence)
	case !sequence.IsVector() && !sequence.IsNull():
		in.push(n.call)
		panic(value.Errorf("invalid for() loop sequence"))
	}
	return sequence, vec.Range{Len: sequence.Len()}
}

// count returns the length of a sequence such as seq_along(x), if that takes no evaluation.
func (n *forLoop) count(e *Env) (int, bool) {
	call, ok := n.sequence.(*callNode)
	if !ok || !call.isPlain || len(call.args) != 1 {
		return 0, false
	}
	if b := BuiltinOf(e.peekFunction(call.sym)); b != nil && b.Counts != nil {
		if x := quietValue(call.args[0].asNode(), e); x.IsVector() && !x.IsObject() {
			return b.Counts(x)
		}
	}
	return 0, false
}

func (n *forLoop) eval(e *Env) value.Value {
	sequence, numbers := n.elements(e)
	sequence.Hold()
	defer sequence.Release()
	if numbers.Len == 0 {
		n.variable.set(e, value.Null)
	}
	cell, progress := n.variable.in(e), e.in.Track(numbers.Len)
	defer progress.End()
	var wholes []int32
	if sequence.Kind() == value.Integer && sequence.IsBoxedVector() {
		wholes = sequence.Ints()
	}
	first, step := int32(numbers.From), int32(numbers.Step)
	for i, nextBatch := 0, 1; i < numbers.Len; i++ {
		if i == nextBatch {
			i, nextBatch = n.runBatch(e, sequence, numbers, i)
		}
		progress.At(i)
		switch {
		case numbers.IsInteger && cell.SetInt(first+step*int32(i)):
		case wholes != nil && cell.SetInt(wholes[i]):
		case sequence.IsNull():
			n.variable.set(e, numbers.At(i))
		default:
			n.variable.set(e, sequence.At(i))
		}
		if v := n.body.eval(e); v.IsMarker() {
			if v == breakSignal {
				break
			} else if v == returnSignal {
				return v
			}
		}
		e.in.Poll()
	}
	return n.end.eval(e)
}

// runBatch does as many rounds as it can from the given one. It returns the next, and the round at
// which to try again.
func (n *forLoop) runBatch(e *Env, sequence value.Value, numbers vec.Range, from int) (next, retry int) {
	kind, last := sequence.Kind(), numbers.Len-1
	if last-from < leastRounds || !sequence.IsNull() && !sequence.IsNumber() || e.in.NoFastPaths {
		return from, -1
	}
	if sequence.IsNull() {
		kind = numbers.At(0).Kind()
	}
	if !n.batch.suits(e, kind) || n.batch.gate.isFailing {
		if n.pace.waited += int32(min(last/16, maxDelay)); n.pace.isDue() {
			n.batch = planBatch(n, e, kind)
		}
	}
	if next = from; n.batch.suits(e, kind) {
		next = n.batch.run(e, sequence, numbers, from)
	}
	if next > from {
		return next, next + 1
	}
	return from, 2*from + blockLength
}
