package main

// A group is as many boards as a vector has bytes. Transposing it gives 81
// vectors, each with one cell of every board, after which the rules are plain
// vertical arithmetic with one board a lane.
//
// The transposition takes four rounds of zips. Two happen in stage, on four
// boards a half at a time, whose addresses fit in registers. The other two
// happen in cell, on demand, so that they overlap with the arithmetic.
type group struct {
	m       machine
	staged  address
	waiting map[int]vec // cells that came out along with a neighbour
}

const (
	quartet   = 4 // boards a half in one round of staging
	quartets  = halfLen / quartet
	quadLen   = 4 // cells in a staged vector
	quadCount = (boardLen + quadLen - 1) / quadLen
)

// A boardList is the address of a group's first entry, and how to find a board
// from an entry.
type boardList struct {
	first     address
	entrySize int
	board     func(entry address) address
}

// stage loads a group of boards and transposes it halfway.
func stage(m machine, boards boardList) *group {
	g := &group{m: m, staged: m.scratch(quadCount * quartets), waiting: map[int]vec{}}
	m.comment("Stage: regroup four boards a half into quads of four cells.")
	m.repeat(quartets, func() {
		var halves [quartet][]address
		early := map[int]*[quartet]vec{}
		for i := range halves {
			for lane := i; lane < m.width(); lane += halfLen {
				halves[i] = append(halves[i], boards.board(boards.first.plus(lane*boards.entrySize)))
			}
			// Sixteen addresses do not fit in registers, but then all their cells do.
			for _, offset := range windows(halfLen) {
				if i == 0 {
					early[offset] = new([quartet]vec)
				}
				if len(halves[i]) > 2 {
					early[offset][i] = loadWindow(m, halves[i], offset)
				}
			}
		}
		for _, offset := range windows(halfLen) {
			loaded := early[offset]
			for i := range loaded {
				if loaded[i] == nil {
					loaded[i] = loadWindow(m, halves[i], offset)
				}
			}
			g.stageWindow(loaded, offset)
		}
		m.advance(boards.first, quartet*boards.entrySize)
		m.advance(g.staged, m.width())
	})
	m.advance(g.staged, -quartets*m.width())
	return g
}

// loadWindow loads 16 cells of one board into each half.
func loadWindow(m machine, boards []address, offset int) vec {
	var from []address
	for _, board := range boards {
		from = append(from, board.plus(offset))
	}
	return m.loadHalves(from...)
}

// stageWindow regroups 16 cells of the boards a, b, c and d. In each half:
//
//	loaded  a0 a1 a2 a3 a4 a5 a6 a7 ...                       and b, c, d
//	zip1    a0 b0 a1 b1 a2 b2 a3 b3 ...                       and c with d
//	zip2    a0 b0 c0 d0  a1 b1 c1 d1  a2 b2 c2 d2  a3 b3 c3 d3    one quad
func (g *group) stageWindow(loaded *[quartet]vec, offset int) {
	m := g.m
	if offset == boardLen-halfLen {
		// Only the board's last cell is new here. It ends the last quad.
		ab, cd := m.do(zipHigh1, loaded[0], loaded[1]), m.do(zipHigh1, loaded[2], loaded[3])
		m.store(g.quad(quadCount-1, 0), m.do(zipHigh2, ab, cd))
		return
	}
	quad := offset / quadLen
	for _, zip1 := range []op{zipLow1, zipHigh1} {
		ab, cd := m.do(zip1, loaded[0], loaded[1]), m.do(zip1, loaded[2], loaded[3])
		for _, zip2 := range []op{zipLow2, zipHigh2} {
			m.store(g.quad(quad, 0), m.do(zip2, ab, cd))
			quad++
		}
	}
}

// quad returns where a quad of the nth quartet is staged.
func (g *group) quad(quad, nth int) address {
	return g.staged.plus((quad*quartets + nth) * g.m.width())
}

// cell returns cell i of every board. With A0 for a0 b0 c0 d0, and B, C and D
// for the other three quartets, each half goes:
//
//	staged  A0 A1 A2 A3    and B, C, D
//	zip4    A0 B0 A1 B1    and C with D
//	zip8    A0 B0 C0 D0    cell 0; the other zip8 gives cell 1
func (g *group) cell(i int) vec {
	m := g.m
	if v, ok := g.waiting[i]; ok {
		return m.hold(v)
	}
	quad, place := i/quadLen, i%quadLen
	if i == boardLen-1 {
		place = quadLen - 1
	}
	zip4, zip8 := []op{zipLow4, zipHigh4}[place/2], []op{zipLow8, zipHigh8}
	ab := m.do(zip4, g.quad(quad, 0), g.quad(quad, 1))
	cd := m.do(zip4, g.quad(quad, 2), g.quad(quad, 3))
	if neighbour := i ^ 1; neighbour < boardLen {
		g.waiting[neighbour] = stash(m, m.do(zip8[neighbour%2], ab, cd))
	}
	return m.do(zip8[place%2], ab, cd)
}
