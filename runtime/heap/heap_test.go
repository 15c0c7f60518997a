package heap

import (
	"runtime"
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

func TestAnOverflowIsReportedOnceUntilTheHeapGrows(t *testing.T) {
	const megabyte = 1 << 20
	SetLimit(64 * megabyte)
	defer SetLimit(defaultLimit())
	kept := [][]byte{make([]byte, 70*megabyte)}
	if !Overflows() || Overflows() {
		t.Error("the first overflow was not reported just once")
	}
	if kept = append(kept, make([]byte, 10*megabyte)); !Overflows() {
		t.Error("further growth was not reported")
	}
	runtime.KeepAlive(kept)
}
