package optimise

import (
	"fmt"
	"math"
	"slices"

	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
)

// history is what the values of an objective, as minimised, reveal about a mistake in it.
type history struct {
	calls, zeros int
	first, least float64
}

func (h *history) record(f float64) float64 {
	if h.calls++; h.calls == 1 {
		h.first, h.least = f, f
	}
	if f == 0 {
		h.zeros++
	}
	if f < h.least {
		h.least = f
	}
	return f
}

const (
	signAdvice = "optim minimises: give it the negative log-likelihood, or control = list(fnscale = -1)."
	logAdvice  = "A product of many probabilities underflows; add their logarithms instead, as in sum(dnorm(x, log = TRUE))."
)

// hasPlunged reports whether the objective has fallen out of all proportion to where it began.
func (h *history) hasPlunged() bool { return h.least < -1e6*(1+math.Abs(h.first)) }

func (h *history) runawayHint() string {
	if h.hasPlunged() {
		return "The objective runs off to minus infinity. " + signAdvice
	}
	return "A parameter is missing or infinite. Check the starting values and the gradient."
}

func notFiniteHint(par value.Value, f float64) string {
	shown := format.Deparser{Cutoff: 500, Digits: 6, MaxLines: 1}.Lines(par)[0]
	hint := fmt.Sprintf("The objective was %s at %s.", format.Style{Digits: 6}.Float(f), shown)
	if math.IsInf(f, 0) {
		hint += " This is often the log of a probability that is 0, or too small to store."
	}
	return hint
}

// noteUnderflow reports whether the objective was flat at zero, and says so.
func (h *history) noteUnderflow(c *rt.Call) bool {
	flat := h.calls > 2 && h.zeros == h.calls
	if flat {
		c.Note("The objective was exactly 0 at every point tried, so the result means nothing. %s", logAdvice)
	}
	return flat
}

// noteOutcome remarks on a search from start to end that stopped for a bad reason.
func (h *history) noteOutcome(c *rt.Call, start, end []float64, evaluations int) {
	size := func(x []float64) float64 { return slices.Max(append(value.Map(x, math.Abs), 1)) }
	switch {
	case h.noteUnderflow(c):
	case h.hasPlunged() && (h.least < -1e30 || size(end) > 1e8*size(start)), h.least < min(h.first, 0) && size(end) > 1e20*size(start):
		c.Note("The objective runs off to minus infinity, so there is no minimum to find. %s", signAdvice)
	case h.least < 0 && h.least > -1e-16 && evaluations > 0 && evaluations <= len(start)+1 && h.least != h.first:
		c.Note("The objective is so close to 0 that optim stopped at once. %s", logAdvice)
	}
}

// noteEdge remarks on an optimum that Brent's method could not tell from an end of its interval.
func noteEdge(c *rt.Call, x, lower, upper, tol float64) {
	reach := tol + 1e-7*math.Abs(x)
	if upper-lower > 100*reach && min(x-lower, upper-x) < reach {
		c.Note("The result is at the edge of the interval from %g to %g. Widen the interval, or check whether you meant to maximise or to minimise.", lower, upper)
	}
}
