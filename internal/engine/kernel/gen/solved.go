package main

// allDigits is the rule that every unit holds each of '1' to '9'.
//
// One plane is enough, merged by XOR:
//
//	cell  1  2  3  4   5   6   7    8  9
//	bit   1  2  4  8  16  32  64  128  0
//
// A unit gives 0xff when each of 1 to 8 stands an odd number of times. Among
// nine cells that means once each, which leaves one cell for the 9.
type allDigits struct {
	m          machine
	bits, base vec

	highest vec // the greatest cell, less '1'; wraps round for lesser bytes
	units   vec // the AND of the units
}

// findUnsolved returns a byte a board, which is 0 only if the board is solved.
func findUnsolved(g *group) vec {
	m := g.m
	r := &allDigits{
		m:    m,
		bits: m.hold(m.constant("bits", half{1, 2, 4, 8, 16, 32, 64, 128})),
		base: m.hold(splat(m, "firstDigit", '1')),
	}
	walkUnits(g, r, xor)

	limit := m.hold(splat(m, "lastIndex", '9'-'1'))
	notDigits := m.do(xor, m.do(maximum, r.highest, limit), limit)
	return m.do(or, notDigits, m.do(xor, r.units, splat(m, "allBits", 0xff)))
}

func (r *allDigits) summarize(_ int, cell vec) summary {
	index := r.m.do(subtract, cell, r.base)
	r.highest = fold(r.m, maximum, r.highest, index)
	return summary{r.m.do(lookup, r.bits, index)}
}

func (r *allDigits) unit(s summary)          { r.units = fold(r.m, and, r.units, s[0]) }
func (r *allDigits) row(_ int, s summary)    { r.unit(s) }
func (r *allDigits) box(_, _ int, s summary) { r.unit(s) }
func (r *allDigits) column(_ int, s summary) { r.unit(s) }

// keptGivens returns a mask of the puzzle's cells that are blank or equal to the
// answer's, folded into one vector. It needs no transposition. It counts on the
// answer being digits, which are above both blanks and below 0xff:
//
//	puzzle         .  0  5  5  x
//	answer         3  4  5  6  7
//	lookup         .  0  ff ff ff
//	min of those   .  0  5  6  7
//	equals puzzle  y  y  y  n  n
//
// Other bytes look up 0 or a blank, and are not equal to that either.
func keptGivens(m machine, puzzle, answer address) vec {
	var blanks half
	for i, c := range cellCharacters() {
		blanks[i] = 0xff
		if c == '.' || c == '0' {
			blanks[i] = c
		}
	}
	table := m.hold(m.constant("blanks", blanks))
	var kept vec
	for _, offset := range windows(m.width()) {
		given := m.hold(puzzle.plus(offset))
		want := m.do(minimum, m.do(lookup, table, m.index(given)), answer.plus(offset))
		kept = fold(m, and, kept, m.do(equal, want, given))
	}
	return kept
}

// completedCells is keptGivens for an answer that may have blanks, and is not all set if it does.
func completedCells(m machine, puzzle, answer address) vec {
	one := m.hold(splat(m, "firstDigit", '1'))
	lowest := one
	for _, offset := range windows(m.width()) {
		lowest = m.do(minimum, lowest, answer.plus(offset))
	}
	return m.do(and, m.do(equal, lowest, one), keptGivens(m, puzzle, answer))
}
