package fastpath

import (
	"bytes"
	"encoding/binary"
	"slices"
	"unsafe"
)

// isGathered reports whether the kernel needs a copy of the cells.
func (l *layout) isGathered() bool {
	return l.puzzle.cells != nil || l.answer.cells != nil || l.puzzle.swap[0] != 0
}

// gather copies the cells of all the boards side by side, and points their starts there.
func (f *found) gather() {
	data := f.gathered[:0]
	for from := 0; from < len(f.starts); {
		l, to := f.layoutOf(from), len(f.starts)
		if len(f.family.layouts) > 1 {
			to = from + 1
			for to < len(f.starts) && f.numbers[to] == f.numbers[from] {
				to++
			}
		}
		if data = l.puzzle.gather(data, f.text, f.puzzles.Starts[from:to], l.kind.cells()); l.model.HasAnswer {
			data = l.answer.gather(data, f.text, f.answers.Starts[from:to], l.kind.cells())
		}
		from = to
	}
	f.gathered, f.puzzles.Text = data, data
}

// gather appends some boards of count cells, and changes their starts.
func (s *site) gather(dst, data []byte, starts []uint32, count int) []byte {
	from, size := len(dst), count*len(starts)
	dst = slices.Grow(dst, size+padding)[:from+size]
	for i, start := range starts {
		at := from + i*count
		source, board := unsafe.Add(unsafe.Pointer(unsafe.SliceData(data)), start), unsafe.Pointer(&dst[at])
		switch starts[i] = uint32(at); {
		case s.cells == nil:
			copy(dst[at:at+count], data[start:])
		case s.rows != nil:
			gatherRows(board, source, s.rows)
		default:
			gatherCells(board, source, s.cells)
		}
	}
	if s.swap[0] != 0 && bytes.IndexByte(dst[from:], s.swap[0]) >= 0 {
		replace(dst[from:], s.swap[0], s.swap[1])
	}
	return dst
}

func gatherRows(board, source unsafe.Pointer, rows []int16) {
	for i, row := range rows {
		*(*[padding]byte)(unsafe.Add(board, i*len(rows))) = *(*[padding]byte)(unsafe.Add(source, row))
	}
}

func gatherCells(board, source unsafe.Pointer, cells []int16) {
	cell := func(offset int16) byte { return *(*byte)(unsafe.Add(source, offset)) }
	for ; len(cells) >= 4; cells, board = cells[4:], unsafe.Add(board, 4) {
		four := (*[4]byte)(board)
		four[0], four[1], four[2], four[3] = cell(cells[0]), cell(cells[1]), cell(cells[2]), cell(cells[3])
	}
	for i, offset := range cells {
		*(*byte)(unsafe.Add(board, i)) = cell(offset)
	}
}

// replace changes one sign to another, eight at a time. There must be padding behind the signs.
func replace(signs []byte, old, with byte) {
	const low = 0x7f * eachByte
	for i := 0; i < len(signs); i += 8 {
		word := binary.LittleEndian.Uint64(signs[i : i+8])
		others := word ^ uint64(old)*eachByte
		isOld := ^(others&low + low | others) & highBits >> 7
		binary.LittleEndian.PutUint64(signs[i:i+8], word^isOld*uint64(old^with))
	}
}
