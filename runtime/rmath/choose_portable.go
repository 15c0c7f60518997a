//go:build !amd64

package rmath

func axpyKernel(float64, []float64, []float64) int { return 0 }
func sqrtKernel(_, _ []float64) int                { return 0 }
func polynomialKernel(_, _, _ []float64) int       { return 0 }
func expKernel(_, _ []float64) int                 { return 0 }
func logKernel(_, _ []float64) int                 { return 0 }
func powKernel(_, _, _ []float64) int              { return 0 }
func twistKernel(_, _ []int32) int                 { return 0 }
func uniformsKernel([]float64, []int32) int        { return 0 }
func widenKernel([]float64, []int32, float64) int  { return 0 }
func narrowKernel([]int32, []float64) int          { return 0 }

func classifyKernel[T int32 | float64]([]T, []float64, []float64, *[4]T) int { return 0 }

func (Basic) kernel(_, _, _ []float64) int { return 0 }

func sumLanes(sums, losses *[8]float64, x []float64) { sumLanesPortable(sums, losses, x) }
func dotLanes(sums *[16]float64, x, y []float64)     { dotLanesPortable(sums, x, y) }

func kernelTiles() []Tile { return nil }
