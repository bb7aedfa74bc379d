package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These work on sets of cells and of units. A result is a new register.

func load(from operand.Op) reg.GPVirtual {
	r := build.GP64()
	build.MOVQ(from, r)
	return r
}

func word(instruction func(from, to operand.Op), a, b operand.Op) reg.GPVirtual {
	r := load(a)
	instruction(b, r)
	return r
}

func wordWithout(a operand.Op, b reg.GPVirtual) reg.GPVirtual {
	r := build.GP64()
	build.ANDNQ(a, b, r)
	return r
}

func loadSet(from operand.Mem) reg.VecVirtual {
	set := build.XMM()
	build.VMOVDQU(from, set)
	return set
}

func combine(instruction func(a, b, to operand.Op), held reg.VecVirtual, other operand.Op) reg.VecVirtual {
	set := build.XMM()
	instruction(other, held, set)
	return set
}

func both(a reg.VecVirtual, b operand.Op) reg.VecVirtual    { return combine(build.VPAND, a, b) }
func either(a reg.VecVirtual, b operand.Op) reg.VecVirtual  { return combine(build.VPOR, a, b) }
func without(a operand.Op, b reg.VecVirtual) reg.VecVirtual { return combine(build.VPANDN, b, a) }

// setAt returns the address of one of an array of sets. It spoils the index.
func setAt(sets operand.Mem, index reg.GPVirtual) operand.Mem {
	build.ADDQ(index, index)
	return sets.Idx(index, halfSize)
}

func intersect(a, b operand.Mem) (low, high reg.GPVirtual) {
	return word(build.ANDQ, a, b), word(build.ANDQ, a.Offset(halfSize), b.Offset(halfSize))
}

// firstOf takes no branch: TZCNT, like BLSR, sets the carry flag for an empty word.
func firstOf(low, high reg.GPVirtual) reg.GPVirtual {
	cell, inHigh := build.GP64(), build.GP64()
	build.TZCNTQ(high, inHigh)
	build.ADDQ(operand.U8(64), inHigh)
	build.TZCNTQ(low, cell)
	build.CMOVQCS(inHigh, cell)
	return cell
}

// takeFirst removes the first cell from a set, and returns it.
func takeFirst(low, high reg.GPVirtual) reg.GPVirtual {
	cell, rest := firstOf(low, high), build.GP64()
	build.BLSRQ(high, rest)
	build.BLSRQ(low, low)
	build.CMOVQCS(rest, high)
	return cell
}

// eachCellOf empties a set, which must have a cell.
func eachCellOf(label string, low, high reg.GPVirtual, body func(cell reg.GPVirtual)) {
	build.Label(label)
	body(takeFirst(low, high))
	word(build.ORQ, low, high)
	build.JNZ(operand.LabelRef(label))
}

// eachBit empties a word.
func eachBit(label string, rest reg.GPVirtual, body func(bit reg.GPVirtual)) {
	bit := build.GP64()
	build.TESTQ(rest, rest)
	build.JZ(operand.LabelRef(label + "Done"))
	build.Label(label)
	build.TZCNTQ(rest, bit)
	body(bit)
	build.BLSRQ(rest, rest)
	build.JNZ(operand.LabelRef(label))
	build.Label(label + "Done")
}
