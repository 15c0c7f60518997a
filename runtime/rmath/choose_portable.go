//go:build !amd64

package rmath

const hasKernels = false

func useKernel(int) bool { return false }

func sqrtKernel(_, _ []float64) int               { return 0 }
func polynomialKernel(_, _, _ []float64) int      { return 0 }
func expKernel(_, _ []float64) int                { return 0 }
func logKernel(_, _ []float64) int                { return 0 }
func log1pKernel(_, _ []float64) int              { return 0 }
func sineKernel(_, _ []float64) int               { return 0 }
func cosineKernel(_, _ []float64) int             { return 0 }
func tangentKernel(_, _ []float64) int            { return 0 }
func atanKernel(_, _ []float64) int               { return 0 }
func asinKernel(_, _ []float64) int               { return 0 }
func acosKernel(_, _ []float64) int               { return 0 }
func powKernel(_, _, _ []float64) int             { return 0 }
func twistKernel(_, _ []int32) int                { return 0 }
func uniformsKernel([]float64, []int32) int       { return 0 }
func widenKernel([]float64, []int32, float64) int { return 0 }
func narrowKernel([]int32, []float64) int         { return 0 }
func twoSumsKernel(*Totals, []float64) int        { return 0 }
func tallyKernel(*[2][8]int32, []int32) int       { return 0 }

func compressKernel[T any](_, _ []T, _ []int32) (done, kept int) { return 0, 0 }

func classifyKernel[T int32 | float64]([]T, []float64, []float64, *[4]T) int { return 0 }

func (Basic) kernel(_, _, _ []float64) int { return 0 }
func (Rounding) kernel(_, _ []float64) int { return 0 }

func sumLanes(sums, losses *[8]float64, x []float64) { sumLanesPortable(sums, losses, x) }

func kernelTiles() []Tile { return nil }

// These are never called, since there are no kernels.

func dotAVX2(_, _ *float64, _ int) float64                                      { return 0 }
func axpyAVX2(_ float64, _, _ *float64, _ int)                                  {}
func addFourAVX2(_ float64, _, _ *float64, _, _ int, _ *float64)                {}
func addTwoAVX2(_ float64, _, _ *float64, _, _ int, _ *float64)                 {}
func addOneAVX2(_ float64, _, _ *float64, _, _ int, _ *float64)                 {}
func addMultiplesAVX2(_ float64, _, _ *float64, _, _ int, _ *float64, _, _ int) {}
func rotateAVX2(_ *float64, _, _ int, _ *[2]float64, _ int)                     {}
func transposeAVX2(_ *float64, _ int, _ *float64, _, _ int)                     {}
