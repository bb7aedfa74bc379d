package match

import (
	"syscall"
	"unsafe"
)

const (
	hugePageSize = 2 << 20
	regionSize   = 16 * hugePageSize
)

// mapRegion also returns the part from the first border of a huge page on. If the
// system refuses, it returns nil.
func mapRegion() (region, aligned []byte) {
	region, err := syscall.Mmap(-1, 0, regionSize, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_PRIVATE|syscall.MAP_ANON)
	if err != nil {
		return nil, nil
	}
	_ = syscall.Madvise(region, syscall.MADV_HUGEPAGE) // small pages are only slower
	return region, region[-uintptr(unsafe.Pointer(&region[0]))%hugePageSize:]
}

func unmapRegion(region []byte) {
	_ = syscall.Munmap(region) // fails only for what was never mapped
}
