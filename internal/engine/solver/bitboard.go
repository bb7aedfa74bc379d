package solver

import (
	"cmp"
	"math/bits"

	"example.com/sudoku/internal/engine/units"
)

// A bitboard is a backtracking search of one 9x9 board under any table of units.
// It keeps the places of each digit as a set of cells, so that the shape of a
// unit costs nothing.
type bitboard struct {
	*masks             // allocated on first use, so that plain boards do not pay for it
	untried []position // the other side of each guess in force
}

// A position is a board part of the way through a search.
type position struct {
	places [9]mask    // by digit: where it stands or may stand
	swept  [9]mask    // its places when its units were last looked at
	open   [9]unitSet // by digit: the units in which it is not placed
	blanks mask
}

// solve searches one board. Room has space for two solutions.
func (b *bitboard) solve(work *meter, table *units.Table, digits []byte, limit int, room []byte) (result Result) {
	if b.masks == nil {
		b.masks = new(masks)
	}
	if b.table != table {
		b.fill(table)
	}
	b.untried = b.untried[:0]
	p := b.start(digits)
	for !work.endedLately() {
		if b.deduce(work, &p) {
			if !p.blanks.empty() {
				b.guess(&p)
				continue
			}
			p.readSolution(result.nextSolution(room, 81))
		}
		last := len(b.untried) - 1
		if last < 0 || result.reached(limit) {
			return result
		}
		p, b.untried = b.untried[last], b.untried[:last]
	}
	result.Stopped = true
	return result
}

func (b *bitboard) start(digits []byte) position {
	p := position{blanks: wholeBoard()}
	var filled mask
	for cell, digit := range digits {
		if digit != 0 {
			filled = filled.or(maskOf(cell))
			p.places[digit-1] = p.places[digit-1].or(maskOf(cell))
		}
	}
	for d := range p.places {
		p.places[d] = p.places[d].or(wholeBoard().without(filled))
		p.swept[d], p.open[d] = wholeBoard(), b.allUnits
	}
	return p
}

// deduce draws consequences until there are no more, and reports false at a dead end.
func (b *bitboard) deduce(work *meter, p *position) bool {
	for {
		work.spent++
		if !b.placeSingles(p) {
			return false
		}
		progress := false
		for d := range p.places {
			if p.places[d] == p.swept[d] {
				continue
			}
			progress = true
			if !b.sweep(p, d) {
				return false
			}
		}
		if !progress {
			return true
		}
	}
}

// placeSingles fills the cells that have one candidate, until there are none.
func (b *bitboard) placeSingles(p *position) bool {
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
		for d := range p.places {
			for rest := singles.and(p.places[d]); !rest.empty(); rest = rest.withoutFirst() {
				cell := rest.first()
				p.places[d] = p.places[d].without(b.peers[cell])
				p.open[d] &^= b.unitsAround[cell]
			}
		}
	}
}

// sweep looks at the units in which a digit has lost places. It must stand in a
// unit's only place, and cannot in a cell that sees both of two. Looking at three
// or more costs more than it saves.
func (b *bitboard) sweep(p *position, d int) bool {
	places := p.places[d]
	lost := p.swept[d].without(places)
	p.swept[d] = places
	var touched unitSet
	for ; !lost.empty(); lost = lost.withoutFirst() {
		touched |= b.unitsAround[lost.first()]
	}
	var hidden mask
	for touched &= p.open[d]; touched != 0; touched &= touched - 1 {
		here := places.and(b.units[bits.TrailingZeros64(touched)&63])
		switch here.count() {
		case 0:
			return false
		case 1:
			cell := here.first()
			hidden, places = hidden.or(here), places.without(b.peers[cell])
			p.open[d] &^= b.unitsAround[cell]
		case 2:
			places = places.without(b.peers[here.first()].and(b.peers[here.withoutFirst().first()]))
		}
	}
	for _, pair := range b.leftovers {
		if places.and(pair[0]).empty() {
			places = places.without(pair[1])
		} else if places.and(pair[1]).empty() {
			places = places.without(pair[0])
		}
	}
	if !hidden.empty() {
		p.blanks = p.blanks.without(hidden)
		for other := range p.places {
			p.places[other] = p.places[other].without(hidden)
		}
	}
	p.places[d] = places
	return true
}

// guess puts a digit in a cell, and keeps the position without it for later.
func (b *bitboard) guess(p *position) {
	cell, d := b.choose(p)
	b.untried = append(b.untried, *p)
	other := &b.untried[len(b.untried)-1]
	other.places[d] = other.places[d].without(maskOf(cell))
	for rival := range p.places {
		if rival != d {
			p.places[rival] = p.places[rival].without(maskOf(cell))
		}
	}
}

// choose takes, of the cells with few candidates, the one whose candidates would
// all rule out much. A rival in a cell with two counts triple, as it settles that cell.
func (b *bitboard) choose(p *position) (bestCell, bestDigit int) {
	var once, twice, thrice, more mask
	for _, places := range &p.places {
		once, twice, thrice, more = once.or(places), twice.or(once.and(places)), thrice.or(twice.and(places)), more.or(thrice.and(places))
	}
	pairs := p.blanks.without(thrice)
	best := 0
	for cells := cmp.Or(pairs, p.blanks.without(more), p.blanks); !cells.empty(); cells = cells.withoutFirst() {
		cell, score, digit, weighed := cells.first(), 1, 0, 0
		for d := 0; d < len(p.places) && weighed < 3; d++ {
			if p.places[d].has(cell) {
				rivals := p.places[d].and(b.peers[cell])
				score *= 1 + rivals.count() + 2*rivals.and(pairs).count()
				digit, weighed = d, weighed+1
			}
		}
		if score > best {
			best, bestCell, bestDigit = score, cell, digit
		}
	}
	return bestCell, bestDigit
}

func (p *position) readSolution(solution []byte) {
	for d, places := range &p.places {
		for ; !places.empty(); places = places.withoutFirst() {
			solution[places.first()] = byte(d + 1)
		}
	}
}
