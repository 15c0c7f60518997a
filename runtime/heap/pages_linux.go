package heap

import (
	"syscall"
	"unsafe"
)

const hugePage = 2 << 20

// preferHugePages asks for pages of 2 MB under and around memory that has not been touched, since Linux
// often leaves that to the program. One fault then does for 512. A refusal costs only speed.
func preferHugePages[T any](data []T) {
	start := uintptr(unsafe.Pointer(unsafe.SliceData(data)))
	from, to := start&^(hugePage-1), (start+uintptr(len(data)*sizeOf[T]())+hugePage-1)&^(hugePage-1)
	_, _, _ = syscall.RawSyscall(syscall.SYS_MADVISE, from, to-from, syscall.MADV_HUGEPAGE)
}
