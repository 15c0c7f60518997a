// Package heap fits Go's memory management to R programs, whose garbage is mostly long vectors
// without pointers. Those cost the collector nothing to trace, but cost page faults if they pile up.
package heap

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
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
	allowance atomic.Int64 // bytes of long vectors between collections; 0 until Tune
	allocated atomic.Int64 // bytes of long vectors since reclaim last collected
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
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/heap:bytes"}}
	metrics.Read(samples)
	live, traced := int64(samples[0].Value.Uint64()), int64(samples[1].Value.Uint64())
	allowance.Store(max(leastAllowance, 2*traced))
	growth := min(live, floorBytes+2*traced+live/4)
	if percent := int(10*growth/live) * p.usual / 10; percent != p.current && p.usual > 0 {
		p.current = percent
		debug.SetGCPercent(percent)
	}
	p.afterNextCollection()
}

// reclaim collects before a long vector is made, if that is due, so that it can take a dead one's
// place. Go itself would collect only afterwards.
func reclaim(bytes int) {
	if limit := allowance.Load(); limit > 0 && allocated.Add(int64(bytes)) > limit {
		runtime.GC()
		allocated.Store(int64(bytes))
	}
}
