package main

import "encoding/binary"

// halfLen is the size of a half: the 16 bytes within which shuffles work.
// A NEON vector has one half, an AVX2 vector two, and an AVX-512 vector four.
const halfLen = 16

// A half is the contents of one half of a constant.
type half = [halfLen]byte

// A vec is a vector of bytes that never changes. It is either a register or an
// address; a machine loads an address each time an instruction needs it.
type vec any

// An address is a general register and an offset from it.
type address struct {
	base   any
	offset int
}

func (a address) plus(n int) address {
	return address{a.base, a.offset + n}
}

// An op works on two vectors.
type op int

const (
	and op = iota
	or
	xor
	add
	addSaturating
	subtract
	minimum
	maximum
	equal // 0xff where the bytes are equal, else 0

	// lookup indexes the table in each half of its first operand by the bytes
	// of the second. The byte 0x80 gives 0. For others past 15 the result
	// depends on the processor, unless they come from machine.index.
	lookup

	// These interleave the low or high elements of each half, 1 to 8 bytes wide:
	//
	//	zipLow   a0 b0 a1 b1 ...
	//	zipHigh  ... a14 b14 a15 b15
	zipLow1
	zipHigh1
	zipLow2
	zipHigh2
	zipLow4
	zipHigh4
	zipLow8
	zipHigh8
)

// A signature gives a routine's arguments. Its Go declaration is in ../vector.go.
type signature struct {
	texts       []string // the names of the slices of bytes that come first
	pointers    []string // the names of the pointers that follow
	returnsBool bool
}

// A machine writes the assembly for one kind of processor.
type machine interface {
	// width is the number of bytes in a vector, and so of boards in a group.
	width() int
	source() ([]byte, error)

	// routine writes one function. Its body must end with one of the return methods.
	routine(name string, sig signature, body func())
	comment(text string)
	repeat(times int, body func())         // no vec may be held across it
	unlessEqual(a, b address, body func()) // compares the bases
	returnNothing()
	returnTrue()
	returnAllSet(mask vec) // whether every byte is 0xff; each is that or 0
	returnSumIsZero(v vec) // whether the bytes add up to a multiple of 256

	argument(name string) address
	// boardAt reads a uint32 and returns the address of the board that starts
	// there in the nth text. The routine returns false if it is out of range.
	boardAt(text int, start address) address
	// scratch reserves aligned room for some vectors. All of a routine's
	// scratch addresses share one base.
	scratch(vectors int) address
	// advance moves a base, and so every address made from it.
	advance(a address, bytes int)

	// constant repeats the given halves to fill a vector.
	constant(name string, halves ...half) vec
	// hold loads a vector into a register, unless it is in one.
	hold(v vec) vec
	// loadHalves loads each half from its own address, or all from one.
	loadHalves(from ...address) vec
	// loadByte loads one byte into every lane.
	loadByte(from address) vec
	store(to address, v vec)
	// storeAnyClear stores one byte, which is 0 only if all of mask is set.
	storeAnyClear(to address, mask vec)

	do(o op, a, b vec) vec
	// index prepares any bytes for lookup, which then goes by the low nibble,
	// and gives 0 for a byte of 0x80 or more.
	index(v vec) vec
	// pairSums gives, in each half, a0+a1 ... a14+a15 b0+b1 ... b14+b15.
	// No sum may pass 255. A nil b stands for zeros.
	pairSums(a, b vec) vec
	countBits(v vec) vec
}

// splat returns a constant with b in every byte.
func splat(m machine, name string, b byte) vec {
	var h half
	for i := range h {
		h[i] = b
	}
	return m.constant(name, h)
}

// stash moves a vector to memory, to free its register.
func stash(m machine, v vec) vec {
	slot := m.scratch(1)
	m.store(slot, v)
	return slot
}

// fold combines vectors with o. It skips nil, so that a running total needs no
// first value.
func fold(m machine, o op, vs ...vec) vec {
	var total vec
	for _, v := range vs {
		switch {
		case total == nil:
			total = v
		case v != nil:
			total = m.do(o, total, v)
		}
	}
	return total
}

// words repeats halves to fill width bytes, and returns them as the assembler's
// DATA takes them.
func words(width int, halves []half) []uint64 {
	var data []uint64
	for i := range width / halfLen {
		h := halves[i%len(halves)]
		data = append(data, binary.LittleEndian.Uint64(h[:]), binary.LittleEndian.Uint64(h[8:]))
	}
	return data
}
