package dist

import (
	"math"

	"mlr/runtime/rmath"
)

// NormalTails is PNorm over a slice, for a positive sd.
func NormalTails(out, x, mean []float64, sd float64, t Tail) {
	if t.Upper {
		sd = -sd
	}
	var z [tailChunk]float64
	for from := 0; from < len(out); from += tailChunk {
		part := out[from:min(from+tailChunk, len(out))]
		rmath.Sub.To(z[:len(part)], rmath.Window(x, from, from+len(part)), rmath.Window(mean, from, from+len(part)))
		rmath.Div.To(z[:len(part)], z[:len(part)], []float64{sd})
		standardTails(part, z[:len(part)], t.Log)
	}
}

const tailChunk = 256

// selection is some elements of a chunk, with their positions.
type selection struct {
	at [tailChunk]uint8
	z  [tailChunk]float64
}

func (s *selection) scatter(out, results []float64) {
	for k, y := range results {
		out[s.at[uint8(k)]] = y
	}
}

// standardTails sorts z by range first, so that no branch depends on the data.
func standardTails(out, z []float64, log bool) {
	var centre, lower, upper selection
	var inCentre, inLower, inUpper int
	for i, zi := range z {
		centre.at[uint8(inCentre)], lower.at[uint8(inLower)], upper.at[uint8(inUpper)] = uint8(i), uint8(i), uint8(i)
		centre.z[uint8(inCentre)], lower.z[uint8(inLower)], upper.z[uint8(inUpper)] = zi, -zi, zi
		below, above := 0, 0
		if zi < -normalQuartile {
			below = 1
		}
		if zi > normalQuartile {
			above = 1
		}
		inCentre, inLower, inUpper = inCentre+1-below-above, inLower+below, inUpper+above
	}
	centre.scatter(out, centralNormals(centre.z[:], inCentre, log))
	lower.scatter(out, shoulders(lower.z[:], inLower, log))
	beyond := shoulders(upper.z[:], inUpper, false)
	if log {
		for i, p := range beyond {
			beyond[i] = math.Log1p(-p)
		}
	} else {
		rmath.Sub.To(beyond, []float64{1}, beyond)
	}
	upper.scatter(out, beyond)
}

// padded returns the first n numbers of a chunk, and enough harmless ones to leave the kernels no remainder.
func padded(chunk []float64, n int) []float64 {
	chunk = chunk[:(n+15)&^15]
	for i := n; i < len(chunk); i++ {
		chunk[i] = 1
	}
	return chunk
}

// centralNormals is centralNormal on the first n of a chunk, in place.
func centralNormals(chunk []float64, n int, log bool) []float64 {
	var squares, tops [tailChunk]float64
	z := padded(chunk, n)
	square, top := squares[:len(z)], tops[:len(z)]
	rmath.Mul.To(square, z, z)
	rmath.PolynomialTo(top, square, centreTop)
	rmath.PolynomialTo(square, square, centreBottom)
	rmath.Mul.To(z, z, top)
	rmath.Div.To(z, z, square)
	if rmath.Add.To(z, z, []float64{0.5}); log {
		rmath.LogTo(z, z)
	}
	return z[:n]
}

// shoulders gives the chance beyond each of the first n of a chunk, in place.
func shoulders(chunk []float64, n int, log bool) []float64 {
	var ratios, larges [tailChunk]float64
	y := padded(chunk, n)
	ratio, large := ratios[:len(y)], larges[:len(y)]
	rmath.PolynomialTo(ratio, y, shoulderTop)
	rmath.PolynomialTo(large, y, shoulderBottom)
	rmath.Div.To(ratio, ratio, large)
	for i, distance := range y {
		switch large[i], y[i] = halfSquare(distance); {
		case distance == inf: // as at the outer cuts of an ordered probit, which should not stall the kernels
			ratio[i], large[i], y[i] = 0, 0, 0
		case distance > normalShoulder:
			ratio[i] = normalTailRatio(distance)
		}
	}
	if log {
		rmath.LogTo(ratio, ratio)
		rmath.Add.To(y, large, y)
		rmath.Add.To(y, y, ratio)
	} else {
		rmath.ExpTo(large, large)
		rmath.ExpTo(y, y)
		rmath.Mul.To(y, large, y)
		rmath.Mul.To(y, y, ratio)
	}
	return y[:n]
}
