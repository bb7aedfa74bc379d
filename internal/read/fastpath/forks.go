package fastpath

import (
	"bytes"
	"slices"
	"unsafe"
)

// forks read the commonest spelt boards, whose digits are written alike and whose blank
// in some other way. One byte of a cell then tells where the next is, which is quicker.
type forks struct {
	widths, signs, ways [256]uint8 // by that byte
	inset               int        // of that byte
	cells               []fork
}

// A fork tests a cell and the text after it at once, as a blank or else as a digit.
type fork struct {
	want, mask [2]uint64 // by way
	after      int
}

// forksOf returns nil unless the board is such, and each cell fits a word with the text after it.
func (s *site) forksOf(byDigit map[byte][]byte) *forks {
	one, blank, f := byDigit[1], byDigit[0], &forks{inset: int(s.spellings.insets['1'])}
	for key := range f.signs {
		f.signs[key], f.widths[key] = '.', uint8(len(blank))
	}
	for digit := byte(1); int(digit) <= s.size; digit++ {
		if one == nil || blank == nil || !bytes.Equal(byDigit[digit], slices.Concat(one[:f.inset], []byte{'0' + digit}, one[f.inset+1:])) {
			return nil
		}
		key := '0' + digit
		f.signs[key], f.widths[key], f.ways[key] = key, uint8(len(one)), 1
	}
	for _, after := range s.breaks {
		asBlank, asDigit := slices.Concat(blank, after.text), slices.Concat(one, after.text)
		if max(len(asBlank), len(asDigit)) > 8 || f.inset < len(asBlank) && f.ways[asBlank[f.inset]] == 1 {
			return nil
		}
		masks := [...]uint64{maskOf(len(asBlank)), maskOf(len(asDigit)) &^ (0xff << (8 * f.inset))}
		f.cells = append(f.cells, fork{[...]uint64{wordOf(asBlank), wordOf(asDigit)}, masks, len(after.text)})
	}
	return f
}

// read is site.read, for a text that has eight bytes for each cell.
func (f *forks) read(data []byte, at int, board []byte) int {
	base, cells := unsafe.Pointer(unsafe.SliceData(data)), f.cells[:len(board)]
	keys := unsafe.Add(base, f.inset)
	var faults uint64
	for i := range cells {
		cell, key := &cells[i], *(*byte)(unsafe.Add(keys, at))
		faults |= (load(base, at) ^ cell.want[f.ways[key]&1]) & cell.mask[f.ways[key]&1]
		board[i], at = f.signs[key], at+cell.after+int(f.widths[key])
	}
	if faults != 0 {
		return -1
	}
	return at
}
