package main

// noRepeats is the rule that no digit stands twice in a unit.
//
// Nine digits need two planes, each merged by OR:
//
//	cell  blank  1  2  3   4   5  6  7  8  9  no cell
//	low       0  2  4  8  16  32  1  1  1  1  any
//	high      0  0  0  0   0   0  1  2  4  8  16 or more
//
// A cell weighs its low byte, and a unit weighs what its distinct digits do. So
// a unit weighs less than its cells exactly when a digit repeats, and never
// more, which lets three units be checked by one comparison:
//
//	a band's rows     = the band's cells
//	a band's boxes    = the band's cells
//	a stack's columns = the stack's boxes
//
// Three units weigh at most 198, so only the sum of cells can overflow. That one
// saturates, at a value which then matches nothing.
type noRepeats struct {
	m                   machine
	text                bool
	lowTable, highTable vec

	bandCells, bandRows, bandBoxes [3]vec // running weights
	stackColumns, stackBoxes       [3]vec
	high                           vec // the OR of the high plane, for text
}

// findRepeats returns two vectors with a byte a board. The first is nonzero if
// a digit repeats. The second, only for text, is nonzero if a byte is no cell,
// and then at least 16.
func findRepeats(g *group, text bool) (repeats, notCells vec) {
	m := g.m
	name, high := "highDigits", half{6: 1, 7: 2, 8: 4, 9: 8}
	if text {
		// XOR with the cell cancels the character if it is the right one,
		// so the check of characters costs one instruction.
		name = "highDigitsXorCells"
		for i, c := range cellCharacters() {
			high[i] ^= c
		}
	}
	r := &noRepeats{
		m:         m,
		text:      text,
		lowTable:  m.hold(m.constant("lowDigits", half{0, 2, 4, 8, 16, 32, 1, 1, 1, 1})),
		highTable: m.hold(m.constant(name, high)),
	}
	walkUnits(g, r, or)

	m.comment("Compare the weights.")
	for i := range 3 {
		repeats = fold(m, or, repeats,
			m.do(xor, r.bandRows[i], r.bandCells[i]),
			m.do(xor, r.bandBoxes[i], r.bandCells[i]),
			m.do(xor, r.stackColumns[i], r.stackBoxes[i]))
	}
	if text {
		notCells = m.do(and, r.high, splat(m, "highNibble", 0xf0))
	}
	return repeats, notCells
}

func (r *noRepeats) summarize(band int, cell vec) summary {
	m, index := r.m, cell
	if r.text {
		index = m.index(cell)
	}
	high := m.do(lookup, r.highTable, index)
	if r.text {
		high = m.do(xor, high, cell)
	}
	low := m.do(lookup, r.lowTable, index)
	r.bandCells[band] = fold(m, addSaturating, r.bandCells[band], low)
	return summary{low, high}
}

func (r *noRepeats) row(band int, s summary) {
	if r.bandRows[band] == nil {
		r.bandCells[band] = stash(r.m, r.bandCells[band]) // the band is complete
	}
	if r.text {
		r.high = stash(r.m, fold(r.m, or, s[1], r.high))
	}
	r.weigh(s, &r.bandRows[band])
}

func (r *noRepeats) box(band, stack int, s summary) {
	r.weigh(s, &r.bandBoxes[band], &r.stackBoxes[stack])
}

func (r *noRepeats) column(stack int, s summary) {
	r.weigh(s, &r.stackColumns[stack])
}

// weigh adds a unit's weight to the totals. The low plane already counts one of
// the digits 6 to 9; the high plane tells how many more there are. A high byte
// past 15 gives nonsense, but then the board's verdict is NotCells anyway.
func (r *noRepeats) weigh(s summary, totals ...*vec) {
	m := r.m
	bitsAfterFirst := m.constant("bitsAfterFirst", half{0, 0, 0, 1, 0, 1, 1, 2, 0, 1, 1, 2, 1, 2, 2, 3})
	weight := m.do(add, s[0], m.do(lookup, bitsAfterFirst, s[1]))
	for _, total := range totals {
		*total = stash(m, fold(m, add, weight, *total))
	}
}
