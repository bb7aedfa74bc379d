package sudoku_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"regexp"
	"testing"

	"example.com/sudoku"
)

func isValidSudoku(board [][]byte) bool {
	parsed, err := sudoku.FromRows(board)
	return err == nil && parsed.Valid()
}

// The classic exercise, LeetCode 36.
func Example_isValidSudoku() {
	board := bytes.Fields([]byte("53..7.... 6..195... .98....6. 8...6...3 4..8.3..1 7...2...6 .6....28. ...419..5 ....8..79"))
	fmt.Println(isValidSudoku(board))
	board[0][0] = '8'
	fmt.Println(isValidSudoku(board))
	// Output:
	// true
	// false
}

func TestManualShowsTheExerciseAsItIsTested(t *testing.T) {
	function := regexp.MustCompile(`(?ms)^func isValidSudoku.*?^}`)
	shown, tested := function.Find(must(os.ReadFile("docs/testing.md"))), function.Find(must(os.ReadFile("example_rules_test.go")))
	if shown == nil || !bytes.Equal(shown, tested) {
		t.Errorf("docs/testing.md shows\n%s\nwant\n%s", shown, tested)
	}
}

func ExampleRules() {
	rules, err := sudoku.ParseRules("Sudoku-X, hyper")
	if err != nil {
		log.Fatal(err)
	}
	grid := sudoku.MustParse("53..7....6..195....98....6.8...6...34..853..17...2...6.6....28....419..5....8..79").Grid()
	fmt.Println(rules, grid.Valid())
	fmt.Println(rules.Conflicts(grid))

	_, err = sudoku.ParseRules("killer")
	fmt.Println(errors.Is(err, sudoku.ErrUnsupportedRules))
	// Output:
	// diagonal,windoku true
	// [5 appears twice in diagonal 1: r1c1, r5c5] <nil>
	// true
}

func ExampleRules_WithRegions() {
	rules, err := sudoku.Rules{}.WithRegions(`
		aaab
		cabb
		ccdb
		cddd`)
	fmt.Println(rules, err)

	_, err = rules.WithRegions("aaaa cabb ccdb cddd")
	fmt.Println(err)
	// Output:
	// jigsaw:1112312233423444 <nil>
	// region 'a' has 5 cells, want 4; region 'b' has 3 cells, want 4
}

func ExampleBoard_WrongEntries() {
	puzzle := sudoku.MustParse("53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79")
	state := sudoku.MustParse("531.7.1..6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79")
	fmt.Println(puzzle.WrongEntries(context.Background(), state))
	// Output: [r1c3 r1c7] <nil>
}

func ExampleWithBudget() {
	puzzle := sudoku.MustParse("8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..")
	for _, steps := range []int64{10, 1_000_000} {
		spare, err := puzzle.SpareClues(sudoku.WithBudget(context.Background(), steps))
		fmt.Println("minimal:", err == nil && len(spare) == 0, err)
	}
	// Output:
	// minimal: false search ran out of budget
	// minimal: true <nil>
}
