package htest

import (
	"cmp"
	"encoding/binary"
	"maps"
	"math"
	"slices"
	"sort"

	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

// The exact test of a larger table walks the network of Mehta and Patel (1983), in which a node is the
// row totals that remain after some columns, and a path's cost is the sum of its cells' log
// factorials. A table is as extreme as the observed one if it costs at least as much.

// networkBudget bounds the arcs and paths that a test may visit.
const networkBudget = 3e7

type network struct {
	c             *rt.Call
	columns       []int
	logFactorials []float64
	spent         int
	end           node // stands for each node with one column left, where no path stays undecided
}

// A path stands for all the ways to reach a node at one cost.
type path struct{ cost, chance float64 }

type node struct {
	rows            []int // sorted
	paths           []path
	sums            []float64 // sums[i] is the chance of paths[i:]
	cheapest, worst float64   // bounds on the cost of the remaining columns
}

func exactTableP(c *rt.Call, t crossTable) float64 {
	rows, columns := wholes(t.rows), wholes(t.columns)
	if len(rows) > len(columns) {
		rows, columns = columns, rows
	}
	slices.Sort(rows)
	slices.Sort(columns)
	w := &network{c: c, columns: columns, logFactorials: logFactorials(int(t.total))}
	limit, p := w.cost(wholes(t.Data))-tieTolerance, 0.0
	stage := []*node{{rows: rows, paths: []path{{0, 1}}}}
	for len(w.columns) > 1 {
		var settled float64
		stage, settled = w.advance(stage, limit)
		p += settled
	}
	return min(p, 1)
}

func logFactorials(most int) []float64 {
	logs := value.Alloc[float64](most + 1)
	for i := range logs {
		logs[i] = logFactorial(float64(i))
	}
	return logs
}

func (w *network) cost(cells []int) (sum float64) {
	for _, n := range cells {
		sum += w.logFactorials[n]
	}
	return sum
}

func (w *network) spend(steps int) {
	if w.spent += steps; w.spent > networkBudget {
		panic(value.Errorf("the table is too large for an exact test; use simulate.p.value = TRUE"))
	}
}

// advance fills the next column in every way. It returns the nodes that still have undecided paths,
// and the chance of the paths that are extreme however they end.
func (w *network) advance(stage []*node, limit float64) (next []*node, settled float64) {
	size, total := w.columns[0], sumOf(w.columns)
	w.columns = w.columns[1:]
	nodes, left := map[string]*node{}, make([]int, len(stage[0].rows))
	for _, from := range stage {
		w.c.Poll()
		from.consolidate()
		base := w.cost(from.rows) + w.logFactorials[size] + w.logFactorials[total-size] - w.logFactorials[total]
		eachColumn(from.rows, make([]int, len(left)), 0, size, func(column []int) {
			for i, n := range column {
				left[i] = from.rows[i] - n
			}
			slices.Sort(left)
			cost, to := w.cost(column), w.nodeAt(nodes, left)
			chance := rmath.Exp(base - cost - w.cost(left))
			reaching := func(rest float64) int {
				return sort.Search(len(from.paths), func(i int) bool { return from.paths[i].cost+cost+rest >= limit })
			}
			certain := reaching(to.cheapest)
			undecided := from.paths[min(reaching(to.worst), certain):certain]
			settled += chance * from.sums[certain]
			w.spend(1 + len(undecided))
			for _, p := range undecided {
				to.paths = append(to.paths, path{p.cost + cost, p.chance * chance})
			}
		})
	}
	for _, key := range slices.Sorted(maps.Keys(nodes)) {
		if len(nodes[key].paths) > 0 {
			next = append(next, nodes[key])
		}
	}
	if next == nil {
		w.columns = nil
	}
	return next, settled
}

func sumOf(counts []int) (sum int) {
	for _, n := range counts {
		sum += n
	}
	return sum
}

// eachColumn visits every way to share out size among the rows from i on, within their totals.
func eachColumn(rows, column []int, i, size int, visit func(column []int)) {
	if i == len(rows) {
		visit(column)
		return
	}
	for column[i] = max(0, size-sumOf(rows[i+1:])); column[i] <= min(size, rows[i]); column[i]++ {
		eachColumn(rows, column, i+1, size-column[i], visit)
	}
}

func (w *network) nodeAt(nodes map[string]*node, rows []int) *node {
	if len(w.columns) == 1 {
		w.end.cheapest = w.cost(rows)
		w.end.worst = w.end.cheapest
		return &w.end
	}
	key := make([]byte, 0, 32)
	for _, n := range rows {
		key = binary.AppendUvarint(key, uint64(n))
	}
	n := nodes[string(key)]
	if n == nil {
		n = &node{rows: slices.Clone(rows), cheapest: w.cheapest(rows), worst: min(w.lumpiest(rows, w.columns), w.lumpiest(w.columns, rows))}
		nodes[string(key)] = n
	}
	return n
}

// cheapest bounds the cost from below by Lagrangian duality: with the logs of the expected counts
// as prices, each cell is minimised alone.
func (w *network) cheapest(rows []int) (sum float64) {
	total := float64(sumOf(rows))
	for _, row := range rows {
		for _, column := range w.columns {
			if expected := float64(row*column) / total; expected > 0 {
				sum += w.logFactorials[int(expected)] + (expected-math.Floor(expected))*rmath.Log(expected)
			}
		}
	}
	return sum
}

// lumpiest bounds the cost from above, by packing each total into the largest of the sorted limits.
func (w *network) lumpiest(totals, limits []int) (sum float64) {
	for _, total := range totals {
		for _, limit := range slices.Backward(limits) {
			sum, total = sum+w.logFactorials[min(total, limit)], total-min(total, limit)
		}
	}
	return sum
}

// consolidate sorts the paths, joins those of equal cost, and sums their chances.
func (n *node) consolidate() {
	slices.SortFunc(n.paths, func(a, b path) int { return cmp.Compare(a.cost, b.cost) })
	kept := n.paths[:1]
	for _, p := range n.paths[1:] {
		if last := &kept[len(kept)-1]; p.cost-last.cost < 1e-10 {
			last.chance += p.chance
		} else {
			kept = append(kept, p)
		}
	}
	n.paths, n.sums = kept, make([]float64, len(kept)+1)
	for i, p := range slices.Backward(kept) {
		n.sums[i] = n.sums[i+1] + p.chance
	}
}
