package main

import (
	"runtime"
	"runtime/debug"
	"time"
)

// heapFloor is never touched, so it takes no memory. It counts as live, which keeps the collector
// from running every few megabytes while the heap is small.
var heapFloor []byte

// tuneHeap also leaves the collector off for the first moments, in which a short script finishes.
func tuneHeap() {
	percent := debug.SetGCPercent(-1)
	heapFloor = make([]byte, 20<<20)
	time.AfterFunc(15*time.Millisecond, func() {
		runtime.KeepAlive(heapFloor)
		debug.SetGCPercent(percent)
	})
}
