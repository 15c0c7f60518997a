package minimize

import "math"

// Bracket is an interval X, with the values Y of F at its ends.
type Bracket struct {
	F    func(float64) float64
	X, Y [2]float64
}

// HoldsRoot reports whether the values at the ends differ in sign, or one is zero.
func (b *Bracket) HoldsRoot() bool { return min(b.Y[0], b.Y[1]) <= 0 && max(b.Y[0], b.Y[1]) >= 0 }

// firstMoves are a hundredth of each end, outwards.
func (b *Bracket) firstMoves() [2]float64 {
	return [2]float64{-0.01 * max(1e-4, math.Abs(b.X[0])), 0.01 * max(1e-4, math.Abs(b.X[1]))}
}

// push moves one end, unless F is undefined there, and returns the next move.
func (b *Bracket) push(end int, move float64) float64 {
	y := b.F(b.X[end] + move)
	if math.IsNaN(y) {
		return move / 2
	}
	b.X[end], b.Y[end] = b.X[end]+move, y
	return 2 * move
}

// Widen moves both ends out by doubling steps until the bracket holds a root. It returns the number of
// steps, which is over limit if it gave up.
func (b *Bracket) Widen(limit int) (steps int) {
	for moves := b.firstMoves(); !b.HoldsRoot() && steps <= limit && (isFinite(b.X[0]) || isFinite(b.X[1])); steps++ {
		for end := range moves {
			moves[end] = b.push(end, moves[end])
		}
	}
	return steps
}

// WidenMonotone is Widen for a function that rises (direction 1) or falls (-1) through its root.
func (b *Bracket) WidenMonotone(direction float64, limit int) (steps int) {
	for end, move := range b.firstMoves() {
		for ; direction*b.Y[end]*move < 0 && steps <= limit && isFinite(b.X[end]); steps++ {
			move = b.push(end, move)
		}
	}
	return steps
}
