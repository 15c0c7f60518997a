package multivariate

import (
	"math"
	"slices"

	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

// A clustering is the state of one k-means search.
type clustering struct {
	rows, centres  [][]float64
	member, second []int // each row's cluster, and the next best
	sizes, within  []float64
	iterations     int
}

func newClustering(rows, centres [][]float64) *clustering {
	f := &clustering{rows: rows, centres: centres, member: make([]int, len(rows)), second: make([]int, len(rows)), sizes: make([]float64, len(centres))}
	for i := range rows {
		f.member[i], f.second[i] = f.nearest(i)
	}
	if f.recentre(); slices.Contains(f.sizes, 0) {
		panic(value.Errorf("empty cluster: try a better set of initial centers"))
	}
	return f
}

// nearest returns the two centres closest to row i.
func (f *clustering) nearest(i int) (first, second int) {
	least, next := math.Inf(1), math.Inf(1)
	for l, centre := range f.centres {
		if d := squaredDistance(f.rows[i], centre); d < least {
			first, second, least, next = l, first, d, least
		} else if d < next {
			second, next = l, d
		}
	}
	return first, second
}

func (f *clustering) recentre() {
	clear(f.sizes)
	for _, centre := range f.centres {
		clear(centre)
	}
	for i, l := range f.member {
		f.sizes[l]++
		rmath.Axpy(1, f.rows[i], f.centres[l])
	}
	for l, centre := range f.centres {
		for j := range centre {
			centre[j] /= f.sizes[l]
		}
	}
}

// move puts row i in another cluster, and updates both centres.
func (f *clustering) move(i, to int) {
	from := f.member[i]
	for j, x := range f.rows[i] {
		f.centres[from][j] = (f.centres[from][j]*f.sizes[from] - x) / (f.sizes[from] - 1)
		f.centres[to][j] = (f.centres[to][j]*f.sizes[to] + x) / (f.sizes[to] + 1)
	}
	f.sizes[from]--
	f.sizes[to]++
	f.member[i], f.second[i] = to, from
}

func (f *clustering) run(algorithm string, limit int) {
	switch f.iterations = 1; {
	case len(f.centres) == 1:
	case algorithm == "Hartigan-Wong":
		f.hartiganWong(limit)
	case algorithm == "MacQueen":
		for f.iterations <= limit && f.reassign(f.move) {
			f.iterations++
		}
	default: // Lloyd's first iteration was the first assignment
		for f.iterations++; f.iterations <= limit && f.reassign(func(i, to int) { f.member[i] = to }); f.iterations++ {
			f.recentre()
		}
	}
	f.recentre()
	f.within = make([]float64, len(f.centres))
	for i, l := range f.member {
		f.within[l] += squaredDistance(f.rows[i], f.centres[l])
	}
}

// reassign moves each row to its nearest centre, and reports whether any moved.
func (f *clustering) reassign(move func(i, to int)) (moved bool) {
	for i, from := range f.member {
		if to, _ := f.nearest(i); to != from {
			move(i, to)
			moved = true
		}
	}
	return moved
}

// saving is the fall in the sum of squares if row i leaves its cluster, and cost is the rise if it joins l.
func (f *clustering) saving(i int) float64 {
	size := f.sizes[f.member[i]]
	return squaredDistance(f.rows[i], f.centres[f.member[i]]) * (size / (size - 1))
}

func (f *clustering) cost(i, l int) float64 {
	return squaredDistance(f.rows[i], f.centres[l]) * (f.sizes[l] / (f.sizes[l] + 1))
}

// hartiganWong is algorithm AS 136 (Hartigan and Wong 1979). It alternates a pass that offers each row
// every cluster with quick passes that offer only its second best. Only clusters that changed within
// the last pass, the live set, need to be looked at again.
func (f *clustering) hartiganWong(limit int) {
	n, idle := len(f.rows), 0
	liveUntil := slices.Repeat([]int{n}, len(f.centres)) // the row of this pass before which each is live
	for ; f.iterations <= limit; f.iterations++ {
		for i := range f.rows {
			idle++
			if from := f.member[i]; f.sizes[from] > 1 && f.optimalTransfer(i, liveUntil) {
				idle, liveUntil[from], liveUntil[f.member[i]] = 0, n+i, n+i
			}
			if idle == n {
				return
			}
		}
		for l := range liveUntil {
			liveUntil[l] -= n
		}
		if f.quickTransfers(liveUntil) {
			idle = 0
		}
		if len(f.centres) == 2 {
			return
		}
	}
}

func (f *clustering) optimalTransfer(i int, liveUntil []int) bool {
	from, best := f.member[i], f.second[i]
	least := f.cost(i, best)
	for l := range f.centres {
		if l != from && l != f.second[i] && (i < liveUntil[from] || i < liveUntil[l]) {
			if cost := f.cost(i, l); cost < least {
				best, least = l, cost
			}
		}
	}
	if f.second[i] = best; least >= f.saving(i) {
		return false
	}
	f.move(i, best)
	return true
}

func (f *clustering) quickTransfers(liveUntil []int) (moved bool) {
	const mostPasses = 50
	n := len(f.rows)
	settledAt := slices.Repeat([]int{n}, len(f.centres)) // the step by which every row has seen each as it is
	for step, i, idle := 0, 0, 0; idle < n && step < mostPasses*n; step, i = step+1, i+1 {
		if idle++; i == n {
			i = 0
		}
		if from, to := f.member[i], f.second[i]; step <= max(settledAt[from], settledAt[to]) && f.sizes[from] > 1 && f.cost(i, to) < f.saving(i) {
			f.move(i, to)
			idle, moved, liveUntil[from], liveUntil[to], settledAt[from], settledAt[to] = 0, true, n, n, step+n, step+n
		}
	}
	return moved
}
