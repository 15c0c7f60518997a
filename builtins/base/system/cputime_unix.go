//go:build unix

package system

import (
	"syscall"
	"time"
)

func processorTime() (user, system time.Duration) {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // fails only for a wrong first argument
	return time.Duration(usage.Utime.Nano()), time.Duration(usage.Stime.Nano())
}
