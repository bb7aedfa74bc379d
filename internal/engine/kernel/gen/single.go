package main

import (
	"fmt"
	"slices"
)

// validVector checks one board of raw digits.
//
// Each digit becomes one bit in one of two planes, and each unit the sum of its
// cells. A sum has as many bits as the unit has filled cells, unless a repeat
// makes it carry. So the board is valid exactly when the 27 sums have three bits
// for each filled cell. They can fall short by at most 243, which fits a byte.
func validVector(m machine) {
	m.routine("validVector", signature{pointers: []string{"cells"}, returnsBool: true}, func() {
		pieces := loadPieces(m, m.argument("cells"))

		// A plane takes one half of a vector. Nine times 16 fits a byte.
		planes := []half{{1: 1, 2: 2, 3: 4, 4: 8, 5: 16}, {6: 1, 7: 2, 8: 4, 9: 8}}
		perVector := m.width() / halfLen
		var shortfall vec
		for first := 0; first < len(planes); first += perVector {
			table := m.hold(m.constant(fmt.Sprint("planes", first), planes[first:first+perVector]...))
			bits := slices.Clone(pieces)
			for i := range bits {
				bits[i].cells = m.do(lookup, table, pieces[i].cells)
			}
			filled := countFilled(m, bits)
			shortfall = fold(m, add, shortfall, filled, filled, filled)
			for _, sums := range unitSums(m, bits) {
				shortfall = m.do(subtract, shortfall, m.countBits(sums))
			}
		}
		m.returnSumIsZero(shortfall)
	})
}

// A piece holds a run of a board's cells at the start of each half.
type piece struct {
	first, count int
	cells        vec
}

// loadPieces loads each cell once. A board passed by value has just been copied
// in windows of 16 bytes, and a load that straddles two of those stores must
// wait for them to reach the cache, which doubles the routine's time. So:
//
//	0..15  16..31  32..47  48..63  64  65..80
func loadPieces(m machine, cells address) []piece {
	var pieces []piece
	for _, first := range windows(halfLen) {
		if first == boardLen-halfLen-1 {
			pieces = append(pieces, piece{first, 1, m.loadByte(cells.plus(first))})
		} else {
			pieces = append(pieces, piece{first, halfLen, m.loadHalves(cells.plus(first))})
		}
	}
	return pieces
}

// countFilled returns bytes that add up to the number of nonzero cells.
func countFilled(m machine, pieces []piece) vec {
	var filled vec
	for _, p := range pieces {
		var ones half
		for i := range p.count {
			ones[i] = 1
		}
		filled = fold(m, add, filled, m.do(minimum, p.cells, m.constant(fmt.Sprint("ones", p.count), ones)))
	}
	return filled
}

// unitSums returns the sums of the rows, the boxes and the columns, among zeros.
// In each half:
//
//	a row        c0 c1 c2 0  c3 c4 c5 0  c6 c7 c8 0  0 0 0 0
//	a band       three rows added; each four bytes sum to a box
//	the columns  three bands added
func unitSums(m machine, pieces []piece) []vec {
	var rows, bands []vec
	for band := range 3 {
		for i := range 3 {
			rows = append(rows, gatherRow(m, pieces, band*3+i))
		}
		bands = append(bands, fold(m, add, rows[band*3:]...))
	}
	columns := fold(m, add, bands...)
	boxes := sumRuns(m, bands, 4)
	return []vec{sumRuns(m, rows, halfLen), boxes, columns}
}

// gatherRow shuffles a row's cells out of the pieces that hold them.
func gatherRow(m machine, pieces []piece, row int) vec {
	nothing := half(slices.Repeat([]byte{0x80}, halfLen))
	var gathered vec
	for _, p := range pieces {
		picks := nothing
		for column := range 9 {
			if i := row*9 + column - p.first; 0 <= i && i < p.count {
				picks[column+column/3] = byte(i)
			}
		}
		if picks != nothing {
			name := fmt.Sprintf("row%dFrom%d", row, p.first)
			gathered = fold(m, or, gathered, m.do(lookup, p.cells, m.constant(name, picks)))
		}
	}
	return gathered
}

// sumRuns adds up each run of bytes in the vectors, and packs the sums into one.
func sumRuns(m machine, vs []vec, run int) vec {
	for ; run > 1; run /= 2 {
		var sums []vec
		for pair := range slices.Chunk(vs, 2) {
			if len(pair) == 1 {
				pair = append(pair, nil)
			}
			sums = append(sums, m.pairSums(pair[0], pair[1]))
		}
		vs = sums
	}
	return vs[0]
}

// decodeVector turns one board of text into raw digits:
//
//	text          .  0  7
//	max with '0'  0  0  7
//	less '0'      the digits
func decodeVector(m machine) {
	m.routine("decodeVector", signature{pointers: []string{"digits", "text"}, returnsBool: true}, func() {
		digits, text := m.argument("digits"), m.argument("text")
		characters, zero := m.hold(m.constant("cells", cellCharacters())), m.hold(splat(m, "zeroDigit", '0'))

		// Windows overlap, so to decode in place all loads come first.
		offsets := windows(m.width())
		var loaded []vec
		for _, offset := range offsets {
			loaded = append(loaded, m.hold(text.plus(offset)))
		}
		var areCells vec
		for i, v := range loaded {
			areCells = fold(m, and, areCells, m.do(equal, m.do(lookup, characters, m.index(v)), v))
			m.store(digits.plus(offsets[i]), m.do(subtract, m.do(maximum, v, zero), zero))
		}
		m.returnAllSet(areCells)
	})
}
