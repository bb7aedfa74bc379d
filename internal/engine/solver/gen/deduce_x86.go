package main

import (
	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The layouts of the solver's masks, position and digitState.
const (
	peersOffset     = 64 * cellSetSize // after the units
	aroundOffset    = peersOffset + 128*cellSetSize
	allUnitsOffset  = aroundOffset + 128*8
	leftoversOffset = allUnitsOffset + 8

	blanksOffset = 9 * cellSetSize // after the places
	digitsOffset = blanksOffset + cellSetSize

	countsOffset = cellSetSize // after swept
	neededOffset = countsOffset + 4*8
	placedOffset = neededOffset + 8
	stateSize    = placedOffset + 8
)

// A deducer writes the twin of the solver's deducePortable. A set of cells is in a
// vector to be combined, and in two general registers to be gone through. It is
// always stored whole, since a load cannot take it from two stores without a wait.
type deducer struct{ masks, position operand.Mem }

func deduce() {
	build.TEXT("deduceAVX2", attr.NOSPLIT, "func(m, p *byte) (steps int64, alive bool)")
	d := deducer{
		masks:    operand.Mem{Base: build.Load(build.Param("m"), build.GP64())},
		position: operand.Mem{Base: build.Load(build.Param("p"), build.GP64())},
	}
	steps, changed := returned("steps"), build.GP64()
	build.MOVQ(operand.U32(0), steps)

	build.Label("step")
	build.INCQ(steps)
	places := d.placeSingles()

	build.Comment("Find the digits that have lost places.")
	build.MOVQ(operand.I32(-1), changed)
	for digit := 8; digit >= 0; digit-- {
		build.VPTEST(d.position.Offset(digitsOffset+digit*stateSize), places[digit])
		build.ADCQ(changed, changed)
	}
	build.XORQ(operand.I8(-1), changed)
	build.JZ(operand.LabelRef("stalled"))
	eachBit("sweep", changed, d.sweep)
	build.JMP(operand.LabelRef("step"))

	for alive, label := range []string{"dead", "stalled"} {
		build.Label(label)
		build.MOVB(operand.U8(alive), returned("alive"))
		build.RET()
	}
}

func returned(name string) operand.Mem {
	result, err := build.Return(name).Resolve()
	if err != nil {
		panic(err)
	}
	return result.Addr
}

// placeSingles returns the places that it leaves.
func (d deducer) placeSingles() (places [9]reg.VecVirtual) {
	build.Comment("Fill the cells that have one candidate.")
	whole := build.GLOBL("wholeBoard", attr.RODATA|attr.NOPTR)
	build.DATA(0, operand.U64(1<<64-1))
	build.DATA(halfSize, operand.U64(1<<(81-64)-1))

	build.Label("singles")
	for digit := range places {
		places[digit] = loadSet(d.position.Offset(digit * cellSetSize))
	}
	once, twice := either(places[0], places[1]), both(places[0], places[1])
	for _, next := range places[2:] {
		once, twice = either(once, next), either(twice, both(once, next))
	}
	build.VPTEST(whole, once)
	build.JCC(operand.LabelRef("dead"))
	blanks := d.position.Offset(blanksOffset)
	build.VPTEST(blanks, twice)
	build.JCS(operand.LabelRef("singlesDone"))

	singles, low, high := without(blanks, twice), build.GP64(), build.GP64()
	build.VMOVDQU(both(twice, blanks), blanks)
	build.VMOVQ(singles, low)
	build.VPEXTRQ(operand.U8(1), singles, high)

	// A single's digit is read off four sets: one for each bit of its number.
	numberBits := build.AllocLocal(4 * cellSetSize)
	for bit := range 4 {
		set := places[1<<bit]
		for digit := 1<<bit + 1; digit < 9; digit++ {
			if digit>>bit&1 != 0 {
				set = either(set, places[digit])
			}
		}
		build.VMOVDQU(set, numberBits.Offset(bit*cellSetSize))
	}
	eachCellOf("single", low, high, func(cell reg.GPVirtual) {
		half, digit := load(cell), build.GP64()
		build.SHRQ(operand.U8(6), half)
		build.XORQ(digit, digit)
		for bit := 3; bit >= 0; bit-- {
			build.BTQ(cell, load(numberBits.Offset(bit*cellSetSize).Idx(half, halfSize)))
			build.ADCQ(digit, digit)
		}
		own, state := d.digit(digit)
		build.ORQ(load(d.around(cell)), state.Offset(placedOffset))
		build.VMOVDQU(without(own, loadSet(d.peers(cell))), own)
	})
	build.JMP(operand.LabelRef("singles"))
	build.Label("singlesDone")
	return places
}

func (d deducer) sweep(digit reg.GPVirtual) {
	own, state := d.digit(digit)
	places := loadSet(own)
	touched, counts := d.recount(own, state)
	build.VMOVDQU(places, state)

	build.Comment("Sort the units by their counts.")
	ones, twos, many := counts[0], counts[1], counts[2]
	build.ORQ(counts[3], many)
	build.ORQ(word(build.ANDQ, ones, twos), many)
	some := word(build.ORQ, ones, twos)
	build.ORQ(many, some)
	placed := load(state.Offset(placedOffset))
	needed := d.partners(placed)
	build.ORQ(d.masks.Offset(allUnitsOffset), needed)
	build.ANDNQ(needed, placed, needed)
	build.ANDNQ(needed, some, placed)
	build.JNZ(operand.LabelRef("dead"))
	emptied, stale := wordWithout(touched, some), wordWithout(state.Offset(neededOffset), touched)
	build.MOVQ(needed, state.Offset(neededOffset))
	build.ORQ(many, stale)
	fresh := wordWithout(needed, stale)
	build.ANDQ(fresh, ones)
	build.ANDQ(fresh, twos)

	eachBit("leftover", d.partners(emptied), func(unit reg.GPVirtual) {
		build.VPANDN(places, loadSet(setAt(d.masks, unit)), places)
	})
	eachBit("two", twos, func(unit reg.GPVirtual) {
		low, high := intersect(state, setAt(d.masks, unit))
		first := takeFirst(low, high)
		build.VPANDN(places, both(loadSet(d.peers(first)), d.peers(firstOf(low, high))), places)
	})
	build.VMOVDQU(places, own)
	d.placeHidden(ones, places, own, state)
}

// recount returns the units in which a digit has lost places, and its new counts.
func (d deducer) recount(own, state operand.Mem) (touched reg.GPVirtual, counts [4]reg.GPVirtual) {
	low, high := wordWithout(state, load(own)), wordWithout(state.Offset(halfSize), load(own.Offset(halfSize)))
	for i := range counts {
		counts[i] = load(state.Offset(countsOffset + 8*i))
	}
	touched = build.GP64()
	build.XORQ(touched, touched)
	eachCellOf("lost", low, high, func(cell reg.GPVirtual) {
		borrow := load(d.around(cell))
		build.ORQ(borrow, touched)
		for i, count := range counts {
			if i > 0 {
				build.ANDQ(counts[i-1], borrow)
			}
			build.XORQ(borrow, count)
		}
	})
	for i, count := range counts {
		build.MOVQ(count, state.Offset(countsOffset+8*i))
	}
	return touched, counts
}

// placeHidden puts a digit in its only place in each of the units.
func (d deducer) placeHidden(units reg.GPVirtual, places reg.VecVirtual, own, state operand.Mem) {
	build.TESTQ(units, units)
	build.JZ(operand.LabelRef("oneDone"))
	hidden, unit := build.XMM(), build.GP64()
	build.VPXOR(hidden, hidden, hidden)
	build.Label("one")
	build.TZCNTQ(units, unit)
	cells := setAt(d.masks, unit)
	build.VPOR(both(loadSet(cells), state), hidden, hidden)
	cell := firstOf(intersect(state, cells))
	around := load(d.around(cell))
	build.VPANDN(places, loadSet(d.peers(cell)), places)
	build.ORQ(around, state.Offset(placedOffset))
	build.ANDNQ(units, around, units)
	build.JNZ(operand.LabelRef("one"))

	for offset := 0; offset <= blanksOffset; offset += cellSetSize {
		build.VMOVDQU(without(d.position.Offset(offset), hidden), d.position.Offset(offset))
	}
	build.VMOVDQU(places, own)
	build.VPTEST(hidden, places)
	build.JCC(operand.LabelRef("dead"))
	build.Label("oneDone")
}

// digit returns the addresses of a digit's places and of its state. It spoils the register.
func (d deducer) digit(digit reg.GPVirtual) (places, state operand.Mem) {
	build.SHLQ(operand.U8(4), digit)
	return d.position.Idx(digit, 1), d.position.Offset(digitsOffset).Idx(digit, stateSize/cellSetSize)
}

func (d deducer) around(cell reg.GPVirtual) operand.Mem {
	return d.masks.Offset(aroundOffset).Idx(cell, 8)
}

// peers spoils the register.
func (d deducer) peers(cell reg.GPVirtual) operand.Mem {
	return setAt(d.masks.Offset(peersOffset), cell)
}

// partners returns the partners of the leftovers in a set of units.
func (d deducer) partners(units reg.GPVirtual) reg.GPVirtual {
	odd, even := word(build.ANDQ, units, d.masks.Offset(leftoversOffset)), build.GP64()
	build.MOVQ(operand.U64(0x5555_5555_5555_5555), even)
	build.ANDQ(odd, even)
	build.XORQ(even, odd)
	build.SHRQ(operand.U8(1), odd)
	build.LEAQ(operand.Mem{Base: odd, Index: even, Scale: 2}, odd)
	return odd
}
