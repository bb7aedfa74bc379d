// Package suite holds the boards on which a validator is tested, and describes
// the pattern of its wrong answers.
package suite

import (
	"bytes"
	"cmp"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"

	"example.com/sudoku"
	"example.com/sudoku/reference"
)

// A Case is a board and the right answer for it.
type Case struct {
	Board sudoku.Board
	Valid bool
	Group string // what the board was built to show
}

func (c Case) clues() int { return 81 - strings.Count(c.Board.String(), ".") }

// Cases returns the suite, fewest digits first, so that a validator's first
// failure is also its simplest. The caller must not change it.
var Cases = sync.OnceValue(func() []Case {
	b := builder{seen: map[string]bool{}}
	b.addSparse()
	b.addUnits()
	b.addGrids()
	b.addUnsolvable()
	slices.SortStableFunc(b.boards, func(x, y draft) int { return cmp.Compare(y.blanks, x.blanks) })
	cases := make([]Case, len(b.boards))
	for i, d := range b.boards {
		board := sudoku.MustParse(d.cells)
		cases[i] = Case{board, reference.Bitmask(board.Rows()), d.group}
	}
	return cases
})

const (
	digits = "123456789"
	// The exercise's example, and its solution.
	example  = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
	solution = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
)

var empty = strings.Repeat(".", 81)

type draft struct {
	group, cells string
	blanks       int
}

type builder struct {
	boards []draft
	seen   map[string]bool
}

// add adds a copy of base in which the nth of the places holds the nth sign.
func (b *builder) add(group, base, signs string, places ...int) {
	cells := []byte(base)
	for i, place := range places {
		cells[place] = signs[i]
	}
	if text := string(cells); !b.seen[text] {
		b.seen[text] = true
		b.boards = append(b.boards, draft{group, text, bytes.Count(cells, []byte("."))})
	}
}

// addSparse shows each cell that is not read, and each missed or imagined unit.
func (b *builder) addSparse() {
	b.add("empty", empty, "")
	for place := range 81 {
		for d := range digits {
			b.add("single", empty, digits[d:], place)
		}
		for other := place + 1; other < 81; other++ {
			b.add("pair", empty, "11", place, other)
		}
	}
}

// unit returns the places of a row (0 to 8), a column (9 to 17) or a box. The
// first, fifth and ninth of them share no other unit.
func unit(n int) []int {
	places := make([]int, 9)
	for i := range places {
		k := n % 9
		places[i] = [...]int{k*9 + i, i*9 + k, (k/3*3+i/3)*9 + k%3*3 + i%3}[n/9]
	}
	return places
}

func (b *builder) addUnits() {
	for n := range 27 {
		places := unit(n)
		for d := range digits {
			b.add("digit", empty, strings.Repeat(digits[d:d+1], 2), places[0], places[8])
		}
		// Each unit gets another order, so that no digit always comes first.
		order := digits[n%9:] + digits[:n%9]
		for d := 1; d < 9; d++ {
			b.add("digit", empty, order[:1]+order[d:], places[0], places[8])
		}
		b.add("triple", empty, strings.Repeat(order[:1], 3), places[0], places[4], places[8])
		b.add("between", empty, order, places...)
		for i := range places {
			for j := i + 1; j < 9; j++ {
				b.add("between", empty, order[:j]+order[i:i+1]+order[j+1:], places...)
			}
		}
	}
}

func (b *builder) addGrids() {
	b.add("puzzle", example, "")
	b.add("puzzle", example, "8", 0)
	random := rand.New(rand.NewPCG(1, 2))
	for place := range 81 {
		symmetry, _ := sudoku.RandomSymmetry(sudoku.Shape{BoxRows: 3, BoxCols: 3}, random) // the shape is a usual one
		board, _ := sudoku.MustParse(solution).Apply(symmetry)
		grid, next := board.String(), place/9*9+(place+1)%9
		b.add("full", grid, "")
		b.add("full", grid, grid[next:], place)
		blanks := random.Perm(81)[:1+place*3/4]
		b.add("puzzle", grid, empty, blanks...)
		b.add("puzzle", grid, grid[place:place+1]+empty, blanks...)
	}

	// In all of these, each row and column sums to 45.
	b.add("sums", strings.Repeat("5", 81), "")
	var latin string
	for row := range 9 {
		latin += digits[row:] + digits[:row]
	}
	b.add("sums", latin, "")
	for box := 18; box < 27; box++ {
		for _, corner := range []int{0, 1, 3, 4} {
			p := unit(box)[corner]
			signs := string([]byte{solution[p] + 1, solution[p+1] - 1, solution[p+9] - 1, solution[p+10] + 1})
			if strings.Trim(signs, digits) == "" {
				b.add("sums", solution, signs, p, p+1, p+9, p+10)
			}
		}
	}

	// A swap within a box breaks only columns, or only rows.
	for box := 18; box < 27; box++ {
		p := unit(box)[0]
		for _, q := range []int{p + 1, p + 9} {
			b.add("full", solution, string([]byte{solution[q], solution[p]}), p, q)
		}
	}
}

func (b *builder) addUnsolvable() {
	// No digit fits r1c1; and 1 has no place in box 1.
	b.add("unsolvable", empty, digits, 1, 2, 3, 4, 5, 6, 7, 8, 27)
	b.add("unsolvable", empty, "11112", 12, 24, 28, 56, 0)
	// The example has one solution, so any other entry leaves it with none.
	for place := range 81 {
		for d := range digits {
			entered := example[:place] + digits[d:d+1] + example[place+1:]
			if example[place] == '.' && digits[d] != solution[place] && sudoku.MustParse(entered).Valid() {
				b.add("unsolvable", entered, "")
			}
		}
	}
}
