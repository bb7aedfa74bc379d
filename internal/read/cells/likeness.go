package cells

import (
	"bytes"
	"math/bits"
	"slices"

	"example.com/sudoku/internal/read/text"
)

// This file has the arithmetic that tells a Sudoku from other numbers in a square.

// fewRepeats is how many repeats a board with a typo or two has. A square table
// of other numbers has far more.
const fewRepeats = 6

// IsSure reports whether signs are a Sudoku, perhaps with a few mistakes, wherever
// they stand. Others count only where a name or a pattern calls for a board.
func (s *Settings) IsSure(b *RawBoard) bool {
	switch size := Side(len(b.Signs)); {
	case b.Certain:
		return true
	case b.Ragged:
		return false
	case b.Size == 0:
		hasOneAlphabet := size > ClassicSize || min(text.Digits.Count(b.Signs), lettersIn(b.Signs)) <= MaxTypos
		if len(b.Signs) < MostOfBoard || !hasOneAlphabet || !s.MostlyFit(b.Signs, max(size, ClassicSize)) {
			return false
		}
		return Resembles(b.Signs, ClassicSize) || size > ClassicSize && Resembles(b.Signs, size)
	}
	givens, distinct := countGivens(b.Signs)
	enough := givens >= min(b.Size+b.Size/2, b.Size*b.Size/4) && distinct > 2
	if b.Size < ClassicSize {
		return enough && s.AllFit(b.Signs, b.Size) && !mixesBlanks(b.Signs) && lineRepeats(b) < b.Size
	}
	isDotted := givens > 0 && bytes.Count(b.Signs, []byte(".")) > len(b.Signs)/2
	if s.CountFitting(b.Signs, b.Size) < len(b.Signs)-b.Size/2 || !enough && !isDotted {
		return false
	}
	return lineRepeats(b) <= fewRepeats || givens == len(b.Signs) && Resembles(b.Signs, b.Size)
}

// StandsAlone reports whether signs are a board, whole or damaged, even among prose.
func (s *Settings) StandsAlone(b *RawBoard) bool {
	if s.IsSure(b) || b.Size >= ClassicSize && s.MostlyFit(b.Signs, b.Size) {
		return true
	}
	size := s.NearSize(b)
	return size != 0 && s.misfits(b.Signs, size) <= 1 && (size == ClassicSize || Resembles(b.Signs, size))
}

func lettersIn(signs []byte) int { return text.Letters.Count(signs) - bytes.Count(signs, []byte("x")) }

// NearSize returns the size of which a board is within a row, or 0.
func (s *Settings) NearSize(b *RawBoard) int {
	for _, size := range s.sizes {
		if b.Size == size || b.Size == 0 && !b.Ragged && Distance(len(b.Signs), size*size) <= size {
			return size
		}
	}
	return 0
}

func (s *Settings) misfits(signs []byte, size int) int {
	return Count(signs, func(sign byte) bool { return !s.Fits(sign, size) })
}

// mixesBlanks reports whether more than a few blanks differ from the usual one.
func mixesBlanks(signs []byte) bool {
	most := 0
	for _, blank := range []byte(BlankChars) {
		most = max(most, bytes.Count(signs, []byte{blank}))
	}
	return Blanks.Count(signs)-most > MaxTypos
}

func countGivens(signs []byte) (givens, distinct int) {
	var seen [256]byte // a branch on each cell would be slow
	for _, sign := range signs {
		seen[sign] = 1
	}
	for _, blank := range []byte(BlankChars) {
		seen[blank] = 0
	}
	return len(signs) - Blanks.Count(signs), bytes.Count(seen[:], []byte{1})
}

// bitOf gives the signs of one alphabet different bits, and a blank none.
var bitOf = func() (bit [256]uint64) {
	for sign := range bit {
		switch {
		case Blanks[sign]:
		case text.Digits[sign]:
			bit[sign] = 1 << (sign - '0')
		case text.Letters[sign]:
			bit[sign] = 1 << (LetterIndex(byte(sign)) + 10)
		default:
			bit[sign] = 1 << (sign % 64)
		}
	}
	return bit
}()

// lineRepeats counts the repeats in rows and columns. Boxes vary with the rules.
func lineRepeats(b *RawBoard) (repeats int) {
	var columns [MaxSize]uint64
	for signs := range slices.Chunk(b.Signs, b.Size) {
		var row uint64
		for i, sign := range signs {
			repeats += bits.OnesCount64(row&bitOf[sign]) + bits.OnesCount64(columns[i]&bitOf[sign])
			row, columns[i] = row|bitOf[sign], columns[i]|bitOf[sign]
		}
	}
	return repeats
}

// Resembles reports whether signs could be consecutive rows of a Sudoku, wherever
// the first row starts and although cells were lost: a digit seldom comes again
// within a row's length, and seldom stands above itself.
func Resembles(signs []byte, size int) bool {
	var seen, last uint64
	stretches, above, counting := 1, 0, 0
	for i, sign := range signs {
		bit := bitOf[sign]
		if bit == 0 {
			continue
		}
		if seen&bit != 0 {
			stretches, seen = stretches+1, 0
		}
		if i >= size && bit == bitOf[signs[i-size]] {
			above++
		}
		if bit == last<<1 || bit == last>>1 {
			counting++
		}
		seen, last = seen|bit, bit
	}
	givens, distinct := countGivens(signs)
	switch {
	case 5*givens < len(signs), 2*distinct <= size+1, distinct > size+1:
		return false
	case mixesBlanks(signs), 3*counting > 2*givens: // decimals, versions and rulers
		return false
	}
	return stretches <= len(signs)/size+1+MaxTypos && above <= MaxTypos+1
}

// IsMask reports whether signs only mark cells, as 0 and 1 do.
func IsMask(b *RawBoard) bool {
	if bytes.IndexByte(b.Signs, '.') >= 0 {
		return false
	}
	ones := bytes.Count(b.Signs, []byte("1"))
	return ones > 2 && ones+b.Blanks() == len(b.Signs)
}

// IsRegionMap reports whether signs are a jigsaw's map: each label fills a
// region's worth of cells, and some touch both across and down.
func IsRegionMap(b *RawBoard) bool {
	signs, across, down := b.Signs[:b.Size*b.Size], 0, 0
	isUneven := func(sign byte) bool { return bytes.Count(signs, []byte{sign}) != b.Size }
	if slices.ContainsFunc(signs, isUneven) {
		return false
	}
	for i, sign := range signs {
		if i%b.Size > 0 && b.Signs[i-1] == sign {
			across++
		}
		if i >= b.Size && b.Signs[i-b.Size] == sign {
			down++
		}
	}
	return min(across, down) > 0 && 2*(across+down) > len(b.Signs)
}

// Kept counts the givens of a board, and those that another has too.
func Kept(puzzle, other *RawBoard) (kept, givens int) {
	for i, sign := range puzzle.Signs {
		if !Blanks[sign] {
			if givens++; len(other.Signs) == len(puzzle.Signs) && other.Signs[i] == sign {
				kept++
			}
		}
	}
	return kept, givens
}

// Extends reports whether a whole board has all the givens of another.
func Extends(b, puzzle *RawBoard) bool {
	kept, givens := Kept(puzzle, b)
	return b.Size != 0 && b.Size == puzzle.Size && kept == givens
}

// Same reports whether two whole boards have the same cells.
func Same(a, b *RawBoard) bool { return Extends(a, b) && a.Blanks() == b.Blanks() }

// AreSmallBoards reports whether runs of about 16 cells are 4x4 boards, and not the
// rows of a 16x16 one: they have few symbols, or are not as many as its rows.
func (s *Settings) AreSmallBoards(runs [][]byte) bool {
	small, large, filled := 0, 0, 0
	for _, signs := range runs {
		if !Near(len(signs), SmallCells) {
			continue
		}
		givens, distinct := countGivens(signs)
		if s.misfits(signs, SmallSize) > 1 || distinct > SmallSize+1 {
			large++
		} else if small++; givens >= SmallSize {
			filled++
		}
	}
	switch {
	case !s.IsSize(SmallSize) || 2*(small+large) <= len(runs):
		return false
	case !s.IsSize(SmallCells):
		return true
	case Near(len(runs), SmallCells):
		return filled > large
	}
	return small >= large
}
