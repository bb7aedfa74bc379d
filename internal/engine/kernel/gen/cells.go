package main

const boardLen = 81

// cellCharacters gives, by low nibble, the one cell character that has it:
//
//	nibble  0 1 2 3 4 5 6 7 8 9 a b c d e f
//	cell    0 1 2 3 4 5 6 7 8 9         .
//
// A byte is a cell exactly when it looks itself up. Any other byte differs from
// its lookup in the high nibble: the gaps hold 0x80, and bytes from 0x80 up find 0.
func cellCharacters() half {
	return half{'0', '1', '2', '3', '4', '5', '6', '7', '8', '9', 0x80, 0x80, 0x80, 0x80, '.', 0x80}
}

// windows returns the offsets at which loads of the given size cover a board.
// The last one overlaps its neighbour, so as to end with the board.
func windows(size int) []int {
	var offsets []int
	for offset := 0; offset < boardLen; offset += size {
		offsets = append(offsets, min(offset, boardLen-size))
	}
	return offsets
}
