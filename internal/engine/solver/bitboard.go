package solver

import (
	"cmp"
	"math/bits"
	"slices"

	"example.com/sudoku/internal/engine/units"
)

// A bitboard is a backtracking search of one 9x9 board under any table of units.
// It keeps the places of each digit as a set of cells, so that the shape of a
// unit costs nothing.
type bitboard struct {
	*masks              // allocated on first use, so that plain boards do not pay for it
	table  *units.Table // that of the masks
	stack  []position   // the other side of each guess in force, and last the current position
}

// A position is a board part of the way through a search. The generator knows its layout.
type position struct {
	places [9]mask // by digit: where it stands or may stand
	blanks mask
	digits [9]digitState
}

// A digitState spares a sweep the units in which nothing has changed for a digit.
type digitState struct {
	swept  mask    // its places at its latest sweep
	counts tally   // how many of those lie in each unit
	needed unitSet // the units in which it then had yet to be placed
	placed unitSet // the units in which it stands now
}

// solve searches one board. Room has space for two solutions.
func (b *bitboard) solve(work *meter, table *units.Table, digits []byte, limit int, room []byte) (result Result) {
	if b.masks == nil {
		b.masks = new(masks)
	}
	if b.table != table {
		b.table = table
		b.fill(table)
	}
	b.stack = append(b.stack[:0], b.start(digits))
	for !work.endedLately() {
		top := len(b.stack) - 1
		p := &b.stack[top]
		steps, alive := deduce(b.masks, p)
		if work.spent += steps; alive {
			if !p.blanks.empty() {
				b.guess()
				continue
			}
			p.readSolution(result.nextSolution(room, 81))
		}
		if top == 0 || result.reached(limit) {
			return result
		}
		b.stack = b.stack[:top]
	}
	result.Stopped = true
	return result
}

func (m *masks) start(digits []byte) position {
	var holding [10]mask // by digit, with 0 for a blank
	for cell, digit := range digits {
		holding[digit] = holding[digit].or(maskOf(cell))
	}
	p := position{blanks: wholeBoard()}
	for d := range p.places {
		p.places[d] = holding[0].or(holding[d+1])
		p.digits[d] = digitState{swept: wholeBoard(), counts: m.sizes}
	}
	return p
}

// guess puts a digit in a cell, and keeps the position without it for later.
func (b *bitboard) guess() {
	top := len(b.stack) - 1
	b.stack = slices.Grow(b.stack, 1)[:top+2]
	without, with := &b.stack[top], &b.stack[top+1]
	*with = *without
	cell, d := b.choose(with)
	for rival := range with.places {
		with.places[rival] = with.places[rival].without(cell)
	}
	with.places[d], without.places[d] = without.places[d], with.places[d]
}

// choose takes, of the cells with the fewest candidates, the one whose filling tells
// the most. It scores a point for each leftover that it lies in and each peer that
// shares a candidate with it, and four if that peer has just two.
func (m *masks) choose(p *position) (best mask, digit int) {
	cells, pairs := p.fewestCandidates()
	var sharing [81]mask
	for _, places := range &p.places {
		for rest := cells.and(places); !rest.empty(); rest = rest.withoutFirst() {
			cell := rest.first()
			sharing[cell] = sharing[cell].or(places)
		}
	}
	top := 0
	for ; !cells.empty(); cells = cells.withoutFirst() {
		cell := cells.first()
		rivals := sharing[cell].and(m.peers[cell])
		score := bits.OnesCount64(m.unitsAround[cell]&m.leftovers) + rivals.count() + 3*rivals.and(pairs).count()
		top = max(top, score<<ratingCellBits|cell)
	}
	best = maskOf(top % (1 << ratingCellBits))
	for digit = len(p.places) - 1; p.places[digit].and(best).empty(); {
		digit--
	}
	return best, digit
}

// fewestCandidates returns the blanks that have the fewest, and those that have two.
func (p *position) fewestCandidates() (cells, pairs mask) {
	var ones, twos, fours, eights mask // each cell's count, in binary
	for _, carry := range &p.places {
		ones, carry = ones.xor(carry), carry.and(ones)
		twos, carry = twos.xor(carry), carry.and(twos)
		fours, eights = fours.xor(carry), eights.or(carry.and(fours))
	}
	cells = p.blanks
	for _, place := range [...]mask{eights, fours, twos, ones} {
		cells = cmp.Or(cells.without(place), cells)
	}
	return cells, cells.without(eights.or(fours).or(ones))
}

func (p *position) readSolution(solution []byte) {
	for d, places := range &p.places {
		for ; !places.empty(); places = places.withoutFirst() {
			solution[places.first()] = byte(d + 1)
		}
	}
}
