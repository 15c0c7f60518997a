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
	for idleSince := time.Now(); time.Since(idleSince) < workerPatience; {
		if j := latestJob.Load(); j != nil && j.next.Load() < j.count {
			j.drain()
			idleSince = time.Now()
		}
		runtime.Gosched()
	}
}

// Tasks calls work once for each of count tasks, on as many cores as help. A panic in one is
// raised again in the caller.
func Tasks(count int, work func(task int)) {
	if count == 1 {
		work(0)
		return
	}
	j := &job{work: work, count: int64(count)}
	latestJob.Store(j)
	for wanted := int64(min(count, runtime.GOMAXPROCS(0)) - 1); workers.Load() < wanted; {
		workers.Add(1)
		go serve()
	}
	// The caller waits for tasks and not for workers, so one that is slow to start costs nothing.
	for j.drain(); j.finished.Load() < j.count; {
		runtime.Gosched()
	}
	latestJob.CompareAndSwap(j, nil)
	if r := j.failure.Load(); r != nil {
		panic(*r)
	}
}
