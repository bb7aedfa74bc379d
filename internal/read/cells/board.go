package cells

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"example.com/sudoku"
	"example.com/sudoku/internal/engine/kernel"
	"example.com/sudoku/internal/read/text"
)

// A Board is a grid together with the way it was written.
type Board struct {
	Grid  sudoku.Grid
	Start text.Position

	places  places
	symbols string // one sign a digit
}

// Position returns where a cell stands. For a cell outside the board it returns Start.
func (b *Board) Position(c sudoku.Cell) text.Position {
	size := b.Grid.Size()
	if c.Row < 0 || c.Row >= size || c.Col < 0 || c.Col >= size {
		return b.Start
	}
	return b.places.at(b.Start, c.Row*size+c.Col)
}

// Positions returns where each cell stands.
func (b *Board) Positions() []text.Position {
	positions := make([]text.Position, b.Grid.Size()*b.Grid.Size())
	for i, at := range b.places.all(b.Start, len(positions)) {
		positions[i] = at
	}
	return positions
}

// Symbol returns a digit, counted from 1, as the input writes it: "A" or "10"
// for 10, say. It returns "." for 0.
func (b *Board) Symbol(digit int) string {
	switch {
	case digit == 0:
		return "."
	case digit < 0 || digit > len(b.symbols):
		return strconv.Itoa(digit)
	}
	return SignText(b.symbols[digit-1])
}

// Alphabet returns the board's signs for the digits from 1 up.
func (b *Board) Alphabet() string { return b.symbols }

// HasUsualSymbols reports whether the board is written as sudoku.Grid writes it.
func (b *Board) HasUsualSymbols() bool { return b.symbols == mixedUpper[:len(b.symbols)] }

// Like returns another board that is written as b is. Its signs are ones that the kernel reads.
func (b *Board) Like(signs []byte, start text.Position) Board {
	var room [MaxSize * MaxSize]byte
	digits := room[:b.Grid.Size()*b.Grid.Size()]
	DecodePlain(digits, signs)
	grid, _ := sudoku.NewGrid(b.Grid.Shape(), digits)
	return Board{grid, start, b.places, b.symbols}
}

// Place says where each cell stands.
func (b *Board) Place(positions []text.Position) { b.Start, b.places = positions[0], pack(positions) }

// PlainSign returns the sign that the kernel reads for a digit, or for a blank.
func PlainSign(digit byte) byte { return ("." + mixedUpper)[digit] }

// DecodePlain fills digits from signs that the kernel has read.
func DecodePlain(digits, signs []byte) {
	if len(digits) == ClassicCells {
		kernel.Decode((*[ClassicCells]byte)(digits), (*[ClassicCells]byte)(signs))
		return
	}
	for i := range digits {
		digits[i] = plainDigits[signs[i]]
	}
}

var plainDigits = func() (digits [256]byte) {
	for i := range len(mixedUpper) {
		digits[mixedUpper[i]] = byte(i + 1)
	}
	return digits
}()

// Decode gives a raw board its digits. The user's symbols come first, then the given
// ones; with neither it infers them.
func (s *Settings) Decode(d *RawBoard, symbols string) (Board, *text.Error) {
	if d.Err != nil {
		return Board{}, d.Err
	}
	symbols = cmp.Or(s.SymbolsFor(d.Size), symbols)
	board := Board{Start: d.Start, places: d.places, symbols: symbols}
	var room [MaxSize * MaxSize]byte
	digits := room[:len(d.Signs)]
	classic := d.Size == ClassicSize && (symbols == "" || symbols == decimal[:ClassicSize])
	if classic && kernel.Decode((*[ClassicCells]byte)(digits), (*[ClassicCells]byte)(d.Signs)) {
		board.symbols = decimal[:ClassicSize]
	} else if err := s.decodeSigns(digits, d, &board); err != nil {
		return Board{}, err
	}
	var err error
	if board.Grid, err = sudoku.NewGrid(s.shapeOf(d), digits); err != nil {
		return Board{}, text.Malformed(d.Start, "%v", err)
	}
	return board, nil
}

func (s *Settings) decodeSigns(digits []byte, d *RawBoard, board *Board) *text.Error {
	if board.symbols == "" {
		var err error
		if board.symbols, err = inferSymbols(d.Signs, d.Size); err != nil {
			return text.Malformed(d.Start, "%v", err)
		}
	}
	if len(board.symbols) != d.Size {
		return text.Malformed(d.Start, "board is %dx%[1]d, but there are %d symbols", d.Size, len(board.symbols))
	}
	s.alphabet.use(board.symbols)
	for i, sign := range d.Signs {
		if digits[i] = s.alphabet.digit[sign]; digits[i] == noDigit {
			return text.Malformed(d.places.at(d.Start, i), "%s", describeBadCell(d, i, board.symbols))
		}
	}
	return nil
}

func cellAt(index, size int) sudoku.Cell { return sudoku.Cell{Row: index / size, Col: index % size} }

func describeBadCell(d *RawBoard, index int, symbols string) string {
	written := SignText(d.Signs[index])
	if d.Signs[index] == Odd {
		written = d.odd
	}
	if written == "" {
		return fmt.Sprintf("%v has no value, want %s or a blank", cellAt(index, d.Size), describeSymbols(symbols))
	}
	return fmt.Sprintf("%v is %s, want %s or a blank", cellAt(index, d.Size), text.Quote(written), describeSymbols(symbols))
}

// IsValid reports whether a raw board would make a board with no conflict.
func (s *Settings) IsValid(d *RawBoard) bool {
	board, err := s.Decode(d, "")
	return err == nil && board.Grid.Valid()
}

// Givens counts the filled cells of a grid.
func Givens(grid sudoku.Grid) (n int) {
	var room [ClassicCells]byte
	for _, digit := range grid.AppendDigits(room[:0]) {
		n += min(1, int(digit))
	}
	return n
}

// KeepsGivens reports whether a grid has all the givens of a puzzle.
func KeepsGivens(grid, puzzle sudoku.Grid) bool {
	var rooms [2][ClassicCells]byte
	isKept := func(digit, given byte) bool { return given == 0 || digit == given }
	return slices.EqualFunc(grid.AppendDigits(rooms[0][:0]), puzzle.AppendDigits(rooms[1][:0]), isKept)
}

// CouldBeCutOff reports whether a small board on a line is also the start of a
// valid 9x9 board.
func (s *Settings) CouldBeCutOff(d *RawBoard) bool {
	if _, isGiven := s.givenShape(d.Size); isGiven || d.Size == 0 || d.Size >= ClassicSize || !d.SideBySide() || s.Fixed() {
		return false
	}
	var digits [ClassicCells]byte
	for i, sign := range d.Signs {
		if text.Digits[sign] {
			digits[i] = sign - '0'
		}
	}
	return kernel.Valid(&digits)
}

// shapeOf returns the user's shape of boxes, or else the drawing's, or else the usual one.
func (s *Settings) shapeOf(d *RawBoard) sudoku.Shape {
	if _, isGiven := s.givenShape(d.Size); !isGiven && d.Shape.Size() == d.Size {
		return d.Shape
	}
	return s.Shape(d.Size)
}
