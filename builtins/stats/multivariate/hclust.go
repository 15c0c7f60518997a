package multivariate

import (
	"math"
	"slices"

	"mlr/builtins/internal/order"
	rt "mlr/runtime"
	"mlr/runtime/heap"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var hierarchies = []rt.Builtin{
	{
		Name: "hclust", Formals: `d, method = "complete", members = NULL`,
		Help:    "Clusters hierarchically, by joining the two nearest clusters again and again.",
		Example: "hclust(dist(c(1, 2, 6, 7, 15)))$merge",
		Fn:      hclust,
	},
	{
		Name: "print.hclust", Formals: "x, ...", Flags: rt.Method | rt.Invisible,
		Help: "Prints how a tree of clusters was made.",
		Fn: func(c *rt.Call) value.Value {
			x := c.Arg("x")
			c.Printf("\nCall:\n%s\n\n", callText(x))
			for _, line := range [][2]string{{"Cluster method   :", "method"}, {"Distance         :", "dist.method"}} {
				for _, text := range c.AsStrings(x.Field(line[1])) {
					c.Printf("%s %s \n", line[0], text)
				}
			}
			c.Printf("Number of objects: %d \n\n", x.Field("height").Len()+1)
			return x
		},
	},
	{
		Name: "cutree", Formals: "tree, k = NULL, h = NULL",
		Help:    "Cuts a tree of clusters into k groups, or at the height h.",
		Example: "cutree(hclust(dist(c(1, 2, 6, 7, 15))), 3)",
		Fn:      cutree,
	},
}

// A linkage gives the distance from cluster k to the union of i and j, from the distances among
// the three and their sizes (Lance and Williams 1967).
type linkage func(ik, jk, ij, i, j, k float64) float64

func linkageOf(method string) linkage {
	switch method {
	case "single":
		return func(ik, jk, _, _, _, _ float64) float64 { return min(ik, jk) }
	case "complete":
		return func(ik, jk, _, _, _, _ float64) float64 { return max(ik, jk) }
	case "average":
		return func(ik, jk, _, i, j, _ float64) float64 { return (i*ik + j*jk) / (i + j) }
	case "mcquitty":
		return func(ik, jk, _, _, _, _ float64) float64 { return (ik + jk) / 2 }
	case "median":
		return func(ik, jk, ij, _, _, _ float64) float64 { return (ik + jk - ij/2) / 2 }
	case "centroid":
		return func(ik, jk, ij, i, j, _ float64) float64 { return (i*ik + j*jk - i*j*ij/(i+j)) / (i + j) }
	}
	return func(ik, jk, ij, i, j, k float64) float64 { return ((i+k)*ik + (j+k)*jk - k*ij) / (i + j + k) }
}

// agglomeration keeps each cluster's nearest later neighbour (Murtagh 1985). A cluster goes by its
// first member, and one that has been absorbed is infinitely far from all.
type agglomeration struct {
	triangle
	sizes, gaps []float64
	nearest     []int
	active      []int // the clusters that are left
}

func (a *agglomeration) findNearest(i int) {
	k, gap := firstLeast(a.after(i))
	if a.gaps[i] = gap; k >= 0 {
		a.nearest[i] = i + 1 + k
	}
}

// firstLeast returns the place and value of the least number, or -1 if all are infinite.
func firstLeast(x []float64) (at int, least float64) {
	at, least = -1, math.Inf(1)
	for k, d := range x {
		if d < least {
			at, least = k, d
		}
	}
	return at, least
}

// join merges the nearest pair.
func (a *agglomeration) join(link linkage) (i, j int, height float64) {
	i, height = firstLeast(a.gaps)
	i = max(i, 0)
	j = a.nearest[i]
	a.active = slices.DeleteFunc(a.active, func(k int) bool { return k == j })
	// Most of the distances miss the cache, so a batch is read before any is used.
	var left, right [64]*float64
	var near, far [64]float64
	for batch := range slices.Chunk(a.active, len(left)) {
		for b, k := range batch {
			if k != i {
				left[b], right[b] = a.at(i, k), a.at(j, k)
				near[b], far[b] = *left[b], *right[b]
			}
		}
		for b, k := range batch {
			if k == i {
				continue
			}
			d := link(near[b], far[b], height, a.sizes[i], a.sizes[j], a.sizes[k])
			if *left[b], *right[b] = d, math.Inf(1); k < i && d < a.gaps[k] {
				a.gaps[k], a.nearest[k] = d, i
			}
		}
	}
	*a.at(i, j), a.gaps[j], a.sizes[i], a.sizes[j] = math.Inf(1), math.Inf(1), a.sizes[i]+a.sizes[j], 0
	for k, neighbour := range a.nearest[:j] {
		if a.sizes[k] > 0 && (neighbour == i || neighbour == j) {
			a.findNearest(k)
		}
	}
	return i, j, height
}

func readLinkage(c *rt.Call) string {
	methods := []string{"ward.D", "single", "complete", "average", "mcquitty", "median", "centroid", "ward.D2"}
	if c.Str("method") == "ward" {
		c.Message("The \"ward\" method has been renamed to \"ward.D\"; note new \"ward.D2\"\n")
		return methods[0]
	}
	if i := vec.PartialMatch(c.Str("method"), methods); i >= 0 {
		return methods[i]
	}
	panic(value.Errorf("invalid clustering method %s", c.Str("method")))
}

func hclust(c *rt.Call) value.Value {
	d, method, power := c.Arg("d"), readLinkage(c), 1.0
	t := triangleOf(d)
	a := agglomeration{t, slices.Repeat([]float64{1}, t.n), make([]float64, t.n), make([]int, t.n), vec.Positions(t.n)}
	switch {
	case t.n < 2:
		panic(value.Errorf("must have n >= 2 objects to cluster"))
	case !value.IsFinite(rmath.Dot(t.cells, t.cells)):
		panic(value.Errorf("the distances must all be finite"))
	case !c.Arg("members").IsNull() && copy(a.sizes, c.Floats("members")) != t.n || !(slices.Min(a.sizes) > 0):
		panic(value.Errorf("invalid length of members"))
	case method == "ward.D2":
		power = 2
	}
	if a.cells = heap.Clone(t.cells); power == 2 {
		rmath.Mul.To(a.cells, a.cells, a.cells)
	}
	labels := make([]int, t.n) // as in the merge matrix: minus an object, or a step
	for i := range t.n {
		a.findNearest(i)
		labels[i] = -i - 1
	}
	merge, heights, link := make([]int, 2*(t.n-1)), make([]float64, t.n-1), linkageOf(method)
	for step := range heights {
		c.Poll()
		i, j, height := a.join(link)
		left, right := labels[i], labels[j]
		if left > 0 && right < left {
			left, right = right, left
		}
		merge[step], merge[step+len(heights)], heights[step], labels[i] = left, right, rmath.Pow(height, 1/power), step+1
	}
	return value.Named("merge", value.FromInts(merge, 0).WithDim(t.n-1, 2)).With("height", value.Floats(heights)).
		With("order", value.FromInts(leaves(merge, len(heights), nil), 0)).With("labels", d.Attr("Labels")).With("method", value.Str(method)).
		With("call", c.MatchedCall()).With("dist.method", d.Attr("method")).List().WithClass("hclust")
}

// leaves appends the objects under a node, from left to right.
func leaves(merge []int, node int, found []int) []int {
	if node < 0 {
		return append(found, -node)
	}
	return leaves(merge, merge[node-1+len(merge)/2], leaves(merge, merge[node-1], found))
}

func cutree(c *rt.Call) value.Value {
	tree := c.Arg("tree")
	if !tree.IsList() || !tree.Field("merge").IsMatrix() {
		panic(value.Errorf("invalid 'tree' ('merge' component)"))
	}
	merge, by := tree.Field("merge").Ints(), "k"
	n, counts := len(merge)/2+1, c.Floats("k")
	if len(counts) == 0 {
		heights := tree.Field("height").Floats()
		switch by = "h"; {
		case c.Arg("h").Len() == 0:
			panic(value.Errorf("either 'k' or 'h' must be specified"))
		case !slices.IsSorted(heights):
			panic(value.Errorf("the 'height' component of 'tree' is not sorted (increasingly)"))
		}
		counts = value.Map(c.Floats("h"), func(h float64) float64 {
			joined, _ := slices.BinarySearch(heights, math.Nextafter(h, math.Inf(1)))
			return float64(n - joined)
		})
	}
	if !(slices.Min(counts) >= 1 && slices.Max(counts) <= float64(n)) {
		panic(value.Errorf("elements of 'k' must be between 1 and %d", n))
	}
	groups := vec.Concat(c, value.Map(counts, func(k float64) value.Value { return groupsAfter(merge, n-int(k)) }))
	if len(counts) == 1 {
		return groups.WithNames(tree.Field("labels").Strings())
	}
	return groups.WithDim(n, len(counts)).WithDimNames(tree.Field("labels").Strings(), c.Strings(by))
}

// groupsAfter numbers the clusters that some steps leave, in order of their first members.
func groupsAfter(merge []int32, steps int) value.Value {
	n := len(merge)/2 + 1
	tops, roots := vec.Positions(n), vec.Positions(2 * n)[n:] // of each object, and of each step
	for step := steps - 1; step >= 0; step-- {
		for _, child := range []int32{merge[step], merge[step+n-1]} {
			if child < 0 {
				tops[-child-1] = roots[step]
			} else {
				roots[child-1] = roots[step]
			}
		}
	}
	ids, _ := order.Distinct(value.FromInts(tops, 0))
	return value.Ints(value.Map(ids, func(id int32) int32 { return id + 1 }))
}
