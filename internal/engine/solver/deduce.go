package solver

import "math/bits"

// deducePortable is the definition of the bitboard search's deductions. It draws
// consequences until there are no more, or until a dead end.
func deducePortable(m *masks, p *position) (steps int64, alive bool) {
	for steps = 1; m.placeSingles(p); steps++ {
		var changed uint
		for d := range p.places {
			changed |= p.digits[d].swept.without(p.places[d]).oneIfAny() << d
		}
		if changed == 0 {
			return steps, true
		}
		for ; changed != 0; changed &= changed - 1 {
			if !m.sweep(p, bits.TrailingZeros(changed)) {
				return steps, false
			}
		}
	}
	return steps, false
}

// placeSingles fills the cells that have one candidate, until there are none.
func (m *masks) placeSingles(p *position) bool {
	for {
		var once, twice mask
		for _, places := range &p.places {
			once, twice = once.or(places), twice.or(once.and(places))
		}
		if once != wholeBoard() {
			return false
		}
		singles := p.blanks.without(twice)
		if singles.empty() {
			return true
		}
		p.blanks = p.blanks.without(singles)
		var digits uint
		for d := range p.places {
			digits |= singles.and(p.places[d]).oneIfAny() << d
		}
		for ; digits != 0; digits &= digits - 1 {
			d := bits.TrailingZeros(digits)
			for rest := singles.and(p.places[d]); !rest.empty(); rest = rest.withoutFirst() {
				cell := rest.first()
				p.places[d] = p.places[d].without(m.peers[cell])
				p.digits[d].placed |= m.unitsAround[cell]
			}
		}
	}
}

// sweep looks at the units in which a digit has lost places. It must stand in a
// unit's only place, and cannot in a cell that sees both of two. Looking at three
// or more costs more than it saves.
//
// A leftover without the digit takes it from its partner, and one in which the
// digit stands makes its partner need it like a unit.
func (m *masks) sweep(p *position, d int) bool {
	state, places := &p.digits[d], p.places[d]
	touched := state.recount(m, places)
	counts, needed := &state.counts, (m.allUnits|partners(state.placed&m.leftovers))&^state.placed
	many := counts.fours | counts.eights | counts.ones&counts.twos
	none := ^(many | counts.ones | counts.twos)
	if needed&none != 0 {
		return false
	}
	fresh := needed & (touched | ^state.needed) &^ many
	state.needed = needed

	for rest := partners(touched & none & m.leftovers); rest != 0; rest &= rest - 1 {
		places = places.without(m.firstUnit(rest))
	}
	for rest := fresh & counts.twos; rest != 0; rest &= rest - 1 {
		two := state.swept.and(m.firstUnit(rest))
		places = places.without(m.peers[two.first()].and(m.peers[two.withoutFirst().first()]))
	}
	var hidden mask
	for rest := fresh & counts.ones; rest != 0; rest &^= state.placed {
		one := state.swept.and(m.firstUnit(rest))
		cell := one.first()
		hidden, places = hidden.or(one), places.without(m.peers[cell])
		state.placed |= m.unitsAround[cell]
	}
	if !hidden.empty() {
		p.blanks = p.blanks.without(hidden)
		for other := range p.places {
			p.places[other] = p.places[other].without(hidden)
		}
	}
	p.places[d] = places
	return hidden.without(places).empty()
}

// recount brings the counts up to date, and returns the units in which they fell.
func (s *digitState) recount(m *masks, places mask) (touched unitSet) {
	for lost := s.swept.without(places); !lost.empty(); lost = lost.withoutFirst() {
		around := m.unitsAround[lost.first()]
		s.counts.decrement(around)
		touched |= around
	}
	s.swept = places
	return touched
}
