//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

// lanes is the number of boards in a group: the bytes in an AVX2 register.
const lanes = 32

var useVector = cpu.X86.HasAVX2
