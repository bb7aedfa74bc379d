package kernel

import (
	"slices"
	"testing"

	"example.com/sudoku/internal/engine/units"
)

// checkCompare holds Compare to Completes, for boards that stand side by side.
func checkCompare(t *testing.T, puzzleText, answerText []byte) {
	t.Helper()
	var puzzles, answers []uint32
	for start := 0; start < len(puzzleText); start += 81 {
		puzzles, answers = append(puzzles, uint32(start)), append(answers, uint32(len(answerText)-len(puzzleText)+start))
	}
	verdicts := slices.Repeat([]Verdict{NotCells}, len(puzzles))
	NewChecker(units.Layout{BoxRows: 3, BoxCols: 3}).Compare(puzzleText, answerText, puzzles, answers, verdicts)
	for i, got := range verdicts {
		if puzzle, answer := boardAt(puzzleText, puzzles[i]), boardAt(answerText, answers[i]); got > Fail || (got == Pass) != Completes(puzzle, answer) {
			t.Fatalf("pair %d, %s and %s, has the verdict %d", i, puzzle, answer, got)
		}
	}
}

func completesPlainly(puzzle, answer *[81]byte) bool {
	isBlank := func(cell byte) bool { return cell == '.' || cell == '0' }
	for i, given := range puzzle {
		if isBlank(answer[i]) || !isBlank(given) && given != answer[i] {
			return false
		}
	}
	return true
}

func TestCompletesWithEveryPairOfSignsInEveryCell(t *testing.T) {
	const signs = ".0123456789"
	solved := solvedText(1)
	puzzles, answers := []byte{}, []byte("a head")
	for _, others := range [][81]byte{solved, filledWith('.'), filledWith('0')} {
		for cell := range solved {
			for _, given := range []byte(signs) {
				for _, answered := range []byte(signs) {
					puzzle, answer := others, solved
					puzzle[cell], answer[cell] = given, answered
					puzzles, answers = append(puzzles, puzzle[:]...), append(answers, answer[:]...)
					if got := Completes(&puzzle, &answer); got != completesPlainly(&puzzle, &answer) {
						t.Fatalf("Completes(%s, %s) = %v", puzzle, answer, got)
					}
				}
			}
		}
	}
	checkCompare(t, puzzles, answers)
}

func TestCompareHoldsEachBoardToItsOwnText(t *testing.T) {
	short, long, starts := make([]byte, 81), make([]byte, 82), make([]uint32, widestGroup)
	starts[5] = 1
	for _, texts := range [][2][]byte{{short, long}, {long, short}} {
		func() {
			defer func() {
				if recover() == nil {
					t.Error("a board past the end of its text was read")
				}
			}()
			NewChecker(units.Layout{BoxRows: 3, BoxCols: 3}).Compare(texts[0], texts[1], starts, starts, make([]Verdict, len(starts)))
		}()
	}
}
