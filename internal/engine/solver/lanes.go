package solver

import "unsafe"

// A snapshot is one lane's candidates, box by box. Zeros pad it to whole vectors.
type snapshot [96]uint16

// A boxLane is one lane of a box's cells. It overlaps the other lanes, so only
// the indexes below are its own. Constant indexes make a copy one load and one
// store a cell, which matters: the copies take a third as long as the rounds.
type boxLane [cell8 + 1]uint16

const (
	cell0 = iota * laneCount
	cell1
	cell2
	cell3
	cell4
	cell5
	cell6
	cell7
	cell8
)

func (b *laneBox) lane(lane int) *boxLane {
	return (*boxLane)(unsafe.Pointer(&b.cells[0].lanes()[lane&(laneCount-1)]))
}

// cell returns a lane's candidates for a cell, numbered as in a snapshot.
func (boards *laneBoards) cell(lane int, cell uint) *uint16 {
	return &boards[cell/9].cells[cell%9].lanes()[lane]
}

// boxCorner is the index on a board of each box's first cell.
var boxCorner = [9]uint8{0, 3, 6, 27, 30, 33, 54, 57, 60}

var candidatesOf = [256]uint16{allDigits, 1 << 0, 1 << 1, 1 << 2, 1 << 3, 1 << 4, 1 << 5, 1 << 6, 1 << 7, 1 << 8}

// digitOf takes the low byte of a single candidate.
var digitOf = [256]byte{1 << 0: 1, 1 << 1: 2, 1 << 2: 3, 1 << 3: 4, 1 << 4: 5, 1 << 5: 6, 1 << 6: 7, 1 << 7: 8, 0: 9}

func (boards *laneBoards) load(lane int, digits *[81]byte) {
	for b, corner := range &boxCorner {
		to, from := boards[b].lane(lane), (*[21]byte)(digits[corner:])
		to[cell0], to[cell1], to[cell2] = candidatesOf[from[0]], candidatesOf[from[1]], candidatesOf[from[2]]
		to[cell3], to[cell4], to[cell5] = candidatesOf[from[9]], candidatesOf[from[10]], candidatesOf[from[11]]
		to[cell6], to[cell7], to[cell8] = candidatesOf[from[18]], candidatesOf[from[19]], candidatesOf[from[20]]
	}
}

func (boards *laneBoards) readSolution(lane int, digits *[81]byte) {
	for b, corner := range &boxCorner {
		to, from := (*[21]byte)(digits[corner:]), boards[b].lane(lane)
		to[0], to[1], to[2] = digitOf[byte(from[cell0])], digitOf[byte(from[cell1])], digitOf[byte(from[cell2])]
		to[9], to[10], to[11] = digitOf[byte(from[cell3])], digitOf[byte(from[cell4])], digitOf[byte(from[cell5])]
		to[18], to[19], to[20] = digitOf[byte(from[cell6])], digitOf[byte(from[cell7])], digitOf[byte(from[cell8])]
	}
}

func (boards *laneBoards) restore(lane int, s *snapshot) {
	for b := range boards {
		to, from := boards[b].lane(lane), (*[9]uint16)(s[9*b:])
		to[cell0], to[cell1], to[cell2] = from[0], from[1], from[2]
		to[cell3], to[cell4], to[cell5] = from[3], from[4], from[5]
		to[cell6], to[cell7], to[cell8] = from[6], from[7], from[8]
	}
}
