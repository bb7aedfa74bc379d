package testkit

import (
	"math/rand/v2"
	"slices"
)

// Rand returns a generator that gives the same sequence for the same seed.
func Rand(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

// Solved returns a random full, valid board. It does not search, so it is quick
// at every size, but not every solved board is equally likely.
func Solved(rng *rand.Rand, shape Shape) Board {
	b, size := Empty(shape), shape.Size()
	for i := range b.Digits {
		row, col := i/size, i%size
		shift := row%shape.BoxRows*shape.BoxCols + row/shape.BoxRows
		b.Digits[i] = byte((shift+col)%size + 1)
	}
	// Symmetries alone would give one pattern in disguise.
	for range size {
		b.tradeWithinBand(rng)
		b = b.Transpose()
		b.tradeWithinBand(rng)
		b = b.Transpose()
	}
	return b.Shuffle(rng)
}

// tradeWithinBand swaps digits between two rows of a band, column by column,
// until both rows are whole again. Columns and boxes keep the digits they had.
func (b Board) tradeWithinBand(rng *rand.Rand) {
	size, top := b.Size(), rng.IntN(b.BoxCols)*b.BoxRows
	first := b.Digits[(top+rng.IntN(b.BoxRows))*size:][:size]
	second := b.Digits[(top+rng.IntN(b.BoxRows))*size:][:size]
	before, start := slices.Clone(first), rng.IntN(size)
	for col := start; ; {
		first[col], second[col] = second[col], first[col]
		if col = slices.Index(before, first[col]); col == start {
			return
		}
	}
}

// Puzzle returns a valid, solvable board with the given number of filled cells.
// It may have many solutions.
func Puzzle(rng *rand.Rand, shape Shape, givens int) Board {
	return Solved(rng, shape).Keep(rng, givens)
}

// Keep returns the board with all but count randomly chosen cells cleared.
func (b Board) Keep(rng *rand.Rand, count int) Board {
	kept := Empty(b.Shape)
	for _, cell := range rng.Perm(len(b.Digits))[:count] {
		kept.Digits[cell] = b.Digits[cell]
	}
	return kept
}

// WithConflict returns the board with one digit in two cells of a random unit.
func (b Board) WithConflict(rng *rand.Rand) Board {
	units := b.Units()
	cells, order := units[rng.IntN(len(units))].Cells, rng.Perm(b.Size())
	original, repeat := cells[order[0]], cells[order[1]]
	b = b.Clone()
	if b.Digits[original] == 0 {
		b.Digits[original] = byte(1 + rng.IntN(b.Size()))
	}
	b.Digits[repeat] = b.Digits[original]
	return b
}

// Random returns a board of any density. About half are valid; the others have
// one planted repeat, or many cells overwritten at random.
func Random(rng *rand.Rand, shape Shape) Board {
	cells := shape.Size() * shape.Size()
	b := Puzzle(rng, shape, min(cells, rng.IntN(cells+cells/8)))
	switch rng.IntN(6) {
	case 0, 1:
		return b.WithConflict(rng)
	case 2:
		for range 1 + rng.IntN(cells) {
			b.Digits[rng.IntN(cells)] = byte(rng.IntN(shape.Size() + 1))
		}
	}
	return b
}
