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
	floorBytes     = 20 << 20
	leastAllowance = 24 << 20
)

var (
	allowance atomic.Int64 // the bytes that may be allocated between collections; 0 until Tune
	peak      atomic.Int64 // the most bytes that are known to have been needed at once
)

// Tune sets the policy for the whole process. It leaves the collector off for the first moments, in
// which a short script finishes.
func Tune() {
	percent := debug.SetGCPercent(-1)
	floor = make([]byte, floorBytes)
	allowance.Store(leastAllowance)
	time.AfterFunc(15*time.Millisecond, func() {
		runtime.KeepAlive(floor)
		debug.SetGCPercent(percent)
		pace{usual: percent, current: percent}.afterNextCollection()
	})
}

// pace is the growth, in percent, at which Go starts a collection.
type pace struct{ usual, current int }

func (p pace) afterNextCollection() { runtime.AddCleanup(new(*byte), pace.adjust, p) }

// adjust lets the heap grow by as much as has to be traced, but by only a quarter of the rest.
func (p pace) adjust() {
	kept, traced := live(), figure("/gc/scan/heap:bytes")
	allowance.Store(max(leastAllowance, traced))
	growth := min(kept, max(floorBytes+2*traced+kept/4, peak.Load()-kept))
	if percent := int(10*growth/kept) * p.usual / 10; percent != p.current && p.usual > 0 {
		p.current = percent
		debug.SetGCPercent(percent)
	}
	p.afterNextCollection()
}

// reclaim collects before a long vector is made, so that it can take a dead one's place; Go itself would
// collect only afterwards. It waits until the pages that the process has needed before are used up.
func reclaim(bytes int) {
	limit := allowance.Load()
	if limit == 0 || inUse()+int64(bytes) <= max(peak.Load()/16*17, live()+limit) {
		return
	}
	runtime.GC()
	peak.Store(max(peak.Load(), live()+int64(bytes)))
}
