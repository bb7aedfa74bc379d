//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

//go:noescape
func unsnappyAVX2(dst, elements []byte) bool

func unsnappy(dst, elements []byte) bool {
	return useVector && cpu.X86.HasBMI2 && unsnappyAVX2(dst, elements)
}
