//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

// wideLanes is the number of bytes in an AVX-512 register.
const wideLanes = 64

// Processors from before VBMI lower their clock for AVX-512, and gain nothing.
var useWide = cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VBMI

// screenWideGroup is screenGroup for twice the boards. Only this routine has a
// wide form, because only files of plain lines are bound by the kernel.
//
//go:noescape
func screenWideGroup(text []byte, starts *[wideLanes]uint32, verdicts *[wideLanes]Verdict) bool

// screenWide screens as many whole wide groups as it can, and returns how many boards.
func screenWide(text []byte, starts []uint32, verdicts []Verdict) (done int) {
	for ; useWide && len(starts)-done >= wideLanes; done += wideLanes {
		mustFit(screenWideGroup(text, (*[wideLanes]uint32)(starts[done:]), (*[wideLanes]Verdict)(verdicts[done:])))
	}
	return done
}
