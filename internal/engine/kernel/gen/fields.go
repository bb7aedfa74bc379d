package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These routines turn vectors into masks of bits, which NEON cannot, so they are for x86 alone.

func (m *x86) param(name string) reg.Register { return m.asm.Load(m.asm.Param(name), m.asm.GP64()) }

// maskOf returns a bit for each byte of a comparison.
func (m *x86) maskOf(v vec) reg.GPVirtual {
	mask := m.asm.GP64()
	m.asm.VPMOVMSKB(m.register(v), mask.As32())
	return mask
}

// endsAVX2 takes blocks of 64 bytes. It writes two offsets whether or not a block has them,
// since a branch on their number could not be predicted.
func endsAVX2(m *x86) {
	const block = 64
	x := m.asm
	x.Function("endsAVX2")
	x.SignatureExpr("func(text []byte, from int, b byte, ends []uint32) (n, next int)")
	text, lastAt := m.slice("text")
	ends, lastN := m.slice("ends")
	at, n, sought := m.param("from"), x.GP64(), x.YMM()
	b, _ := x.Param("b").Resolve()
	x.VPBROADCASTB(b.Addr, sought)
	x.XORL(n.As32(), n.As32())
	x.SUBQ(operand.U8(block), lastAt)
	x.SUBQ(operand.U8(2), lastN)

	x.Label("block")
	x.CMPQ(at, lastAt)
	x.JGT(operand.LabelRef("done"))
	maskAt := func(offset int) reg.GPVirtual {
		return m.maskOf(m.do(equal, sought, operand.Mem{Base: text, Index: at, Scale: 1, Disp: offset}))
	}
	mask, high := maskAt(0), maskAt(m.width())
	x.SHLQ(operand.U8(m.width()), high)
	x.ORQ(high, mask)
	to := x.GP64()
	x.MOVQ(n, to)
	x.POPCNTQ(mask, high)
	x.ADDQ(high, n)
	x.CMPQ(n, lastN)
	x.JGT(operand.LabelRef("full"))

	x.Label("pair")
	for i := range 2 {
		end := x.GP64()
		x.TZCNTQ(mask, end)
		x.LEAL(operand.Mem{Base: at, Index: end, Scale: 1, Disp: 1}, end.As32())
		x.MOVL(end.As32(), operand.Mem{Base: ends, Index: to, Scale: startSize, Disp: i * startSize})
		x.BLSRQ(mask, mask)
	}
	x.LEAQ(operand.Mem{Base: to, Disp: 2}, to)
	x.JNZ(operand.LabelRef("pair"))
	x.ADDQ(operand.U8(block), at)
	x.JMP(operand.LabelRef("block"))

	x.Label("full")
	x.MOVQ(to, n)
	x.Label("done")
	x.Store(n, x.Return("n"))
	x.Store(at, x.Return("next"))
	m.returnNothing()
}

func skipAVX2(m *x86) {
	x := m.asm
	x.Function("skipAVX2")
	x.SignatureExpr("func(text []byte, class *byte, starts []uint32, past int, ends []uint32) (done int)")
	text, lastAt := m.slice("text")
	starts, count := m.slice("starts")
	ends, past, i, at := x.Load(x.Param("ends").Base(), x.GP64()), m.param("past"), x.GP64(), x.GP64()
	class, zero := m.loadHalves(m.argument("class")), m.hold(splat(m, "zero", 0))
	bits, lowNibble := m.hold(m.constant("bits", half{1, 2, 4, 8, 16, 32, 64, 128})), m.hold(splat(m, "lowNibble", 0x0f))
	x.XORL(i.As32(), i.As32())
	x.SUBQ(operand.U8(m.width()), lastAt)

	x.Label("start")
	x.CMPQ(i, count)
	x.JGE(operand.LabelRef("done"))
	x.MOVL(operand.Mem{Base: starts, Index: i, Scale: startSize}, at.As32())
	x.ADDQ(past, at)

	x.Label("vector")
	x.CMPQ(at, lastAt)
	x.JGT(operand.LabelRef("done"))
	bytes := m.hold(operand.Mem{Base: text, Index: at, Scale: 1})
	highs := m.do(lookup, bits, m.do(and, m.emit(x.VPSRLW, bytes, operand.U8(4)), lowNibble))
	outside := m.maskOf(m.do(equal, m.do(and, m.do(lookup, class, bytes), highs), zero))
	x.TZCNTL(outside.As32(), outside.As32()) // sets the carry if there is none
	x.LEAQ(operand.Mem{Base: at, Index: outside, Scale: 1}, at)
	x.JCS(operand.LabelRef("vector"))
	x.MOVL(at.As32(), operand.Mem{Base: ends, Index: i, Scale: startSize})
	x.INCQ(i)
	x.JMP(operand.LabelRef("start"))

	x.Label("done")
	x.Store(i, x.Return("done"))
	m.returnNothing()
}
