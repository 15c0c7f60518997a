package heap

import (
	"slices"
	"testing"
)

func TestLongVectorsReplaceDeadOnes(t *testing.T) {
	const length = 4 << 20
	Tune()
	for round := range 20 {
		data := Make[float64](length)
		if slices.Max(data) != 0 {
			t.Fatalf("round %d: the vector is not zeroed", round)
		}
		data[round] = 1
		if used := inUse(); used > floorBytes+2*8*length {
			t.Fatalf("round %d: %d bytes are in use", round, used)
		}
	}
}
