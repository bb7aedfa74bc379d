package testkit

import "math/rand/v2"

// Every method in this file keeps a board's verdict and its numbers of conflicts and solutions.

// rearrange returns a board of the given shape whose cells are fetched from b.
func (b Board) rearrange(shape Shape, source func(row, col int) (fromRow, fromCol int)) Board {
	moved, size := Empty(shape), b.Size()
	for i := range moved.Digits {
		row, col := source(i/size, i%size)
		moved.Digits[i] = b.Digits[row*size+col]
	}
	return moved
}

// Transpose swaps rows with columns, which turns 2x3 boxes into 3x2.
func (b Board) Transpose() Board {
	return b.rearrange(Shape{b.BoxCols, b.BoxRows}, func(row, col int) (int, int) { return col, row })
}

// Rotate turns the board a quarter clockwise, which turns 2x3 boxes into 3x2.
func (b Board) Rotate() Board {
	return b.rearrange(Shape{b.BoxCols, b.BoxRows}, func(row, col int) (int, int) { return b.Size() - 1 - col, row })
}

// Relabel renames the digits at random.
func (b Board) Relabel(rng *rand.Rand) Board {
	names := rng.Perm(b.Size())
	b = b.Clone()
	for i, digit := range b.Digits {
		if digit != 0 {
			b.Digits[i] = byte(names[digit-1] + 1)
		}
	}
	return b
}

// ShuffleRows reorders the bands, and the rows within each band.
func (b Board) ShuffleRows(rng *rand.Rand) Board {
	var order []int
	for _, band := range rng.Perm(b.BoxCols) {
		for _, row := range rng.Perm(b.BoxRows) {
			order = append(order, band*b.BoxRows+row)
		}
	}
	return b.rearrange(b.Shape, func(row, col int) (int, int) { return order[row], col })
}

// ShuffleColumns reorders the stacks, and the columns within each stack.
func (b Board) ShuffleColumns(rng *rand.Rand) Board {
	return b.Transpose().ShuffleRows(rng).Transpose()
}

// Shuffle applies a random mix of all the symmetries that keep the board's shape.
func (b Board) Shuffle(rng *rand.Rand) Board {
	if b.BoxRows == b.BoxCols && rng.IntN(2) == 0 {
		b = b.Transpose()
	}
	return b.Relabel(rng).ShuffleRows(rng).ShuffleColumns(rng)
}
