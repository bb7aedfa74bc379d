package symmetry

import "math"

// On a full board every line, in every order, gives the first row 123456789. So
// the first two rows are found together, and the second decides the order.
//
// A cell of the second row is labelled with the place of its home: the column
// that has the same digit in the first row. The least second row thus seats each
// home, when it is first needed, in the first place that is open to it.

// A fullSearch is the search for the canonical form of a full board. It goes
// depth first, since the first two rows fix all that follows.
type fullSearch struct {
	pairs    [2 * maxFormSize * 2]linePair
	stack    [16]uint8  // for each column, the shift of its stack's nibble
	siblings [16]uint32 // for each column, those of its stack
	opening  uint32     // what a further stack adds to a seating's next

	pair     *linePair // the one being searched
	best     candidate
	bestPair *linePair
	least    [maxFormSize]uint64 // the rows of best
}

// A linePair is two lines of one band.
type linePair struct {
	first, second uint8
	home          [16]uint8 // for each column of the second line
	leads         uint64    // bit 16*rank+column for each column
}

// A seating gives some of the columns their places.
type seating struct {
	columns  uint64 // a nibble for each place, the first lowest: 1 + its column, or 0
	places   uint64 // a nibble for each column
	next     uint32 // a nibble for each stack: its first open place, or 0 while it has no places
	unseated uint32 // a bit for each column
}

// opened is the shift in a seating's next of the number of places that belong to a stack.
const opened = 28

// searchFull returns the candidate that gives a full board's least form.
func (f *Finder) searchFull() *candidate {
	f.full.least[1] = math.MaxUint64
	pairs, ranks := f.pairLines()
	best := lowestBit(ranks) &^ 15
	for i := range pairs {
		f.full.pair = &pairs[i]
		for leads := pairs[i].leads >> best & 0xffff; leads != 0; leads &= leads - 1 {
			if f.seatFrom(0, f.seat(seating{unseated: 1<<f.size - 1}, lowestBit(leads)), 0) {
				break
			}
		}
	}
	return &f.full.best
}

// pairLines lists the pairs, and returns the union of their leads too.
func (f *Finder) pairLines() (pairs []linePair, ranks uint64) {
	pairs = f.full.pairs[:0]
	size := f.size
	for lines := f.all; lines != 0; lines &= lines - 1 {
		first := lowestBit(uint64(lines)) & 31
		var columnOf [64]uint8
		for column, digit := range f.lines[first][:size] {
			columnOf[digit&63] = uint8(column)
		}
		for others := f.band[first] &^ (1 << first); others != 0; others &= others - 1 {
			pairs = pairs[:len(pairs)+1]
			p := &pairs[len(pairs)-1]
			p.first, p.second = uint8(first), uint8(lowestBit(uint64(others)))
			for column, digit := range f.lines[p.second&31][:size] {
				p.home[column&15] = columnOf[digit&63]
			}
			p.leads = f.rankLeads(&p.home)
			ranks |= p.leads
		}
	}
	return pairs, ranks
}

// rankLeads ranks the columns by how the second row starts if they come first.
// Its first box is least if the whole stack has its homes in one stack, and next
// least if all but one have, the lead among them. The cell after that box is 1
// if the lead is the home of its own home.
func (f *Finder) rankLeads(home *[16]uint8) (leads uint64) {
	stack, width := &f.full.stack, uint(f.shape.BoxCols)
	for left := uint(0); left < uint(f.size); left += width {
		strays := uint64(width) * 0x1111 // for each stack, the columns of this one whose home is elsewhere
		for column := left; column < left+width; column++ {
			strays -= 1 << (stack[home[column&15]&15] & 63)
		}
		for column := left; column < left+width; column++ {
			to := home[column&15] & 15
			oneWay := (uint(home[to]) ^ column + 15) >> 4
			rank := 2*uint(nibbleAt(strays, uint(stack[to]))) + oneWay
			leads |= 1 << (16*rank + column) // a rank above 3 is never the best, and drops out
		}
	}
	return leads
}

// seat gives a column the first place that is open to it.
func (f *Finder) seat(s seating, column uint) seating {
	shift := f.full.stack[column&15] & 31
	if s.next>>shift&15 == 0 {
		s.next += s.next>>opened<<shift + f.full.opening
	}
	place := s.next >> shift & 15
	return seating{
		s.columns | uint64(column+1)<<(nibble*place&63), s.places | uint64(place)<<(nibble*column&63),
		s.next + 1<<shift, s.unseated &^ (1 << (column & 31)),
	}
}

// seatFrom finishes the second row, of which row is the part before place, and
// then the board. It reports whether the pair has turned out to be an earlier one's image.
func (f *Finder) seatFrom(place uint, s seating, row uint64) (repeat bool) {
	full := &f.full
	for size := uint(f.size); place < size; place++ {
		column := uint(nibbleAt(s.columns, nibble*place)) - 1
		if column > size {
			choices := s.unseated
			if place < uint(s.next>>opened) {
				choices &= full.siblings[(nibbleAt(s.columns, nibble*(place-1))-1)&15]
			}
			for ; choices&(choices-1) != 0; choices &= choices - 1 {
				if f.seatFrom(place, f.seat(s, lowestBit(uint64(choices))), row) {
					return true
				}
			}
			column = lowestBit(uint64(choices))
			s = f.seat(s, column)
		}
		home := uint(full.pair.home[column&15])
		if s.unseated>>(home&31)&1 != 0 {
			s = f.seat(s, home)
		}
		row |= nibbleAt(s.places, nibble*home) << (nibble * (size - 1 - place) & 63)
		if row > full.least[1] {
			return false
		}
	}
	return f.finish(f.candidateOf(s), row)
}

// finish sorts the other rows, and keeps the candidate if it is the best so far.
// If it only equals the best of an earlier pair, a symmetry of the board maps
// that pair to this one, which can therefore give nothing new.
func (f *Finder) finish(c candidate, secondRow uint64) (repeat bool) {
	full := &f.full
	better := secondRow < full.least[1]
	full.least[1] = secondRow
	for placed := 2; placed < f.size; placed++ {
		least := uint64(math.MaxUint64)
		for lines := f.nextLines(&c); lines != 0; lines &= lines - 1 {
			line := lowestBit(uint64(lines)) & 31
			least = min(least, c.read(&f.lines[line])<<8|uint64(line))
		}
		row := least >> 8
		if !better && row > full.least[placed] {
			return false
		}
		better = better || row < full.least[placed]
		full.least[placed], c = row, c.place(uint(least&31))
	}
	if better {
		full.best, full.bestPair = c, full.pair
	}
	return full.bestPair != full.pair
}

func (f *Finder) candidateOf(s seating) candidate {
	first, second := uint(f.full.pair.first), uint(f.full.pair.second)
	c := candidate{columns: math.MaxUint64, left: f.side(first)}
	for place := range uint(f.size) {
		column := nibbleAt(s.columns, nibble*place) - 1
		c.columns = c.columns<<nibble | column
		c.labels |= uint64(place+1) << (f.lines[first&31][column&15] & 63)
	}
	return c.place(first).place(second)
}
