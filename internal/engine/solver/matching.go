package solver

import "math/bits"

// A matching pairs off the groups of a square with the seats in them: a unit's
// digits with its cells, or one digit's rows with its columns. It sees at once
// that thirteen digits cannot share twelve cells, which takes clause learning
// exponential time.
type matching struct {
	size  int
	open  [maxSize]uint32 // by group: the seats it may take
	owner [maxSize]int    // by seat: the group that has it
	taken uint32
}

// ruleOutUnmatched rules out every candidate that is part of no matching of some
// square, and reports false if a square has none. It gives no causes, so no
// guess may be in force, and no consequence may be waiting to be drawn.
func (t *trail) ruleOutUnmatched() bool {
	cells := t.size * t.size
	for first := cells; first < t.groups(); first += t.size {
		if !t.matchSquare(first, 1) {
			return false
		}
	}
	for digit := range t.size {
		if !t.matchSquare(cells+digit, t.size) {
			return false
		}
	}
	return true
}

// matchSquare works on the groups first, first+stride and so on.
func (t *trail) matchSquare(first, stride int) bool {
	m := matching{size: t.size}
	for g := range m.size {
		m.open[g] = t.open[first+g*stride]
	}
	for g := range m.size {
		var tried uint32
		if !m.seat(g, &tried) {
			return false
		}
	}
	reach := m.reach()
	for own, g := range m.owner[:m.size] {
		for others := m.open[g] &^ (1 << own); others != 0; others &= others - 1 {
			// The group can move only if a chain of moves then refills its seat.
			if other := bits.TrailingZeros32(others); reach[other]>>own&1 == 0 {
				t.assert(ruledOut(t.group(first + g*stride)[other]), byChoice)
			}
		}
	}
	return true
}

// seat finds group g a seat, moving other groups on if it must.
func (m *matching) seat(g int, tried *uint32) bool {
	if free := m.open[g] &^ m.taken; free != 0 {
		m.owner[bits.TrailingZeros32(free)] = g
		m.taken |= free & -free
		return true
	}
	for m.open[g]&^*tried != 0 {
		next := bits.TrailingZeros32(m.open[g] &^ *tried)
		*tried |= 1 << next
		if m.seat(m.owner[next], tried) {
			m.owner[next] = g
			return true
		}
	}
	return false
}

// reach gives, for each seat, the seats at which a chain of moves can end that
// starts with its owner.
func (m *matching) reach() (reach [maxSize]uint32) {
	for s, g := range m.owner[:m.size] {
		reach[s] = m.open[g]
	}
	for via := range m.size {
		for s := range m.size {
			reach[s] |= reach[via] & -(reach[s] >> via & 1)
		}
	}
	return reach
}
