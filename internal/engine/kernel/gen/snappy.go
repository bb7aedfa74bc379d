package main

import (
	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A Snappy block is elements: literals, and copies of earlier output. The low two bits of an
// element's first byte give its type, and the other six a number n:
//
//	type  length     then
//	0     n+1        the literal; from n = 60 on, first its length less 1, in n-59 bytes
//	1     4 + n%8    the low byte of the distance, whose high byte is n/8
//	2     n+1        the distance, in two bytes
//	3     n+1        the distance, in four bytes

// The fields of an entry in the table of first bytes.
const (
	distanceMask = 0 // four bytes
	distanceHigh = 4 // two bytes
	lengthField  = 6
	isCopyField  = 7

	isFarCopy = 0x80 // in the length, so that type 3 leaves the short way
)

func (m *x86) table(name string, words []uint64) reg.Register {
	data, base := m.asm.StaticGlobal(name), m.asm.GP64()
	m.asm.DataAttributes(attr.RODATA | attr.NOPTR)
	for _, word := range words {
		m.asm.AppendDatum(operand.U64(word))
	}
	m.asm.LEAQ(data, base)
	return base
}

func snappyFirstBytes() (entries []uint64) {
	for first := range uint64(256) {
		kind, n := first&3, first>>2
		length, high := n+1, uint64(0)
		switch kind {
		case 1:
			length, high = 4+n%8, n/8<<8
		case 3:
			length |= isFarCopy
		}
		mask := []uint64{0, 0xff, 0xffff, 0xffffffff}[kind]
		entries = append(entries, mask|high<<(8*distanceHigh)|length<<(8*lengthField)|min(kind, 1)<<(8*isCopyField))
	}
	return entries
}

// snappyRepeats has two halves for each distance up to 16, of which 0 is a literal's. The first is the shuffle that
// repeats so many bytes. The second has how far to move the output, and the input, before that fits again.
func snappyRepeats() (entries []uint64) {
	for distance := range halfLen + 1 {
		period := (distance+halfLen-1)%halfLen + 1
		var shuffle half
		for i := range shuffle {
			shuffle[i] = byte(i % period)
		}
		entries = append(append(entries, words(halfLen, []half{shuffle})...), uint64(halfLen/period*period), uint64(period/halfLen*halfLen))
	}
	return entries
}

// unsnappyAVX2 moves 16 bytes for an element of any type, and has no branch on that type.
// Boards pack to about one element for four cells, in no order that could be predicted.
func unsnappyAVX2(m *x86) {
	x := m.asm
	x.Function("unsnappyAVX2")
	x.SignatureExpr("func(dst, elements []byte) bool")
	jump := func(instruction func(operand.Op), label string) { instruction(operand.LabelRef(label)) }
	at := func(base reg.Register, offset int) operand.Mem { return operand.Mem{Base: base, Disp: offset} }
	sum := func(a, b reg.Register, offset int) operand.Mem {
		return operand.Mem{Base: a, Index: b, Scale: 1, Disp: offset}
	}
	dst, size := m.slice("dst")
	in, end := m.slice("elements")
	out, first, next, from, distance, length := x.GP64(), x.GP64(), x.GP64(), x.GP64(), x.GP64(), x.GP64()
	firstBytes, repeats := m.table("firstBytes", snappyFirstBytes()), m.table("repeats", snappyRepeats())
	field := func(offset int) operand.Mem {
		return operand.Mem{Base: firstBytes, Index: first, Scale: 8, Disp: offset}
	}
	move := func() {
		bytes := x.XMM()
		x.VMOVDQU(at(from, 0), bytes)
		x.VPSHUFB(sum(repeats, distance, 0), bytes, bytes)
		x.VMOVDQU(bytes, sum(dst, out, 0))
	}
	x.ADDQ(in, end)
	x.XORL(out.As32(), out.As32())

	x.Label("element")
	x.CMPQ(in, end)
	jump(x.JCC, "done")
	x.CMPQ(out, size)
	jump(x.JCC, "refuse")
	x.MOVBLZX(at(in, 0), first.As32())

	x.Comment("A copy must start within the output so far. A literal has the distance 0.")
	x.MOVL(at(in, 1), distance.As32())
	x.ANDL(field(distanceMask), distance.As32())
	x.MOVWLZX(field(distanceHigh), length.As32())
	x.ORL(length.As32(), distance.As32())
	x.MOVBLZX(field(isCopyField), length.As32())
	x.CMPQ(distance, length)
	jump(x.JCS, "refuse")
	x.MOVQ(out, from)
	x.SUBQ(distance, from)
	jump(x.JCS, "refuse")
	x.ADDQ(dst, from)
	x.MOVL(operand.U32(halfLen), length.As32())
	x.CMPQ(distance, length)
	x.CMOVQHI(length, distance)
	x.SHLL(operand.U8(5), distance.As32())

	x.Comment("The next element waits for this, so it uses no table.")
	x.MOVL(first.As32(), next.As32())
	x.SHRL(operand.U8(2), next.As32())
	x.INCQ(in)
	x.LEAQ(sum(in, next, 1), next)
	x.MOVL(first.As32(), length.As32())
	x.ANDL(operand.U8(3), length.As32())
	x.CMOVQEQ(in, from)
	x.LEAQ(sum(in, length, 0), in)
	x.CMOVQEQ(next, in)

	x.MOVBLZX(field(lengthField), length.As32())
	x.CMPL(length.As32(), operand.U8(halfLen))
	jump(x.JHI, "long")
	move()
	x.ADDQ(length, out)
	jump(x.JMP, "element")

	x.Label("long")
	x.BTRL(operand.U8(7), length.As32())
	x.ADCQ(operand.U8(0), in) // type 3 has one byte more than its number
	x.CMPB(field(isCopyField), operand.U8(0))
	jump(x.JNE, "measured")
	x.CMPL(length.As32(), operand.U8(60))
	jump(x.JLS, "measured")
	x.LEAL(at(length, -60), next.As32())
	x.MOVL(at(from, 0), length.As32())
	x.ADDQ(next, from)
	x.SHLL(operand.U8(3), next.As32())
	x.BZHIQ(next, length, length)
	x.INCQ(length)
	x.LEAQ(sum(from, length, 0), in)

	x.Label("measured")
	x.ADDQ(out, length)
	x.CMPQ(in, end)
	jump(x.JHI, "refuse")
	x.CMPQ(length, size)
	jump(x.JHI, "refuse")
	x.Label("more")
	move()
	x.ADDQ(sum(repeats, distance, halfLen), out)
	x.ADDQ(sum(repeats, distance, halfLen+8), from)
	x.CMPQ(out, length)
	jump(x.JCS, "more")
	x.MOVQ(length, out)
	jump(x.JMP, "element")

	x.Label("done")
	jump(x.JNE, "refuse")
	x.CMPQ(out, size)
	m.returnBool(x.SETEQ)
	x.Label("refuse")
	m.returnBool(func(result operand.Op) { x.MOVB(operand.U8(0), result) })
}
