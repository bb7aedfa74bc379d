package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// avx512 is the machine whose registers hold all the lanes. It puts off an op
// until its use is known: two bitwise ops are then one instruction, and a
// comparison is a mask on the next.
type avx512 struct{ *x86 }

// A pending is an op that has not been written, unless it has a result.
type pending struct {
	op     op
	a, b   reg.VecVirtual
	result reg.VecVirtual
}

// The predicates of VPCMPW.
const (
	isEqual   operand.U8 = 0
	isUnequal operand.U8 = 4
)

func (p *pending) compare(predicate operand.U8) reg.OpmaskVirtual {
	lanes := build.K()
	build.VPCMPW(predicate, p.a, p.b, lanes)
	return lanes
}

func bitwise(o op, a, b uint8) uint8 { return map[op]uint8{and: a & b, or: a | b, notAnd: b &^ a}[o] }

func (avx512) beginRound() address { return beginRound("roundAVX512") }

func (avx512) setResult(name string, mask vector) {
	set := build.GP32()
	build.KMOVD(mask.(*pending).compare(isEqual), set)
	build.Store(set, build.Return(name))
}

func (m avx512) hold(v vector) vector { return m.register(v) }

func (avx512) register(v vector) reg.VecVirtual {
	switch v := v.(type) {
	case reg.VecVirtual:
		return v
	case *pending:
		if v.result == nil {
			v.result = build.ZMM()
			map[op]func(...operand.Op){
				and: build.VPANDD, or: build.VPORD, notAnd: build.VPANDND, add: build.VPADDW, least: build.VPMINUW,
			}[v.op](v.b, v.a, v.result)
		}
		return v.result
	}
	held := build.ZMM()
	build.VMOVDQU64(operandOf(v), held)
	return held
}

func (m avx512) store(to address, v vector) vector {
	build.VMOVDQU64(m.register(v), memory(to))
	return v
}

func (m avx512) do(o op, a, b vector) vector {
	for i, v := range []vector{a, b} {
		inner, isPending := v.(*pending)
		if !isPending || inner.result != nil || inner.op == add || inner.op == least || o > notAnd {
			continue
		}
		other, result := m.register([]vector{b, a}[i]), build.ZMM()
		if inner.op == equal {
			build.VMOVDQU16_Z(other, inner.compare(map[op]operand.U8{and: isEqual, notAnd: isUnequal}[o]), result)
			return result
		}
		// VPTERNLOG takes a truth table: the same ops on these three patterns.
		operands := [2]uint8{0xaa, 0xaa}
		operands[i] = bitwise(inner.op, 0xf0, 0xcc)
		build.VMOVDQA64(inner.a, result)
		build.VPTERNLOGD(operand.U8(bitwise(o, operands[0], operands[1])), other, inner.b, result)
		return result
	}
	return &pending{op: o, a: m.register(a), b: m.register(b)}
}

func (m avx512) ifSingle(sets vector) vector {
	held, lanes, single := m.register(sets), build.K(), build.ZMM()
	build.VPADDW(operandOf(m.minusOne), held, single)
	build.VPTESTNMW(held, single, lanes)
	build.VMOVDQU16_Z(held, lanes, single)
	return single
}

func (m avx512) counter() vector { return m.hold(m.none) }

func (m avx512) addTo(counter, v vector) { m.x86.addTo(counter, m.register(v)) }

func (avx512) restart(counter vector) vector {
	register, before := operandOf(counter), build.ZMM()
	build.VMOVDQA64(register, before)
	build.VPXORD(register, register, register)
	return before
}
