// Package heap fits Go's memory management to R programs, whose garbage is mostly long vectors
// without pointers. Those cost the collector nothing to trace, but cost page faults if they pile up.
package heap

import (
	"runtime"
	"runtime/debug"
	"sync/atomic"
	"time"
)

// floor is never touched, so it takes no memory. It counts as live, which keeps the collector
// from running every few megabytes while the heap is small.
var floor []byte

const (
	floorBytes = 20 << 20
	earlyLimit = 56 << 20
	allowance  = 24 << 20 // what may be allocated after a collection before reclaim asks for another

	// The program waits for reclaim's collections, so they may trace only this much and a share of all
	// that has been allocated.
	freeTracing  = 320 << 20
	tracingShare = 10
)

var (
	isTuned atomic.Bool
	peak    atomic.Int64 // the most bytes that are known to have been needed at once
	spent   atomic.Int64 // the bytes that reclaim's collections have traced
)

func traced() int64 { return figure("/gc/scan/heap:bytes") }

// Tune sets the policy for the whole process. It leaves the collector off for the first moments, in
// which a short script finishes.
func Tune() {
	percent := debug.SetGCPercent(-1)
	floor = make([]byte, floorBytes)
	debug.SetMemoryLimit(earlyLimit) // on a busy machine the timer can be late
	isTuned.Store(true)
	time.AfterFunc(15*time.Millisecond, func() {
		runtime.KeepAlive(floor)
		debug.SetGCPercent(percent)
		collectAbove(Limit())
		pace{usual: percent, current: percent}.afterNextCollection()
	})
}

// pace is the growth, in percent, at which Go starts a collection.
type pace struct{ usual, current int }

func (p pace) afterNextCollection() { runtime.AddCleanup(new(*byte), pace.adjust, p) }

// adjust lets the heap grow by twice what has to be traced, but by only a quarter of the rest.
func (p pace) adjust() {
	kept := live()
	growth := min(kept, max(floorBytes+2*traced()+kept/4, peak.Load()-kept))
	if percent := int(10*growth/kept) * p.usual / 10; percent != p.current && p.usual > 0 {
		p.current = percent
		debug.SetGCPercent(percent)
	}
	p.afterNextCollection()
}

// reclaim collects before a long vector is made, so that it can take a dead one's place; Go itself would
// collect only afterwards. It waits until the pages that the process has needed before are used up.
func reclaim(bytes int) {
	if !isTuned.Load() || inUse()+int64(bytes) <= max(peak.Load()/16*17, live()+allowance) ||
		spent.Load()+traced() > freeTracing+figure("/gc/heap/allocs:bytes")/tracingShare {
		return
	}
	runtime.GC()
	spent.Add(traced())
	peak.Store(max(peak.Load(), live()+int64(bytes)))
}
