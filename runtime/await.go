package runtime

import "time"

// quickWork is the number of steps that surely take under a second.
const quickWork = 1e8

// Await runs numeric work of about this many steps that cannot call Poll, such as a LAPACK
// routine. If the user interrupts, the work is left to finish unseen, so it must not use the
// interpreter, and must write only to its own storage.
func (in *Interp) Await(steps float64, work func()) {
	if steps < quickWork {
		work()
		return
	}
	done := make(chan any, 1)
	go func() {
		defer func() { done <- recover() }()
		work()
	}()
	for ticks := time.Tick(20 * time.Millisecond); ; in.Poll() {
		select {
		case failure := <-done:
			if failure != nil {
				panic(failure)
			}
			return
		case <-ticks:
		}
	}
}
