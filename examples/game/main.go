// Game plays the moves that it is given, such as r1c1=5.
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	"example.com/sudoku"
)

func main() {
	puzzle := sudoku.MustParse("..4678912672195348198342567859761423426853791713924856961537284287419635.45286179")
	state := puzzle
	for _, move := range os.Args[1:] {
		var row, col, digit int
		if _, err := fmt.Sscanf(move, "r%dc%d=%d", &row, &col, &digit); err != nil {
			log.Fatal(err)
		}
		cell := sudoku.Cell{Row: row - 1, Col: col - 1}
		next, err := state.With(cell, digit) // 0 clears the cell
		if err != nil {
			log.Fatal(err)
		}
		check := puzzle.CheckAnswer(next)
		blockers, _ := state.Blockers(cell, digit)
		switch {
		case len(check.Changed) > 0:
			fmt.Println(move, "would change a given")
		case len(blockers) > 0:
			fmt.Println(move, "is blocked by", blockers)
		case check.Correct():
			fmt.Println(move, "wins")
			return
		default:
			state = next
			wrong, err := puzzle.WrongEntries(context.Background(), state)
			if err != nil {
				log.Fatal(err) // the puzzle has no solution, or several
			}
			fmt.Println(move, "is played; wrong so far:", wrong)
		}
	}
}
