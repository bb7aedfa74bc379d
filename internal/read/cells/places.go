package cells

import (
	"encoding/binary"
	"iter"

	"example.com/sudoku/internal/read/text"
)

// places packs the step from each cell's position to the next, at about two
// bytes a cell. It is empty when the cells stand side by side.
type places string

// onePlace is too short to be steps.
const onePlace places = "="

func pack(positions []text.Position) places {
	var room [256]byte
	packed, sideBySide := room[:0], true
	for i := 1; i < len(positions); i++ {
		lines, columns := positions[i].Line-positions[i-1].Line, positions[i].Column-positions[i-1].Column
		sideBySide = sideBySide && lines == 0 && columns == 1
		packed = binary.AppendVarint(binary.AppendVarint(packed, int64(lines)), int64(columns))
	}
	if sideBySide {
		return ""
	}
	return places(packed)
}

// all returns the positions of the first n cells.
func (p places) all(at text.Position, n int) iter.Seq2[int, text.Position] {
	return func(yield func(int, text.Position) bool) {
		packed := []byte(p)
		for i := 0; i < n && yield(i, at); i++ {
			if len(packed) == 0 {
				at.Column++
			} else if p != onePlace {
				lines, width := binary.Varint(packed)
				columns, more := binary.Varint(packed[width:])
				at, packed = text.Position{Line: at.Line + int(lines), Column: at.Column + int(columns)}, packed[width+more:]
			}
		}
	}
}

// at returns the position of the cell with the given index.
func (p places) at(first text.Position, index int) text.Position {
	at := first.Right(index)
	if p != "" {
		for _, next := range p.all(first, index+1) {
			at = next
		}
	}
	return at
}
