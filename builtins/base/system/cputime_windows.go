package system

import (
	"time"

	"golang.org/x/sys/windows"
)

func processorTime() (user, system time.Duration) {
	var created, exited, kernel, own windows.Filetime
	_ = windows.GetProcessTimes(windows.CurrentProcess(), &created, &exited, &kernel, &own) // cannot fail for this process
	span := func(t windows.Filetime) time.Duration {
		return 100 * time.Duration(int64(t.HighDateTime)<<32|int64(t.LowDateTime))
	}
	return span(own), span(kernel)
}
