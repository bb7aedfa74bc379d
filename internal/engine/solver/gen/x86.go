package main

import (
	"math"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const avx2Size = 32

// x86 is the machine for AVX2, whose registers hold sixteen lanes. Avo
// allocates them.
type x86 struct {
	constants      map[uint16]vector
	tables         map[string]operand.Mem
	none, minusOne vector
}

func newX86() *x86 {
	build.ConstraintExpr("!purego")
	m := &x86{constants: map[uint16]vector{}, tables: map[string]operand.Mem{}}
	m.none, m.minusOne = m.constant("none", 0), m.constant("minusOne", 0xffff)
	return m
}

func memory(a address) operand.Mem { return operand.Mem{Base: a.base.(reg.Register), Disp: a.offset} }

func operandOf(v vector) operand.Op {
	if a, ok := v.(address); ok {
		return memory(a)
	}
	return v.(operand.Op)
}

func (m *x86) constant(name string, n uint16) vector {
	if m.constants[n] == nil {
		m.constants[n] = build.GLOBL(name, attr.RODATA|attr.NOPTR)
		for offset := 0; offset < vectorSize; offset += 8 {
			build.DATA(offset, operand.U64(uint64(n)*0x0001_0001_0001_0001))
		}
	}
	return m.constants[n]
}

func (m *x86) table(name string, entries []uint16) func() address {
	if _, written := m.tables[name]; !written {
		m.tables[name] = build.GLOBL(name, attr.RODATA|attr.NOPTR)
		for i, entry := range entries {
			build.DATA(2*i, operand.U16(entry))
		}
	}
	return func() address {
		base := build.GP64()
		build.LEAQ(m.tables[name], base)
		return address{base: base}
	}
}

func (*x86) beginRound() address { return beginRound("roundAVX2") }

func beginRound(name string) address {
	build.TEXT(name, attr.NOSPLIT, "func(boards *byte, lane int) (dead, solved, stalled uint32)")
	return firstLane()
}

// firstLane returns the address that a routine's first two arguments give.
func firstLane() address {
	boards, lane := build.Load(build.Param("boards"), build.GP64()), build.Load(build.Param("lane"), build.GP64())
	build.LEAQ(operand.Mem{Base: boards, Index: lane, Scale: 2}, lane)
	return address{base: lane}
}

func (*x86) setResult(name string, mask vector) {
	set := build.GP32()
	build.VPMOVMSKB(operandOf(pack(build.VPACKSSWB, mask, mask)), set)
	build.MOVWLZX(set.As16(), set)
	build.Store(set, build.Return(name))
}

func (*x86) endRound() {
	build.VZEROUPPER()
	build.RET()
}

func (*x86) comment(text string) { build.Comment(text) }

func (*x86) repeat(label string, times int, body func()) {
	left := build.GP32()
	build.MOVL(operand.U32(times), left)
	build.Label(label)
	body()
	build.DECL(left)
	build.JNZ(operand.LabelRef(label))
}

func (*x86) cursor(a address) address {
	base := build.GP64()
	build.MOVQ(memory(a).Base, base)
	return address{base, a.offset}
}

func (*x86) advance(a address, bytes int) {
	if bytes <= math.MaxInt8 {
		build.ADDQ(operand.U8(bytes), memory(a).Base)
	} else {
		build.ADDQ(operand.U32(bytes), memory(a).Base)
	}
}

func (*x86) displace(a, entry address) address {
	base := build.GP64()
	build.MOVWQZX(memory(entry), base)
	build.ADDQ(memory(a).Base, base)
	return address{base, a.offset}
}

func (*x86) hold(v vector) vector {
	if !operand.IsMem(operandOf(v)) {
		return v
	}
	held := build.YMM()
	build.VMOVDQU(operandOf(v), held)
	return held
}

func (*x86) store(to address, v vector) vector {
	build.VMOVDQU(operandOf(v), memory(to))
	return to
}

func (m *x86) do(o op, a, b vector) vector {
	return apply(map[op]func(...operand.Op){
		and: threeOperands(build.VPAND), or: threeOperands(build.VPOR), notAnd: threeOperands(build.VPANDN),
		add: build.VPADDW, least: build.VPMINUW, equal: build.VPCMPEQW,
	}[o], m.hold(a), b)
}

// apply writes an instruction whose result is a new register. Only b may be in memory.
func apply(instruction func(...operand.Op), a, b vector) vector {
	result := build.YMM()
	instruction(operandOf(b), operandOf(a), result)
	return result
}

func threeOperands(instruction func(a, b, c operand.Op)) func(...operand.Op) {
	return func(ops ...operand.Op) { instruction(ops[0], ops[1], ops[2]) }
}

// pack narrows 32 words to bytes, and undoes the instruction's interleaving.
//
//	packed    | low 0-7 | high 0-7 | low 8-15 | high 8-15 |
//	permuted  | low 0-7 | low 8-15 | high 0-7 | high 8-15 |
func pack(instruction func(...operand.Op), low, high vector) vector {
	return apply(build.VPERMQ, apply(instruction, low, high), operand.U8(0b11_01_10_00))
}

func (m *x86) withoutLowest(sets vector) vector { return m.do(and, sets, m.do(add, sets, m.minusOne)) }

func (m *x86) ifSingle(sets vector) vector {
	return m.do(and, sets, m.do(equal, m.withoutLowest(sets), m.none))
}

func (m *x86) counter() vector { return m.hold(m.none) }

func (*x86) addTo(counter, v vector) {
	build.VPADDW(operandOf(v), operandOf(counter), operandOf(counter))
}

func (*x86) restart(counter vector) vector {
	register, before := operandOf(counter), build.AllocLocal(avx2Size)
	build.VMOVDQU(register, before)
	build.VPXOR(register, register, register)
	return before
}
