//go:build !linux

package heap

func preferHugePages[T any]([]T) {}
