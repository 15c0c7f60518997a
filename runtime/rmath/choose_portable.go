//go:build !amd64

package rmath

func axpyKernel(float64, []float64, []float64) int { return 0 }
func sqrtKernel(_, _ []float64) int                { return 0 }
func polynomialKernel(_, _, _ []float64) int       { return 0 }
func expKernel(_, _ []float64) int                 { return 0 }
func logKernel(_, _ []float64) int                 { return 0 }
func (Basic) kernel(_, _, _ []float64) int         { return 0 }

func sumLanes(sums, losses *[8]float64, x []float64) { sumLanesPortable(sums, losses, x) }
func dotLanes(sums *[16]float64, x, y []float64)     { dotLanesPortable(sums, x, y) }

func tiles() []Tile { return []Tile{portableTile} }
