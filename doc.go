// Package sudoku says whether a Sudoku board breaks the rules, and exactly where.
//
//	board, err := sudoku.Parse(text)
//	if err != nil {
//		return err // not a board at all
//	}
//	for _, conflict := range board.Conflicts() {
//		fmt.Println(conflict) // 8 appears twice in box 1: r1c1, r3c3
//	}
//
// # Words
//
// A unit is a row, a column or a box; [Rules] can add diagonals, windows and the
// regions of a jigsaw. A board is valid when no digit stands twice in a unit.
// Only filled cells count, so a valid board need not be solvable. A [Conflict]
// is one unit, one digit, and every cell of that unit that holds the digit.
//
// Go code counts rows, columns and units from 0. Text and JSON count from 1:
// Cell{0, 3} is "r1c4".
//
// # Boards
//
// [Board] is the 9x9 board, and [ValidEach] checks many at once. [Grid] is a
// board of any size from 4x4 to 25x25. Both are comparable values whose zero
// value is the empty 9x9 board, and both are safe for concurrent use.
//
// The parsers here are strict. To read the files that people have, with their
// titles, borders and tables, use [example.com/sudoku/scan].
//
// # Solving and answers
//
// [Board.Solve], [Board.Solutions] and [Board.Contradiction] say whether a
// board can be finished, in how many ways, and if not why. They take a context,
// since a search on a large board can be long. [CountEach] and [SolveEach] search
// many boards at once. [Board.CheckAnswer] judges an answer by the rules.
// [Board.WrongEntries] and [Board.Culprits] find a player's slips, and
// [Board.SpareClues] says whether a puzzle is minimal. [WithBudget] bounds any
// search by work instead of time.
//
// # Storage
//
// Boards, grids and rules have forms in text and JSON that will not change.
// Boards and grids can also be values and destinations in [database/sql].
//
// # Errors
//
// Input that is not a board, such as a short row or a stray letter, gives an
// [*InputError] with its position; it is never passed off as an invalid board.
// No input causes a panic, except in [MustParse]: a nil context counts as
// [context.Background], and decoding into a nil pointer is an error.
package sudoku
