package rmath

import (
	"runtime"
	"sync/atomic"
	"time"
)

// parallelGrain is the least number of cheap steps worth handing to another core.
const parallelGrain = 8192

// Parallel calls work on ranges that together cover [0, n), on several cores if n is large. work
// must not use the interpreter, and its result must not depend on how the ranges fall.
func Parallel(n int, work func(from, to int)) {
	if n < 2*parallelGrain {
		work(0, n)
		return
	}
	size := max(parallelGrain, n/(8*runtime.GOMAXPROCS(0))) &^ 63
	Tasks((n+size-1)/size, func(task int) { work(task*size, min(n, (task+1)*size)) })
}

// LongSweep is the length from which two cores gain on a pass that does little more than copy.
const LongSweep = 1 << 16

// Sweep is Parallel for such a pass.
func Sweep(n int, work func(from, to int)) {
	if n < LongSweep {
		work(0, n)
	} else {
		Parallel(n, work)
	}
}

// worthSharing is the number of elements from which a second core repays fetching them from the first's cache.
const worthSharing = 1 << 17

// Each is Tasks for tasks of a known size, which it shares out only if that is worth it.
func Each(count, size int, work func(task int)) {
	if count*size >= worthSharing {
		Tasks(count, work)
		return
	}
	for task := range count {
		work(task)
	}
}

// job is a set of tasks that any core may take from.
type job struct {
	work           func(task int)
	count          int64
	next, finished atomic.Int64
	failure        atomic.Pointer[any]
}

func (j *job) drain() {
	for task := j.next.Add(1) - 1; task < j.count; task = j.next.Add(1) - 1 {
		j.run(int(task))
	}
}

func (j *job) run(task int) {
	defer func() {
		if r := recover(); r != nil {
			j.failure.Store(&r)
		}
		j.finished.Add(1)
	}()
	j.work(task)
}

// Waking a sleeping core takes about as long as a whole job, and jobs come in runs, so a worker
// looks out for the next one for a while before it stops.
var (
	latestJob atomic.Pointer[job]
	workers   atomic.Int64
)

const workerPatience = 300 * time.Microsecond

func serve() {
	defer workers.Add(-1)
	hasWork := func() bool {
		j := latestJob.Load()
		return j != nil && j.next.Load() < j.count
	}
	for idleSince := time.Now(); time.Since(idleSince) < workerPatience; {
		if !awaitBriefly(hasWork) {
			continue
		}
		if j := latestJob.Load(); j != nil {
			j.drain()
			idleSince = time.Now()
		}
	}
}

// awaitBriefly watches for some microseconds and then gives way. Giving way at every look would
// keep the scheduler's lock busy.
func awaitBriefly(isReady func() bool) bool {
	for range 4096 {
		if isReady() {
			return true
		}
	}
	runtime.Gosched()
	return false
}

// On a busy machine a worker may lose its core in the middle of a task, and a short job then waits many
// times its own length. For a while after that, jobs are not shared.
var (
	launch       = time.Now()
	crowdedUntil atomic.Int64 // since launch
)

func (j *job) await(began time.Duration) {
	isFinished := func() bool { return j.finished.Load() == j.count }
	if awaitBriefly(isFinished) {
		return
	}
	idleFrom := time.Since(launch)
	for !awaitBriefly(isFinished) {
	}
	if now := time.Since(launch); now-idleFrom > time.Millisecond+4*(idleFrom-began) {
		crowdedUntil.Store(int64(now + min(10*(now-idleFrom), 50*time.Millisecond)))
	}
}

// Tasks calls work once for each of count tasks, on as many cores as help. A panic in one is
// raised again in the caller.
func Tasks(count int, work func(task int)) {
	done := 0
	for ; done < count && (done == count-1 || time.Since(launch) < time.Duration(crowdedUntil.Load())); done++ {
		work(done)
	}
	if done == count {
		return
	}
	j, began := &job{work: work, count: int64(count)}, time.Since(launch)
	j.next.Store(int64(done))
	j.finished.Store(int64(done))
	latestJob.Store(j)
	for wanted := int64(min(count, runtime.GOMAXPROCS(0)) - 1); workers.Load() < wanted; {
		workers.Add(1)
		go serve()
	}
	// The caller waits for tasks and not for workers, so one that is slow to start costs nothing.
	j.drain()
	j.await(began)
	latestJob.CompareAndSwap(j, nil)
	if r := j.failure.Load(); r != nil {
		panic(*r)
	}
}
