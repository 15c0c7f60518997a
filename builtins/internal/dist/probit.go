package dist

import (
	"math"

	"mlr/runtime/rmath"
)

// The standard normal quantile is Wichura's (1988) algorithm AS 241. Normal draws come from it, so no
// step may be fused or reordered.

// A rational function is the coefficients of its numerator and its denominator.
type rational [2][8]float64

var (
	centralPart = rational{
		{2509.0809287301226727, 33430.575583588128105, 67265.770927008700853, 45921.953931549871457,
			13731.693765509461125, 1971.5909503065514427, 133.14166789178437745, 3.387132872796366608},
		{5226.495278852854561, 28729.085735721942674, 39307.89580009271061, 21213.794301586595867,
			5394.1960214247511077, 687.1870074920579083, 42.313330701600911252, 1},
	}
	nearTail = rational{
		{7.7454501427834140764e-4, 0.0227238449892691845833, 0.24178072517745061177, 1.27045825245236838258,
			3.64784832476320460504, 5.7694972214606914055, 4.6303378461565452959, 1.42343711074968357734},
		{1.05075007164441684324e-9, 5.475938084995344946e-4, 0.0151986665636164571966, 0.14810397642748007459,
			0.68976733498510000455, 1.6763848301838038494, 2.05319162663775882187, 1},
	}
	farTail = rational{
		{2.01033439929228813265e-7, 2.71155556874348757815e-5, 0.0012426609473880784386, 0.026532189526576123093,
			0.29656057182850489123, 1.7848265399172913358, 5.4637849111641143699, 6.6579046435011037772},
		{2.04426310338993978564e-15, 1.4215117583164458887e-7, 1.8463183175100546818e-5, 7.868691311456132591e-4,
			0.0148753612908506148525, 0.13692988092273580531, 0.59983220655588793769, 1},
	}
)

// StandardQuantile is the standard normal quantile of a p strictly between 0 and 1.
func StandardQuantile(p float64) float64 {
	q := p - 0.5
	if math.Abs(q) <= 0.425 {
		return centralQuantile(q)
	}
	return math.Copysign(tailQuantile(rmath.Log(min(p, 0.5-p+0.5))), q)
}

func centralQuantile(q float64) float64 {
	r := 0.180625 - float64(q*q)
	return q * rmath.Septic(r, &centralPart[0]) / rmath.Septic(r, &centralPart[1])
}

func tailQuantile(logP float64) float64 {
	r, part, centre := math.Sqrt(-logP), &farTail, 5.0
	if r <= 5 {
		part, centre = &nearTail, 1.6
	}
	return rmath.Septic(r-centre, &part[0]) / rmath.Septic(r-centre, &part[1])
}

const quantileBlock = 256

// StandardQuantiles replaces each p by its StandardQuantile.
func StandardQuantiles(p []float64) {
	for ; len(p) >= 24; p = p[min(len(p), quantileBlock):] {
		blockOfQuantiles(p[:min(len(p), quantileBlock)])
	}
	for i := range p {
		p[i] = StandardQuantile(p[i])
	}
}

// blockOfQuantiles takes every p to be central, and then does the tails again together.
func blockOfQuantiles(p []float64) {
	var room [3][quantileBlock]float64
	var places [quantileBlock]uint8
	r, top, tails, count := room[0][:len(p)], room[1][:len(p)], &room[2], 0
	for i, chance := range p {
		q := chance - 0.5
		p[i], r[i], tails[uint8(count)], places[uint8(count)] = q, 0.180625-float64(q*q), chance, uint8(i)
		count += rmath.Bit(math.Abs(q) > 0.425)
	}
	centralPart.evaluate(top, r)
	rmath.Mul.To(p, p, top)
	rmath.Div.To(p, p, r)

	r, top = r[:count], top[:count]
	for i, chance := range tails[:count] {
		r[i] = min(chance, 0.5-chance+0.5)
	}
	rmath.LogTo(r, r)
	rmath.Scale(r, -1)
	rmath.SqrtTo(r, r)
	rmath.Sub.To(r, r, []float64{1.6})
	nearTail.evaluate(top, r)
	for i, chance := range tails[:count] {
		if p[places[i]] = math.Copysign(top[i]/r[i], chance-0.5); math.Abs(chance-0.5) > 0.5-1e-10 { // perhaps in the far tail
			p[places[i]] = StandardQuantile(chance)
		}
	}
}

// evaluate stores the numerators in top and replaces x by the denominators. It runs on into their
// spare room, since the kernel takes sixteen at a time.
func (f *rational) evaluate(top, x []float64) {
	x = x[:(len(x)+15)&^15]
	rmath.PolynomialTo(top[:len(x)], x, f[0][:])
	rmath.PolynomialTo(x, x, f[1][:])
}
