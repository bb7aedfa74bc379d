package main

import (
	"fmt"

	"example.com/sudoku/internal/engine/kernel/gen/arm64"
)

// A cellBytes has a byte for each cell of a snapshot, sixteen to a vector.
type cellBytes [6]vector

// fork writes the twin of the solver's forkPortable.
func (m *neon) fork() {
	to := address{base: m.general("MOVD to+16(FP), R%d")}
	// The stack is aligned to 16 bytes, and starts with the return address.
	places := address{base: m.general("ADD $%d, RSP, R%d", neonSize)}

	m.comment("Copy the lane.")
	words := m.gather(box{m.lane()})
	var low, high cellBytes // digits 1 to 8, and digit 9
	for i := range low {
		first, second := words[2*i], words[2*i+1]
		m.code.Add("FSTPQ (F%d, F%d), %d(R%d)", first, second, 2*i*neonSize, to.base)
		low[i], high[i] = m.each("VUZP1", "B16", first, second), m.each("VUZP2", "B16", first, second)
	}

	m.comment("Find each digit's places, and the pairs.")
	pairs := m.locate(low, high, places)

	m.comment("Rate every pair.")
	peers, best := address{base: m.general("MOVD peers+24(FP), R%d")}, m.general("MOVD ZR, R%d")
	m.eachCell(pairs, func(cell *arm64.Register) {
		rating := m.rate(cell, to, peers, places, pairs)
		m.code.Add("CMP R%d, R%d", best, rating)
		m.code.Add("CSEL HI, R%d, R%d, R%d", rating, best, best)
	})
	m.code.Add("MOVD R%d, ret+32(FP)", best)
	m.endRoutine("forkNEON", neonSize+9*cellSetSize, 40)
}

// gather turns one lane into the vectors of a snapshot. Cells past the last are 0.
func (m *neon) gather(lane box) (words [2 * len(cellBytes{})]vector) {
	for i := range words {
		words[i] = m.zero()
	}
	stride := m.general("MOVD $%d, R%d", vectorSize)
	for b := range 9 {
		from := m.cursor(lane.next(b).cell(0, 0))
		for cell := 9 * b; cell < 9*b+9; cell++ {
			m.code.Add("VLD1.P (R%d)(R%d), V%d.H[%d]", from.base, stride, words[cell/neonLanes], cell%neonLanes)
		}
	}
	return words
}

// locate stores the set of cells where each digit is a candidate, and returns
// the set of pairs. A marked cell keeps its own bit of a byte, and three rounds
// of adding neighbours bring eight cells together.
//
//	marks    | ff 00 ff 00 00 00 00 ff | ...
//	weights  | 01 02 04 08 10 20 40 80 | ...
//	set      | 85 | ...
func (m *neon) locate(low, high cellBytes, places address) (pairs vector) {
	weights, none := m.literal(0x8040_2010_0804_0201, 0x8040_2010_0804_0201), m.zero()
	sum := func(a, b vector) vector { return m.each("VADDP", "B16", a, b) }
	setOf := func(marks func(i int) vector) vector {
		two := func(i int) vector { return sum(m.do(and, marks(i), weights), m.do(and, marks(i+1), weights)) }
		return sum(sum(two(0), two(2)), sum(two(4), none))
	}
	for digit := range 9 {
		cells, bit := [2]cellBytes{low, high}[digit/8], m.vector("VMOVI $%d, V%d.B16", 1<<(digit%8))
		m.store(places.plus(digit*cellSetSize), setOf(func(i int) vector { return m.each("VCMTST", "B16", cells[i], bit) }))
	}
	pairSize := m.vector("VMOVI $2, V%d.B16")
	return setOf(func(i int) vector {
		return m.each("VCMEQ", "B16", m.each("VADD", "B16", m.countBits(low[i]), high[i]), pairSize)
	})
}

func (m *neon) countBits(bytes vector) vector { return m.vector("VCNT V%d.B16, V%d.B16", bytes) }

func (m *neon) lowestBit(r *arm64.Register) *arm64.Register {
	return m.general("CLZ R%d, R%d", m.general("RBIT R%d, R%d", r))
}

func (m *neon) highestBit(r *arm64.Register) *arm64.Register {
	return m.general("EOR $63, R%d, R%d", m.general("CLZ R%d, R%d", r))
}

// eachCell loops over a set of cells.
func (m *neon) eachCell(set vector, body func(cell *arm64.Register)) {
	for half := range 2 {
		label, rest := fmt.Sprint("half", half), m.general("VMOV V%d.D[%d], R%d", set, half)
		m.code.Add("CBZ R%d, "+label+"Done", rest)
		m.whileNonZero(label, rest, func() {
			cell := m.lowestBit(rest)
			if half > 0 {
				m.code.Add("ADD $64, R%d", cell)
			}
			body(cell)
			m.code.Add("AND R%d, R%d", m.general("SUB $1, R%d, R%d", rest), rest)
		})
		m.code.Add(label + "Done:")
	}
}

// rate counts the peers that share a candidate with a pair, and pairs among
// them twice more.
func (m *neon) rate(cell *arm64.Register, snapshot, peers, places address, pairs vector) *arm64.Register {
	setAt := func(sets address, i *arm64.Register) vector {
		return address{m.general("ADD R%d<<4, R%d, R%d", i, sets.base), sets.offset}
	}
	digits := m.general("MOVHU (R%d)(R%d<<1), R%d", snapshot.base, cell)
	sharing := m.do(or, setAt(places, m.lowestBit(digits)), setAt(places, m.highestBit(digits)))
	sharing = m.do(and, sharing, setAt(peers, cell))
	bonus := m.countBits(m.do(and, sharing, pairs))
	// No byte overflows: 21 peers score 63 at most.
	points := fold(m, add, m.countBits(sharing), bonus, bonus)
	score := m.general("VMOV V%d.B[0], R%d", m.vector("VADDV V%d.B16, V%d", points))
	return m.general("ORR R%d<<%d, R%d, R%d", score, ratingCellBits, cell)
}
