package runtime

import (
	"unsafe"

	"mlr/runtime/value"
)

// product is a term for a matrix times a vector, such as a linear predictor. Each block takes only
// its own rows.
type product struct {
	matrix, vector valueFunc
	sign           float64 // -1 for -X %*% b, which R would negate X for
	rows           func(dst, matrix []float64, stride int, weights []float64)

	elements, weights []float64 // in this run
	height            int

	shapedFor *value.Attr // the matrix's attributes, from which shape was made
	shape     value.Value // an empty vector with the result's attributes
}

func (p *Pattern) product() (form, bool) {
	left, sign := p.call.args[0].asNode(), 1.0
	if negation, ok := left.(*unary); ok && negation.negate && !negation.sym.redefined {
		left, sign = negation.x.node, -1
	}
	x, hasX := p.s.form(left)
	y, hasY := p.s.form(p.call.args[1].asNode())
	if !hasX || !hasY || x.fetch == nil || y.term == nil || p.s.lengthOf(p.call.args[1].asNode()) > p.call.seenLength+8 { // a wide matrix is better left whole
		return form{}, false
	}
	p.s.work.isCostly = true
	return form{term: &term{expr: p.call.call, kind: value.Double, product: &product{matrix: x.fetch, vector: y.valueFunc(), sign: sign, rows: p.b.Rows}}}, true
}

func (s *specialiser) lengthOf(n node) int {
	if v, isVariable := n.(*variable); isVariable {
		return v.peek(s.e).Len()
	}
	return speculationOf(n).seenLength
}

// bind reads the operands, and reports whether they are as expected.
func (p *product) bind(e *Env) bool {
	x, y := p.matrix(e), p.vector(e)
	dim, across := x.Attr("dim"), y.Attr("dim")
	if x.Kind() != value.Double || x.IsObject() || dim.Len() != 2 || !y.IsNumber() || y.IsObject() ||
		y.Len() != int(dim.IntAt(1)) || y.Len() == 0 || !across.IsNull() && (len(y.Attrs()) > 1 || across.Len() != 2 || across.IntAt(1) != 1) {
		return false
	}
	p.elements, p.height, p.weights = x.Floats(), int(dim.IntAt(0)), p.weights[:0]
	for i := range y.Len() {
		p.weights = append(p.weights, p.sign*y.FloatAt(i))
	}
	if attrs := unsafe.SliceData(x.Attrs()); attrs != p.shapedFor {
		if x.Attr("dimnames").HasAttrs() {
			return false
		}
		p.shapedFor, p.shape = attrs, value.Floats(nil).WithDim(p.height, 1).WithDimNames(x.DimNames(0), nil).Share()
	}
	return true
}
