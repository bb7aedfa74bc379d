package main

import (
	"fmt"
	"strings"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/printer"
	"github.com/mmcloughlin/avo/reg"
)

// x86 is the machine for amd64. Avo allocates its registers.
type x86 struct {
	asm       *build.Context
	constants map[string]vec
	wide      bool // see newAVX512

	// The state of the current routine.
	texts, lastStarts []reg.Register
	scratchBase       reg.Register
	scratchLen        int
	labels            int
}

func newAVX2() *x86 {
	m := &x86{asm: build.NewContext(), constants: map[string]vec{}}
	m.asm.ConstraintExpr("!purego")
	return m
}

// newAVX512 returns the same machine with vectors of four halves. It has only
// the instructions that screenGroup needs, since a comparison gives no vector there.
func newAVX512() *x86 {
	m := newAVX2()
	m.wide = true
	return m
}

func (m *x86) width() int {
	if m.wide {
		return 64
	}
	return 32
}

func (m *x86) newVector() reg.VecVirtual {
	if m.wide {
		return m.asm.ZMM()
	}
	return m.asm.YMM()
}

func (m *x86) move(from, to operand.Op) {
	if m.wide {
		m.asm.VMOVDQU64(from, to)
	} else {
		m.asm.VMOVDQU(from, to)
	}
}

func (m *x86) source() ([]byte, error) {
	file, err := m.asm.Result()
	if err != nil {
		return nil, err
	}
	if err := pass.Compile.Execute(file); err != nil {
		return nil, err
	}
	// Short of registers, avo takes those of AVX-512, and the assembler obliges.
	for _, routine := range file.Functions() {
		for _, instruction := range routine.Instructions() {
			for _, r := range instruction.Registers() {
				if !m.wide && r.Kind() == reg.KindVector && reg.ToPhysical(r).PhysicalIndex() >= 16 {
					return nil, fmt.Errorf("%s needs %s, which AVX2 lacks", routine.Name, r.Asm())
				}
			}
		}
	}
	return printer.NewGoAsm(printer.Config{Name: "gen"}).Print(file)
}

func (m *x86) routine(name string, sig signature, body func()) {
	*m = x86{asm: m.asm, constants: m.constants, wide: m.wide}
	m.asm.Function(name)
	arguments, result := strings.Join(sig.pointers, ", ")+" *byte", ""
	if sig.texts != nil {
		arguments = strings.Join(sig.texts, ", ") + " []byte, " + arguments
	}
	if sig.returnsBool {
		result = "bool"
	}
	m.asm.SignatureExpr(fmt.Sprintf("func(%s) %s", arguments, result))
	if sig.texts == nil {
		body()
		return
	}

	for _, name := range sig.texts {
		text, lastStart := m.slice(name)
		m.asm.SUBQ(operand.U8(boardLen), lastStart)
		m.texts, m.lastStarts = append(m.texts, text), append(m.lastStarts, lastStart)
	}
	body()
	m.asm.Label("outOfRange")
	m.returnBool(func(result operand.Op) { m.asm.MOVB(operand.U8(0), result) })
}

func (m *x86) comment(text string) { m.asm.Comment(text) }

func (m *x86) repeat(times int, body func()) {
	m.labels++
	left, label := m.asm.GP32(), fmt.Sprint("loop", m.labels)
	m.asm.MOVL(operand.U32(times), left)
	m.asm.Label(label)
	body()
	m.asm.DECL(left)
	m.asm.JNZ(operand.LabelRef(label))
}

func (m *x86) unlessEqual(a, b address, body func()) {
	m.labels++
	label := fmt.Sprint("skip", m.labels)
	m.asm.CMPQ(m.operand(a.base), m.operand(b.base))
	m.asm.JEQ(operand.LabelRef(label))
	body()
	m.asm.Label(label)
}

func (m *x86) returnNothing() {
	m.asm.VZEROUPPER()
	m.asm.RET()
}

func (m *x86) returnBool(set func(result operand.Op)) {
	result := m.asm.GP8()
	set(result)
	m.asm.Store(result, m.asm.ReturnIndex(0))
	m.returnNothing()
}

func (m *x86) returnTrue() {
	m.returnBool(func(result operand.Op) { m.asm.MOVB(operand.U8(1), result) })
}

func (m *x86) returnAllSet(mask vec) {
	m.testAllSet(mask)
	m.returnBool(m.asm.SETEQ)
}

// testAllSet sets the zero flag if all of mask is set.
func (m *x86) testAllSet(mask vec) {
	bits := m.asm.GP32()
	m.asm.VPMOVMSKB(m.register(mask), bits)
	m.asm.INCL(bits)
}

func (m *x86) returnSumIsZero(v vec) {
	whole, sums, other, total := m.register(v), m.asm.XMM(), m.asm.XMM(), m.asm.GP32()
	m.asm.VEXTRACTI128(operand.U8(1), whole, other)
	m.asm.VPADDB(whole.AsX(), other, sums)
	m.asm.VPUNPCKHQDQ(sums, sums, other)
	m.asm.VPADDB(sums, other, sums)
	m.asm.VPXOR(other, other, other)
	m.asm.VPSADBW(sums, other, sums)
	m.asm.VMOVD(sums, total)
	m.asm.TESTB(total.As8(), total.As8())
	m.returnBool(m.asm.SETEQ)
}

func (m *x86) argument(name string) address {
	return address{base: m.asm.Load(m.asm.Param(name), m.asm.GP64())}
}

func (m *x86) slice(name string) (base, length reg.Register) {
	return m.asm.Load(m.asm.Param(name).Base(), m.asm.GP64()), m.asm.Load(m.asm.Param(name).Len(), m.asm.GP64())
}

func (m *x86) boardAt(text int, start address) address {
	board := m.asm.GP64()
	m.asm.MOVL(m.operand(start), board.As32())
	m.asm.CMPQ(board, m.lastStarts[text])
	m.asm.JGT(operand.LabelRef("outOfRange"))
	// An indexed address would cost an extra micro-op at each use.
	m.asm.ADDQ(m.texts[text], board)
	return address{base: board}
}

func (m *x86) scratch(vectors int) address {
	if m.scratchBase == nil {
		// Go aligns its stack to only 8 bytes.
		m.scratchBase = m.asm.GP64()
		m.asm.LEAQ(m.asm.AllocLocal(m.width()).Offset(m.width()), m.scratchBase)
		m.asm.ANDQ(operand.I8(-m.width()), m.scratchBase)
	}
	room := address{m.scratchBase, m.scratchLen}
	m.asm.AllocLocal(vectors * m.width())
	m.scratchLen += vectors * m.width()
	return room
}

func (m *x86) advance(a address, bytes int) {
	m.asm.ADDQ(operand.I32(bytes), a.base.(reg.Register))
}

func (m *x86) constant(name string, halves ...half) vec {
	if m.constants[name] == nil {
		m.constants[name] = m.asm.StaticGlobal(name)
		m.asm.DataAttributes(attr.RODATA | attr.NOPTR)
		for _, word := range words(m.width(), halves) {
			m.asm.AppendDatum(operand.U64(word))
		}
	}
	return m.constants[name]
}

func (*x86) operand(v vec) operand.Op {
	if a, ok := v.(address); ok {
		return operand.Mem{Base: a.base.(reg.Register), Disp: a.offset}
	}
	return v.(operand.Op)
}

func (m *x86) register(v vec) reg.VecVirtual {
	r, ok := v.(reg.VecVirtual)
	if !ok {
		r = m.newVector()
		m.move(m.operand(v), r)
	}
	return r
}

func (m *x86) hold(v vec) vec { return m.register(v) }

func (m *x86) loadHalves(from ...address) vec {
	v := m.newVector()
	if m.wide {
		m.asm.VBROADCASTI32X4(m.operand(from[0]), v)
		for half := 1; half < len(from); half++ {
			m.asm.VINSERTI32X4(operand.U8(half), m.operand(from[half]), v, v)
		}
		return v
	}
	if len(from) == 1 {
		m.asm.VBROADCASTI128(m.operand(from[0]), v)
		return v
	}
	// Spelt out, because avo does not know that this load also clears the high
	// half, and would keep a register for it from the start of the routine.
	low := m.operand(from[0])
	m.asm.Instruction(&ir.Instruction{
		Opcode: "VMOVDQU", Operands: []operand.Op{low, v.AsX()},
		Inputs: []operand.Op{low}, Outputs: []operand.Op{v},
	})
	m.asm.VINSERTI128(operand.U8(1), m.operand(from[1]), v, v)
	return v
}

func (m *x86) loadByte(from address) vec {
	v := m.asm.YMM()
	m.asm.VPBROADCASTB(m.operand(from), v)
	return v
}

func (m *x86) store(to address, v vec) { m.move(m.register(v), m.operand(to)) }

func (m *x86) storeAnyClear(to address, mask vec) {
	m.testAllSet(mask)
	m.asm.SETNE(m.operand(to))
}

func (m *x86) do(o op, a, b vec) vec {
	x := m.asm
	if logic := map[op]func(...operand.Op){and: x.VPANDQ, or: x.VPORQ, xor: x.VPXORQ}[o]; m.wide && logic != nil {
		return m.emit(logic, a, b)
	}
	return m.emit(map[op]func(...operand.Op){
		and: fixed(x.VPAND), or: fixed(x.VPOR), xor: fixed(x.VPXOR),
		add: x.VPADDB, addSaturating: x.VPADDUSB, subtract: x.VPSUBB,
		minimum: x.VPMINUB, maximum: x.VPMAXUB, equal: x.VPCMPEQB,
		lookup:  x.VPSHUFB,
		zipLow1: x.VPUNPCKLBW, zipHigh1: x.VPUNPCKHBW,
		zipLow2: x.VPUNPCKLWD, zipHigh2: x.VPUNPCKHWD,
		zipLow4: x.VPUNPCKLDQ, zipHigh4: x.VPUNPCKHDQ,
		zipLow8: x.VPUNPCKLQDQ, zipHigh8: x.VPUNPCKHQDQ,
	}[o], a, b)
}

// fixed gives an instruction with three operands the type of the others.
func fixed(instruction func(b, a, result operand.Op)) func(...operand.Op) {
	return func(ops ...operand.Op) { instruction(ops[0], ops[1], ops[2]) }
}

// emit writes an instruction whose second input may stay in memory.
func (m *x86) emit(instruction func(...operand.Op), a, b vec) vec {
	result := m.newVector()
	instruction(m.operand(b), m.register(a), result)
	return result
}

// index has nothing to do: it describes how VPSHUFB behaves.
func (*x86) index(v vec) vec { return v }

func (m *x86) pairSums(a, b vec) vec {
	pairs := func(v vec) vec {
		if v == nil {
			return splat(m, "zero", 0)
		}
		return m.emit(m.asm.VPMADDUBSW, v, splat(m, "one", 1))
	}
	return m.emit(m.asm.VPACKUSWB, pairs(a), pairs(b))
}

func (m *x86) countBits(v vec) vec {
	counts := m.hold(m.constant("bitCounts", half{0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4}))
	count := func(v vec) vec { return m.do(lookup, counts, m.do(and, v, splat(m, "lowNibble", 0x0f))) }
	return m.do(add, count(v), count(m.emit(m.asm.VPSRLW, v, operand.U8(4))))
}
