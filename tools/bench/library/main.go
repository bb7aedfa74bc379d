// Library times one of the library's searches over a file of puzzles, one a line.
// It prints the nanoseconds, a space, and then a line for each puzzle: its only
// solution, or for CountEach its count.
//
//	library Solutions|CountEach|SolveEach FILE
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"
	"time"

	"example.com/sudoku"
)

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: library FUNCTION FILE")
	}
	text, err := os.ReadFile(os.Args[2])
	if err != nil {
		log.Fatal(err)
	}
	var boards []sudoku.Board
	for line := range strings.Lines(string(text)) {
		boards = append(boards, sudoku.MustParse(line))
	}
	switch function := os.Args[1]; function {
	case "Solutions":
		err = report(boards, solveOneByOne)
	case "CountEach":
		err = report(boards, sudoku.CountEach)
	case "SolveEach":
		err = report(boards, sudoku.SolveEach)
	default:
		err = fmt.Errorf("no function %q", function)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func report[T any](boards []sudoku.Board, search func(context.Context, []sudoku.Board, []T) error) error {
	answers := make([]T, len(boards))
	start := time.Now()
	if err := search(context.Background(), boards, answers); err != nil {
		return err
	}
	text := fmt.Appendf(nil, "%d ", time.Since(start).Nanoseconds())
	for _, answer := range answers {
		text = fmt.Appendln(text, answer)
	}
	_, err := os.Stdout.Write(text)
	return err
}

func solveOneByOne(ctx context.Context, boards, solutions []sudoku.Board) error {
	for i, board := range boards {
		found, err := board.Solutions(ctx, 2)
		if err != nil {
			return err
		} else if len(found) != 1 {
			return fmt.Errorf("%v has %d solutions", board, len(found))
		}
		solutions[i] = found[0]
	}
	return nil
}
