package sudoku_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"example.com/sudoku"
)

func ExampleBoard_Solve() {
	puzzle := sudoku.MustParse("53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79")
	solution, err := puzzle.Solve(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(solution)
	// Output: 534678912672195348198342567859761423426853791713924856961537284287419635345286179
}

func ExampleBoard_Solutions() {
	puzzle := sudoku.MustParse("53467891267219534819834256785976.42.42685.79.713924856961537284287419635345286179")
	solutions, err := puzzle.Solutions(context.Background(), 2)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("unique:", len(solutions) == 1)
	// Output: unique: false
}

func ExampleCountEach() {
	boards := []sudoku.Board{
		sudoku.MustParse("53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"),
		sudoku.MustParse("531.7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"),
		{}, // the empty board
	}
	counts := make([]int, len(boards))
	if err := sudoku.CountEach(context.Background(), boards, counts); err != nil {
		log.Fatal(err)
	}
	fmt.Println(counts)
	// Output: [1 0 2]
}

func ExampleCountEach_budget() {
	boards := []sudoku.Board{
		sudoku.MustParse("53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"),
		sudoku.MustParse("8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."),
	}
	counts := make([]int, len(boards))
	err := sudoku.CountEach(sudoku.WithBudget(context.Background(), 20), boards, counts)
	fmt.Println(counts, err)
	// Output: [1 -1] search ran out of budget
}

func ExampleSolveEach() {
	boards := []sudoku.Board{
		sudoku.MustParse("53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"),
		sudoku.MustParse("531.7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"),
	}
	solutions := make([]sudoku.Board, len(boards))
	err := sudoku.SolveEach(context.Background(), boards, solutions)
	fmt.Println(solutions[0])
	fmt.Println(solutions[1].Solved(), err)
	// Output:
	// 534678912672195348198342567859761423426853791713924856961537284287419635345286179
	// false board has no solution
}

func ExampleBoard_Contradiction() {
	board := sudoku.MustParse("531.7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79")
	contradiction, err := board.Contradiction(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("valid:", board.Valid())
	fmt.Println(contradiction.Reason, contradiction.Cells)
	// Output:
	// valid: true
	// 1 has no place in column 8 [r1c3 r2c4 r3c8 r5c9 r7c8 r8c5 r9c8]
}

func ExampleBoard_CheckAnswer() {
	puzzle := sudoku.MustParse("53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79")
	answer := sudoku.MustParse(".34678912672195348198342567859761423426853791713924856961537284287419635345286.79")
	check := puzzle.CheckAnswer(answer)
	fmt.Println("correct:", check.Correct())
	fmt.Println("changed:", check.Changed, "blanks:", check.Blanks)
	// Output:
	// correct: false
	// changed: [r1c1] blanks: [r9c7]
}

func ExampleBoard_Mistakes() {
	puzzle := sudoku.MustParse("53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79")
	state := sudoku.MustParse("53167....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79")
	mistakes, err := puzzle.Mistakes(context.Background(), state)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("legal but wrong:", mistakes)
	// Output: legal but wrong: [r1c3]
}

func ExampleGrid_Solutions() {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	empty, err := sudoku.NewGrid(sudoku.Shape{BoxRows: 2, BoxCols: 2}, make([]byte, 16))
	if err != nil {
		log.Fatal(err)
	}
	grids, err := empty.Solutions(ctx, 1000)
	fmt.Println(len(grids), err)
	// Output: 288 <nil>
}
