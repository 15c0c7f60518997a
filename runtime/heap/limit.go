package heap

import (
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/pbnjay/memory"
)

// Like the heap, the limit on the memory that values may take belongs to the process. It is checked
// from the collector's own figures, so ordinary code pays nothing for it.

// Large is the size from which an allocation is worth checking before it is made.
const Large = 16 << 20

var chosenLimit atomic.Int64

// defaultLimit leaves a third of a small machine, or of a container, for garbage and for other programs.
var defaultLimit = sync.OnceValue(func() int64 {
	limit := int64(8 << 30)
	container, _ := os.ReadFile("/sys/fs/cgroup/memory.max")
	allowed, _ := strconv.ParseInt(strings.TrimSpace(string(container)), 10, 64)
	for _, total := range []int64{int64(memory.TotalMemory()), allowed} {
		if total > 0 {
			limit = min(limit, total/3*2)
		}
	}
	return limit
})

// Limit returns the limit in bytes.
func Limit() int64 {
	if limit := chosenLimit.Load(); limit > 0 {
		return limit
	}
	return defaultLimit()
}

// SetLimit changes the limit, unless more than that is in use.
func SetLimit(bytes int64) {
	if runtime.GC(); bytes > live() {
		chosenLimit.Store(bytes)
		collectAbove(bytes)
	}
}

// collectAbove makes the collector run soon after the heap passes a size, and not only once it has doubled.
func collectAbove(size int64) { debug.SetMemoryLimit(size + Limit()/8) }

// Refusal is R's message for going past the limit.
func Refusal() string {
	size, unit := float64(Limit())/(1<<20), "Mb"
	if size > 1024 {
		size, unit = size/1024, "Gb"
	}
	return fmt.Sprintf("vector memory limit of %.1f %s reached, see mem.maxVSize()", size, unit)
}

func figure(name string) int64 {
	sample := []metrics.Sample{{Name: name}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}

// live is the size of what the latest collection kept.
func live() int64 { return figure("/gc/heap/live:bytes") }

// inUse adds to that what has been allocated since.
func inUse() int64 { return figure("/memory/classes/heap/objects:bytes") }

// Fits reports whether this many more bytes stay within the limit. It collects garbage before it says no.
func Fits(bytes int64) bool {
	if inUse()+bytes <= Limit() {
		return true
	}
	runtime.GC()
	return live()+bytes <= Limit()
}

// refusedAt is the size at which Overflows last said so, while the heap stays over the limit.
var refusedAt atomic.Int64

// Overflows reports whether the heap is over the limit. After that it waits for the heap to grow
// further, so that there is room to handle the error and to free something.
func Overflows() bool {
	if Fits(0) || live() <= refusedAt.Load()+Limit()/16 {
		return false
	}
	refusedAt.Store(live())
	return true
}

// Watch calls crowded, from another goroutine, when a collection ends over the limit, until stop is
// called.
func Watch(crowded func()) (stop func()) {
	w := &watcher{crowded: crowded}
	w.awaitCollection()
	return func() { w.stopped.Store(true) }
}

type watcher struct {
	crowded func()
	stopped atomic.Bool
}

// awaitCollection drops an object, whose cleanup then runs after the next collection.
func (w *watcher) awaitCollection() { runtime.AddCleanup(new(*byte), (*watcher).check, w) }

func (w *watcher) check() {
	if w.stopped.Load() {
		return
	}
	switch size, limit := live(), Limit(); {
	case size <= limit:
		refusedAt.Store(0)
		collectAbove(limit)
	case size > refusedAt.Load()+limit/16:
		collectAbove(size)
		w.crowded()
	}
	w.awaitCollection()
}
