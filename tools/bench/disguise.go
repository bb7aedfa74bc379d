package main

import (
	"iter"
	"math/rand/v2"

	"example.com/sudoku/internal/testkit"
)

// disguised returns the board under a random symmetry. It is written apart from
// the library's symmetries, which it puts to the test.
func disguised(rng *rand.Rand, board *line) (moved line) {
	names := relabelling{'.': '.'}
	digits := names['1' : '9'+1]
	copy(digits, "123456789")
	rng.Shuffle(len(digits), func(i, j int) { digits[i], digits[j] = digits[j], digits[i] })
	down, across := 9, 1
	if rng.IntN(2) == 0 {
		down, across = across, down
	}
	rows, columns := lineOrder(rng), lineOrder(rng)
	for r, row := range rows {
		for c, column := range columns {
			moved[r*9+c] = names[board[row*down+column*across]]
		}
	}
	return moved
}

// lineOrder returns an order of nine rows that keeps the bands whole.
func lineOrder(rng *rand.Rand) (order [9]int) {
	orders := [...][3]int{{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}}
	for i, band := range orders[rng.IntN(len(orders))] {
		for j, row := range orders[rng.IntN(len(orders))] {
			order[3*i+j] = 3*band + row
		}
	}
	return order
}

// nthPuzzle returns a seed with three more clues from its solution, so it has
// one solution too. Each n gets another seed or other clues, and so a puzzle that
// is no disguise of the rest, up to 4,096 times as many as there are seeds.
func (l *lab) nthPuzzle(n int) line {
	const choices = 16 // for each clue; a seed has more than three times as many blanks
	p, variation := l.seeds[n%len(l.seeds)], n/len(l.seeds)
	blank := 0
	for cell, given := range p.givens {
		if given != '.' {
			continue
		}
		if clue := blank % 3; blank/3 == variation>>(4*clue)%choices {
			p.givens[cell] = p.solution[cell]
		}
		blank++
	}
	return p.givens
}

// disguisedRecords yields board(0), board(1) and so on, each in a random disguise.
func disguisedRecords(seed uint64, count int, board func(i int) (plain line, verdict string)) iter.Seq[*record] {
	return func(yield func(*record) bool) {
		rng := testkit.Rand(seed)
		var r record
		for i := range count {
			plain, verdict := board(i)
			r.givens, r.verdict = disguised(rng, &plain), verdict
			if !yield(&r) {
				return
			}
		}
	}
}
