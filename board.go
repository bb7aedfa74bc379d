package sudoku

import (
	"strconv"
	"unsafe"

	"example.com/sudoku/internal/engine/kernel"
)

// A Board is a 9x9 Sudoku board. It is a small value: copy it, compare it with
// == and use it as a map key. The zero Board is the empty board.
//
// A Board can hold conflicts, such as a player's mistakes, but never a digit
// outside 1 to 9. For other sizes see [Grid].
type Board struct {
	cells [classicCells]uint8 // row by row; 0 is a blank
}

// Parse reads 81 cells, row by row: '1' to '9', and '.' or '0' for a blank.
// White space is ignored. Anything else is an [*InputError].
func Parse(s string) (Board, error) {
	var b Board
	if err := b.view().readText(s); err != nil {
		return Board{}, err
	}
	return b, nil
}

// MustParse is like [Parse] but panics on an error. It is for boards written into a program.
func MustParse(s string) Board {
	b, err := Parse(s)
	if err != nil {
		panic("sudoku.MustParse(" + strconv.Quote(s) + "): " + err.Error())
	}
	return b
}

// FromRows reads nine rows of nine characters, '1' to '9' and '.' for a blank:
// the argument of the classic exercise. Anything else is an [*InputError].
func FromRows(rows [][]byte) (Board, error) {
	var b Board
	if err := b.view().readCharacters(rows); err != nil {
		return Board{}, err
	}
	return b, nil
}

// FromInts reads nine rows of nine numbers, 1 to 9 and 0 for a blank.
// Anything else is an [*InputError].
func FromInts(rows [][]int) (Board, error) {
	var b Board
	if err := b.view().readInts(rows); err != nil {
		return Board{}, err
	}
	return b, nil
}

func (b *Board) view() view { return view{classicShape(), b.cells[:]} }

// Valid reports whether no digit stands twice in a row, column or box. Only
// filled cells count, so a valid board need not be solvable. It does not allocate.
func (b Board) Valid() bool { return kernel.Valid(&b.cells) }

// ValidEach sets results[i] to boards[i].Valid() for every board, faster than a
// loop would and without allocating. If results is shorter than boards it
// writes nothing and returns an [*InputError] that wraps [ErrDimensions].
func ValidEach(boards []Board, results []bool) error {
	if err := checkRoom("results", len(results), boards); err != nil {
		return err
	}
	kernel.ValidEach(cellsOf(boards), results[:len(boards)])
	return nil
}

func checkRoom(name string, room int, boards []Board) error {
	if room < len(boards) {
		return refuse(ErrDimensions, "%s has room for %d of %d boards", name, room, len(boards))
	}
	return nil
}

func cellsOf(boards []Board) [][classicCells]byte {
	return unsafe.Slice((*[classicCells]byte)(unsafe.Pointer(unsafe.SliceData(boards))), len(boards))
}

// cellsOf takes a Board for its cells alone. This stops compiling if a field is added.
var _ [classicCells]byte = [unsafe.Sizeof(Board{})]byte{}

// Solved reports whether the board is full and valid.
func (b Board) Solved() bool { return b.view().full() && b.Valid() }

// Conflicts returns every conflict, or nil for a valid board. Rows come first,
// then columns, then boxes; each by index, then by digit.
func (b Board) Conflicts() []Conflict { return b.view().conflicts(Rules{}) }

// At returns the digit in cell c, or 0 for a blank.
func (b Board) At(c Cell) (int, error) { return b.view().at(c) }

// With returns a copy of the board with digit in cell c; 0 clears the cell.
// The move may make a conflict: ask [Board.Blockers] first to forbid that.
// On an error it returns the board unchanged.
func (b Board) With(c Cell, digit int) (Board, error) {
	err := b.view().set(c, digit)
	return b, err
}

// Blockers returns the other cells that hold digit in the row, column or box of
// c, each once and in reading order. A move with none makes no new conflict.
// Nothing blocks 0, which clears a cell.
func (b Board) Blockers(c Cell, digit int) ([]Cell, error) {
	return b.view().blockers(Rules{}, c, digit)
}

// Candidates returns the digits that have no blockers at c, in rising order.
// What c itself holds does not count. A candidate need not lead to a solution.
func (b Board) Candidates(c Cell) ([]int, error) { return b.view().candidates(Rules{}, c) }

// Rows returns the board in the form that [FromRows] reads.
func (b Board) Rows() [][]byte { return splitRows(b.view().appendText(nil), classicSize) }

// Ints returns the board in the form that [FromInts] reads.
func (b Board) Ints() [][]int { return b.view().ints() }

// Grid returns the same board as a [Grid] with 3x3 boxes.
func (b Board) Grid() Grid { return b.view().toGrid() }

// String returns the 81 cells on one line, with '.' for a blank.
func (b Board) String() string { return string(b.view().appendText(make([]byte, 0, classicCells))) }

// AppendText appends what [Board.String] returns to dst. The error is always nil.
func (b Board) AppendText(dst []byte) ([]byte, error) { return b.view().appendText(dst), nil }

// MarshalText returns what [Board.String] does. The error is always nil.
func (b Board) MarshalText() ([]byte, error) { return b.AppendText(nil) }

// UnmarshalText reads what [Parse] does. On an error b stays as it is.
func (b *Board) UnmarshalText(text []byte) error {
	parsed, err := Parse(string(text))
	return store(b, parsed, err)
}
