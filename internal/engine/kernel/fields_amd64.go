//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

// HasVectorFields says that Ends and Skip have vector versions here.
var HasVectorFields = useVector && cpu.X86.HasBMI1 && cpu.X86.HasPOPCNT

// These leave what is near the end of the text, or of ends, to their portable twins.

//go:noescape
func endsAVX2(text []byte, from int, b byte, ends []uint32) (n, next int)

//go:noescape
func skipAVX2(text []byte, class *Class, starts []uint32, past int, ends []uint32) (done int)

func endsVector(text []byte, from int, b byte, ends []uint32) (n, next int) {
	if !HasVectorFields || from < 0 {
		return 0, from
	}
	return endsAVX2(text, from, b, ends)
}

func skipVector(text []byte, class *Class, starts []uint32, past int, ends []uint32) (done int) {
	if !HasVectorFields || past < 0 {
		return 0
	}
	return skipAVX2(text, class, starts, past, ends)
}
