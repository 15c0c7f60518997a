package rmath

import (
	"runtime"
	"sync"
	"sync/atomic"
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

// Tasks calls work once for each of count tasks, on as many cores as help. A panic in one is
// raised again in the caller.
func Tasks(count int, work func(task int)) {
	if count == 1 {
		work(0)
		return
	}
	var next atomic.Int64
	var finished sync.WaitGroup
	var failure atomic.Pointer[any]
	run := func(task int) {
		defer finished.Done()
		defer func() {
			if r := recover(); r != nil {
				failure.Store(&r)
			}
		}()
		work(task)
	}
	drain := func() {
		for task := int(next.Add(1)) - 1; task < count; task = int(next.Add(1)) - 1 {
			run(task)
		}
	}
	// The caller waits for tasks and not for goroutines, so a core that is slow to wake costs nothing.
	finished.Add(count)
	for range min(count, runtime.GOMAXPROCS(0)) - 1 {
		go drain()
	}
	drain()
	finished.Wait()
	if r := failure.Load(); r != nil {
		panic(*r)
	}
}
