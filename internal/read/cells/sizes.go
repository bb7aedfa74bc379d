package cells

import (
	"cmp"
	"math"

	"example.com/sudoku"
	"example.com/sudoku/internal/read/scratch"
	"example.com/sudoku/internal/read/text"
)

// Settings say which boards an input may hold.
type Settings struct {
	// Last is the size of the last whole board, or 0. A damaged board is held to it.
	Last int

	// Lease is that of all the memory for rows and their boards.
	Lease scratch.Lease

	sizes   []int // the likeliest first
	shape   sudoku.Shape
	shapes  []sudoku.Shape // each for the boards of its size
	symbols string
	custom  text.Set

	alphabet alphabet
}

// defaultSizes are those that a count of cells gives away.
var defaultSizes = []int{9, 16, 25, 12, 8, 6, 4}

// NewSettings checks what the user has said. Both arguments may be zero.
func NewSettings(shape sudoku.Shape, symbols string) (*Settings, *text.Error) {
	s := &Settings{sizes: defaultSizes, shape: shape}
	if shape != (sudoku.Shape{}) {
		if _, err := sudoku.ParseShape(shape.String()); err != nil {
			return nil, text.Errorf(text.ErrOption, text.Position{}, "%v", err)
		}
		s.sizes = []int{shape.Size()}
	}
	if err := s.useSymbols(symbols); err != nil {
		return nil, err
	}
	if symbols != "" {
		s.sizes = []int{len(s.symbols)}
	}
	return s, nil
}

// SetBySize adds shapes and symbols that hold only for the boards of their own size.
func (s *Settings) SetBySize(shapes []sudoku.Shape, symbols string) *text.Error {
	s.shapes = shapes
	for _, shape := range shapes {
		if !s.IsSize(shape.Size()) {
			return text.Errorf(text.ErrOption, text.Position{}, "boards of %dx%[1]d are read only with --box", shape.Size())
		}
	}
	return s.useSymbols(symbols)
}

func (s *Settings) useSymbols(symbols string) *text.Error {
	if symbols == "" {
		return nil
	}
	var err error
	if s.symbols, err = ParseSymbols(symbols); err != nil {
		return text.Errorf(text.ErrOption, text.Position{}, "%v", err)
	}
	if !s.IsSize(len(s.symbols)) {
		return text.Errorf(text.ErrOption, text.Position{}, "%d symbols need a --box of as many cells", len(s.symbols))
	}
	s.custom = *text.SetOf(s.symbols)
	return nil
}

// Sizes returns the sizes that a board may have, the likeliest first.
func (s *Settings) Sizes() []int { return s.sizes }

// Fixed reports whether the user has given the size.
func (s *Settings) Fixed() bool { return len(s.sizes) == 1 }

// SymbolsFor returns the user's alphabet if it holds for boards of a size. Size 0 stands for any.
func (s *Settings) SymbolsFor(size int) string {
	if size == 0 || size == len(s.symbols) || s.Fixed() {
		return s.symbols
	}
	return ""
}

// givenShape returns the user's shape for boards of a size, if any.
func (s *Settings) givenShape(size int) (sudoku.Shape, bool) {
	for _, shape := range s.shapes {
		if shape.Size() == size {
			return shape, true
		}
	}
	return s.shape, s.shape != sudoku.Shape{}
}

// Usual returns the size that a board has when nothing says otherwise.
func (s *Settings) Usual() int { return cmp.Or(s.Last, s.sizes[0]) }

// SizeOf returns the size of a board with so many cells, or 0.
func (s *Settings) SizeOf(cells int) int {
	for _, size := range s.sizes {
		if size*size == cells {
			return size
		}
	}
	return 0
}

// IsSize reports whether a board may have n rows.
func (s *Settings) IsSize(n int) bool { return s.SizeOf(n*n) != 0 }

// Shape returns the shape of the boxes at a size.
func (s *Settings) Shape(size int) sudoku.Shape {
	if shape, isGiven := s.givenShape(size); isGiven {
		return shape
	}
	shape, _ := sudoku.DefaultShape(size)
	return shape
}

// Intended returns the size that a run of signs was likely meant to have.
func (s *Settings) Intended(signs []byte) int {
	if s.Last != 0 && Distance(len(signs), s.Last*s.Last) <= s.Last {
		return s.Last
	}
	for _, size := range s.sizes {
		off := Distance(len(signs), size*size)
		if size >= ClassicSize && off <= size || size < ClassicSize && (off == 0 || off <= MaxTypos && s.Last == 0) && s.AllFit(signs, size) {
			return size
		}
	}
	return s.Usual()
}

// Fits reports whether some alphabet of a board of this size has the sign.
func (s *Settings) Fits(sign byte, size int) bool {
	return int(leastSize[sign]) <= size || s.custom[sign] && s.SymbolsFor(size) != ""
}

// leastSize is the smallest board that has each sign. Branches on random cells are slow.
var leastSize = func() (least [256]byte) {
	for i := range least {
		switch sign := byte(i); {
		case Blanks[sign]:
		case text.Digits[sign]:
			least[i] = sign - '0'
		case text.Letters[sign]:
			least[i] = byte(LetterIndex(sign) + 1)
		case sign >= number:
			least[i] = sign - number
		default:
			least[i] = math.MaxUint8
		}
	}
	return least
}()

// AllFit reports whether every sign fits a board of this size.
func (s *Settings) AllFit(signs []byte, size int) bool {
	for _, sign := range signs {
		if !s.Fits(sign, size) {
			return false
		}
	}
	return true
}

// CountFitting counts the signs that are an attempt at a cell of a board of this
// size. Digits that are too large count. So does one foreign sign, such as "o" or
// "~", if it stands in every place that has no digit, as the blanks would.
func (s *Settings) CountFitting(signs []byte, size int) int {
	n, foreign, oneForeign := 0, byte(0), true
	for _, sign := range signs {
		if Plain[sign] || s.Fits(sign, size) {
			n++
		} else {
			oneForeign = oneForeign && (foreign == 0 || foreign == sign)
			foreign = sign
		}
	}
	if digits := text.Digits.Count(signs); oneForeign && len(signs)-n > 1 && (foreign|0x20 == 'o' && digits == n || digits > ClassicSize && foreign != ' ' && foreign < number) {
		return len(signs)
	}
	return n
}

// MostlyFit reports whether the signs are an attempt at cells.
func (s *Settings) MostlyFit(signs []byte, size int) bool {
	return Mostly(s.CountFitting(signs, size), len(signs))
}
