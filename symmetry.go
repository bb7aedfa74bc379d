package sudoku

import (
	"math/rand/v2"

	"example.com/sudoku/internal/engine/symmetry"
)

// A Symmetry is a change that leaves a puzzle the same puzzle. It may transpose
// a board whose boxes are square; reorder its bands and the rows of each band, and
// its stacks and the columns of each stack; and relabel its digits.
//
// It is a small value for boards of one size: copy it and compare it with ==.
// The zero Symmetry leaves a 9x9 board as it is.
type Symmetry struct {
	// The zero value stands for the 9x9 identity, so that equal symmetries are ==.
	moves symmetry.Symmetry
}

// NewSymmetry returns the symmetry that transposes a board if transpose is set,
// and then makes new row i from row rows[i], new column j from column columns[j],
// and turns digit d into digits[d-1]. Rows and columns count from 0, digits from 1.
//
// The lists have one length from 4 to 25, and each names every row, column or
// digit once. Anything else is an [*InputError]. Whether bands and stacks stay
// whole depends on the board's shape, and is checked by [Grid.Apply].
func NewSymmetry(transpose bool, rows, columns, digits []int) (Symmetry, error) {
	return buildSymmetry(transpose, rows, columns, digits, 0)
}

// buildSymmetry counts rows and columns from first.
func buildSymmetry(transpose bool, rows, columns, digits []int, first int) (Symmetry, error) {
	size := len(rows)
	if size < minSize || size > maxSize {
		return Symmetry{}, refuse(ErrDimensions, "symmetry has rows for size %d, want %d to %d", size, minSize, maxSize)
	}
	moves := symmetry.Symmetry{Size: uint8(size), Transpose: transpose}
	for _, list := range [...]struct {
		part    string
		numbers []int
		first   int
		order   *symmetry.Order
	}{{"row", rows, first, &moves.Rows}, {"column", columns, first, &moves.Columns}, {"digit", digits, 1, &moves.Digits}} {
		if len(list.numbers) != size {
			return Symmetry{}, wrongCount("symmetry", len(list.numbers), list.part, size)
		}
		var seen [maxSize]bool
		for i, number := range list.numbers {
			if number < list.first || number >= list.first+size {
				return Symmetry{}, refuse(ErrValue, "symmetry has %s %d, want %d to %d", list.part, number, list.first, list.first+size-1)
			}
			if seen[number-list.first] {
				return Symmetry{}, refuse(ErrValue, "symmetry has %s %d twice", list.part, number)
			}
			seen[number-list.first], list.order[i] = true, uint8(number-list.first)
		}
	}
	return toSymmetry(moves), nil
}

// RandomSymmetry returns one of the symmetries of a shape, each as likely as any
// other. A nil rng stands for the global source of [math/rand/v2]. The error is
// an [*InputError] for a shape that is not legal.
func RandomSymmetry(shape Shape, rng *rand.Rand) (Symmetry, error) {
	if err := shape.checkLegal(); err != nil {
		return Symmetry{}, err
	}
	if rng == nil {
		rng = rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64()))
	}
	return toSymmetry(symmetry.Random(symmetry.Shape(shape), rng)), nil
}

func toSymmetry(moves symmetry.Symmetry) Symmetry {
	if moves == symmetry.Identity(classicSize) {
		return Symmetry{}
	}
	return Symmetry{moves}
}

func (s Symmetry) open() symmetry.Symmetry {
	if s.moves.Size == 0 {
		return symmetry.Identity(classicSize)
	}
	return s.moves
}

// Parts returns the symmetry in the form that [NewSymmetry] reads.
func (s Symmetry) Parts() (transpose bool, rows, columns, digits []int) {
	moves := s.open()
	list := func(order symmetry.Order, first int) []int {
		numbers := make([]int, moves.Size)
		for i := range numbers {
			numbers[i] = int(order[i]) + first
		}
		return numbers
	}
	return moves.Transpose, list(moves.Rows, 0), list(moves.Columns, 0), list(moves.Digits, 1)
}

// Inverse returns the symmetry that undoes s.
func (s Symmetry) Inverse() Symmetry {
	moves := s.open()
	return toSymmetry(moves.Inverse())
}

// Then returns the symmetry that does s and then next. The error is an
// [*InputError] if they are for different sizes.
func (s Symmetry) Then(next Symmetry) (Symmetry, error) {
	first, second := s.open(), next.open()
	if first.Size != second.Size {
		return Symmetry{}, wrongCount("next symmetry", int(second.Size), "row", int(first.Size))
	}
	return toSymmetry(first.Then(&second)), nil
}

// String says in a few words what the symmetry does, such as "rotated and
// relabelled". [Symmetry.MarshalJSON] says all of it.
func (s Symmetry) String() string {
	moves := s.open()
	return moves.Words()
}

// Apply returns the board as s changes it. The result has as many conflicts and
// solutions as b. If s is for another size, or splits a band or a stack, Apply
// returns the board unchanged and an [*InputError].
func (b Board) Apply(s Symmetry) (Board, error) {
	var changed Board
	if err := b.view().apply(changed.cells[:], s); err != nil {
		return b, err
	}
	return changed, nil
}

// Apply is like [Board.Apply], at any size. It also refuses to transpose boxes that are not square.
func (g Grid) Apply(s Symmetry) (Grid, error) {
	var room [maxSize * maxSize]uint8
	v := g.view()
	changed := view{v.shape, room[:len(v.digits)]}
	if err := v.apply(changed.digits, s); err != nil {
		return g, err
	}
	return changed.toGrid(), nil
}

func (v view) apply(dst []uint8, s Symmetry) error {
	moves, size := s.open(), v.shape.Size()
	switch {
	case int(moves.Size) != size:
		return wrongCount("symmetry", int(moves.Size), "row", size)
	case moves.Transpose && v.shape.BoxRows != v.shape.BoxCols:
		return refuse(ErrValue, "symmetry transposes, but boxes of %v are not square", v.shape)
	case !moves.Rows.KeepsGroups(size, v.shape.BoxRows):
		return refuse(ErrValue, "symmetry splits a band of %d rows", v.shape.BoxRows)
	case !moves.Columns.KeepsGroups(size, v.shape.BoxCols):
		return refuse(ErrValue, "symmetry splits a stack of %d columns", v.shape.BoxCols)
	}
	moves.Apply(dst, v.digits)
	return nil
}
