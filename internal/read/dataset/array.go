package dataset

import (
	"example.com/sudoku/internal/engine/kernel"
	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/row"
)

// An Array is values of one type in memory, laid out much as in Arrow. Each
// kind of table decodes its pages to Arrays, and has checked that all their
// offsets are in range.
type Array struct {
	Kind row.Kind // Null, Text, Word, List or Object
	Name string   // as a member of an Object
	Len  int

	// Valid has a bit for each slot, which is clear for a null. Slots past its
	// end are not null.
	Valid []byte

	// Index, if set, says which of the stored values each slot holds.
	Index []uint32

	// A Text is bytes of Data, and a List is slots of Items[0]: from Starts to
	// Ends or, without those, Width of them each.
	Starts, Ends []uint32
	Width        int

	Data   []byte
	Number Number   // of a Word
	Items  []*Array // the members of an Object have its slots
	UUID   bool     // a Text is the 16 bytes of one
	Map    bool     // a List holds pairs of key and value

	// Unshared says that Data is its page's alone, which may so rewrite it.
	Unshared bool
}

// SetNull makes a slot null.
func (a *Array) SetNull(slot int) {
	for len(a.Valid) <= slot/8 {
		a.Valid = append(a.Valid, 0xff)
	}
	a.Valid[slot/8] &^= 1 << (slot % 8)
}

// IsNull reports whether a slot is null.
func (a *Array) IsNull(slot int) bool {
	return slot>>3 < len(a.Valid) && a.Valid[slot>>3]>>(slot&7)&1 == 0
}

func (a *Array) stored(slot int) int {
	if a.Index != nil {
		return int(a.Index[slot])
	}
	return slot
}

// span returns the extent of a Text or a List, which is empty for a null.
func (a *Array) span(slot int) (from, to int) {
	if a.IsNull(slot) {
		return 0, 0
	}
	if slot = a.stored(slot); a.Starts == nil {
		return slot * a.Width, (slot + 1) * a.Width
	}
	return int(a.Starts[slot]), int(a.Ends[slot])
}

// Bytes returns a Text, or a Word as it is stored.
func (a *Array) Bytes(slot int) []byte {
	if a.Kind == row.Word {
		return a.Data[a.stored(slot)*a.Number.Size:][:a.Number.Size]
	}
	from, to := a.span(slot)
	return a.Data[from:to]
}

func (a *Array) isNumbers() bool { return a.Kind == row.Word && a.Number.Class != Boolean }

// bulk counts the bytes and the numbers in some slots.
func (a *Array) bulk(from, to int) (n int) {
	if a.Kind == row.Word || a.Kind == row.Null {
		return to - from
	}
	for slot := from; slot < to; slot++ {
		switch {
		case a.IsNull(slot):
		case a.Kind == row.Text:
			n += len(a.Bytes(slot))
		case a.Kind == row.List:
			n += a.Items[0].bulk(a.span(slot))
		default:
			for _, member := range a.Items {
				n += member.bulk(a.stored(slot), a.stored(slot)+1)
			}
		}
	}
	return n
}

// SideOf returns the side of the board that has so many cells, or 0.
func SideOf(count int) int {
	if count == cells.ClassicCells {
		return cells.ClassicSize
	}
	if side := cells.Side(count); side >= cells.SmallSize && side*side == count {
		return side
	}
	return 0
}

// numbers returns the cells of a List of numbers or of lists of numbers, or nil.
func (a *Array) numbers() *Array {
	for depth := 0; depth < 2 && a.Kind == row.List; depth++ {
		if a = a.Items[0]; a.isNumbers() {
			return a
		}
	}
	return nil
}

// board returns the side of a list that has a board's shape, or 0, and where in
// numbers it starts. The array must have numbers.
func (a *Array) board(slot int) (start, side int) {
	from, to := a.span(slot)
	rows := a.Items[0]
	if rows.Kind != row.List {
		return from, SideOf(to - from)
	}
	if from == to {
		return 0, 0
	}
	start, end := rows.span(from)
	width := end - start
	for row := from + 1; row < to; row++ {
		next, last := rows.span(row)
		if next != end || last-next != width {
			return 0, 0
		}
		end = last
	}
	// Four lists of 81 are four boards, not one of 18x18.
	if side = SideOf(end - start); width != side && width != 1 {
		return 0, 0
	}
	return start, side
}

// signs fills dst with slots as cells, and reports whether all are digits.
func (a *Array) signs(dst []byte, from int, blank byte) (digits bool) {
	if a.Index == nil && a.Valid == nil {
		return a.Number.signs(dst, a.Data[from*a.Number.Size:], blank)
	}
	for i := range dst {
		if dst[i] = cells.Empty; !a.IsNull(from + i) {
			dst[i] = signOf(a.Number.Value(a.Bytes(from+i)), blank)
		}
	}
	return false
}

// allSigns is signs for all slots. It puts them in place of the numbers if it can, since
// other memory would have to be fetched from the cache of whichever core read it last.
func (a *Array) allSigns(memory *Memory, blank byte) (signs []byte, digits bool) {
	if a.Unshared && a.Number.isByte() && a.Index == nil && a.Valid == nil {
		signs = a.Data[:a.Len]
		digits = kernel.Encode(signs, signs, a.Number.bias+blank)
		if a.Number.bias = '0' - blank; digits {
			return signs, true
		}
	}
	signs = memory.Bytes(a.Len)
	return signs, a.signs(signs, 0, blank)
}
