package main

// The layout of the solver's laneBox. A vector is one set of digits from each of
// 32 boards, and lanes never mix:
//
//	vector   | board 0 | board 1 | ... | board 31 |   16 bits each, 9 in use
//	triad    | present | optional |                   vectors
//	laneBox  | 9 cells | 3 row triads | 3 column triads |
const (
	vectorSize = 64
	triadSize  = 2 * vectorSize
	rowsOffset = 9 * vectorSize
	colsOffset = rowsOffset + 3*triadSize
	boxSize    = colsOffset + 3*triadSize

	allDigits = 1<<9 - 1

	cellSetSize    = 16 // a bit for each cell, in two halves
	ratingCellBits = 7
)

type (
	box    struct{ address }
	triads struct{ address }
)

func (b box) next(boxes int) box    { return box{b.plus(boxes * boxSize)} }
func (b box) cell(r, c int) address { return b.plus((3*r + c) * vectorSize) }
func (b box) rows() triads          { return triads{b.plus(rowsOffset)} }
func (b box) cols() triads          { return triads{b.plus(colsOffset)} }

func (t triads) present(i int) address  { return t.plus(i * triadSize) }
func (t triads) optional(i int) address { return t.plus(i*triadSize + vectorSize) }

// cells lists a box's cells in reading order.
func (b box) cells() (cells [9]vector) {
	for i := range cells {
		cells[i] = b.cell(i/3, i%3)
	}
	return cells
}

// A neighbourhood is a box, the two others of its band and the two of its stack.
type neighbourhood struct {
	own         box
	band, stack [2]box
}

const (
	offsetSize        = 2
	neighbourhoodSize = 5 * offsetSize
)

// neighbourhoodOffsets lists the offsets of each box's neighbourhood.
func neighbourhoodOffsets() (offsets []uint16) {
	for n := range 9 {
		band := n / 3 * 3
		for _, member := range []int{n, band + (n+1)%3, band + (n+2)%3, (n + 3) % 9, (n + 6) % 9} {
			offsets = append(offsets, uint16(member*boxSize))
		}
	}
	return offsets
}

// readNeighbourhood turns an entry of that list into pointers.
func readNeighbourhood(m machine, entry address, first box) neighbourhood {
	member := func(i int) box { return box{m.displace(first.address, entry.plus(i*offsetSize))} }
	return neighbourhood{member(0), [2]box{member(1), member(2)}, [2]box{member(3), member(4)}}
}
