package rng

import (
	"math"
	"math/bits"
	"slices"

	"mlr/builtins/internal/order"
	"mlr/runtime/heap"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

// aliasThreshold is the number of likely outcomes over which R documents that it uses Walker's method.
const aliasThreshold = 200

// WeightedSample returns size numbers from 1 to len(chances), as sample.int does. The chances sum to
// one, and are overwritten. Without replacement, at least size of them are positive.
func (s *Stream) WeightedSample(chances []float64, size int, replace bool) []int32 {
	out, likely := value.Alloc[int32](size), 0
	for _, p := range chances {
		likely += rmath.Bit(float64(len(chances))*p > 0.1)
	}
	if replace && likely > aliasThreshold {
		s.aliasSample(out, chances)
		return out
	}
	labels := heapSortDescending(chances)
	if !replace {
		s.drainSample(out, chances, labels)
		return out
	}
	for i := 1; i < len(chances); i++ {
		chances[i] += chances[i-1]
	}
	var uniforms [128]float64
	for part := range slices.Chunk(out, len(uniforms)) {
		s.Uniforms(uniforms[:len(part)])
		for i := range part {
			part[i] = labels[order.CountBelow(chances[:len(chances)-1], uniforms[i], false)]
		}
	}
	return out
}

func (s *Stream) drainSample(out []int32, chances []float64, labels []int32) {
	total := 1.0
	for i := range out {
		j, target := 0, total*s.Uniform()
		for mass := chances[0]; mass < target && j < len(chances)-1; mass += chances[j] {
			j++
		}
		out[i], total = labels[j], total-chances[j]
		chances, labels = slices.Delete(chances, j, j+1), slices.Delete(labels, j, j+1)
	}
}

// heapSortDescending sorts keys and returns their former places, counted from 1. The order in which
// Williams's (1964) heapsort leaves ties decides which outcome each uniform number selects.
func heapSortDescending(keys []float64) []int32 {
	labels := make([]int32, len(keys))
	for i := range labels {
		labels[i] = int32(i + 1)
	}
	swap := func(i, j int) { keys[i], keys[j], labels[i], labels[j] = keys[j], keys[i], labels[j], labels[i] }
	sink := func(parent, end int) {
		for child := 2*parent + 1; child < end; parent, child = child, 2*child+1 {
			if child+1 < end && keys[child] > keys[child+1] {
				child++
			}
			if keys[parent] <= keys[child] {
				return
			}
			swap(parent, child)
		}
	}
	for i := len(keys)/2 - 1; i >= 0; i-- {
		sink(i, len(keys))
	}
	for end := len(keys) - 1; end > 0; end-- {
		swap(0, end)
		sink(0, end)
	}
	return labels
}

// aliasSample is Walker's (1977) method, set up as in Ripley (1987, algorithm 3.13B).
func (s *Stream) aliasSample(out []int32, keep []float64) {
	n := len(keep)
	queue, alias := heap.Unset[int32](n), heap.Make[int32](n)
	poor, rich := 0, n // the queue has the outcomes under the average first, and the rest from its end
	for i := range keep {
		keep[i] *= float64(n)
		queue[poor], queue[rich-1] = int32(i), int32(i)
		isPoor := rmath.Bit(keep[i] < 1)
		poor, rich = poor+isPoor, rich-1+isPoor
	}
	for k := 0; poor > 0 && rich < n && k < n-1; k++ {
		taker, giver := queue[k], queue[rich]
		alias[taker] = giver
		keep[giver] += keep[taker] - 1
		rich += rmath.Bit(keep[giver] < 1)
	}
	s.drawAliases(out, keep, alias)
}

func (s *Stream) drawAliases(out []int32, keep []float64, alias []int32) {
	n := len(keep)
	outcome := func(k int, u float64) int32 {
		return 1 + int32(k) + (alias[k]-int32(k))&-int32(rmath.Bit(u >= keep[k]))
	}
	width := bits.Len(uint(n - 1))
	var room [stateWords]float64
	for words, made := 1+width/16, 0; made < len(out); made++ {
		if s.Rounds() {
			u := s.Uniform() * float64(n)
			out[made] = outcome(int(u), u-math.Floor(u))
			continue
		}
		uniforms, used := s.ahead(&room, 4*(len(out)-made)), 0
		for used+words < len(uniforms) && made < len(out)-1 {
			k := candidate(uniforms[used:], words) & (1<<width - 1)
			accepted := rmath.Bit(k < n)
			out[made] = outcome(k&-accepted, uniforms[used+words])
			made, used = made+accepted, used+words+accepted
		}
		s[position] += int32(used)
		out[made] = outcome(s.Index(n), s.Uniform())
	}
}
