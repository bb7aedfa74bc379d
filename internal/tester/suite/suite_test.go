package suite

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"testing"

	"example.com/sudoku"
	"example.com/sudoku/reference"
)

func TestLabelsAgreeWithTheRootPackage(t *testing.T) {
	for _, c := range Cases() {
		if c.Valid != c.Board.Valid() || c.Valid != reference.HashSet(c.Board.Rows()) {
			t.Errorf("%s is labelled %t", c.Board, c.Valid)
		}
	}
}

// Users keep these boards in their own tests, so they change only on purpose.
func TestSuiteIsTheSameEverywhere(t *testing.T) {
	const want = "64d9e1d7de4f1fe0"
	if got := fmt.Sprintf("%.8x", sha256.Sum256(fmt.Append(nil, Cases()))); got != want {
		t.Errorf("the suite's hash is %s, want %s", got, want)
	}
}

func TestGroupsHoldWhatTheyPromise(t *testing.T) {
	groups, alone := map[string]int{}, map[[3]int]bool{}
	foolsSums := 0
	for _, c := range Cases() {
		groups[c.Group]++
		if conflicts := c.Board.Conflicts(); len(conflicts) == 1 && c.clues() == 2 {
			alone[[3]int{int(conflicts[0].Unit), conflicts[0].Index, conflicts[0].Digit}] = true
		}
		if c.Group == "unsolvable" && (!c.Valid || !isUnsolvable(c)) {
			t.Errorf("%s is invalid or has a solution", c.Board)
		}
		if !c.Valid && c.clues() == 81 && sumsTo45(c.Board) {
			foolsSums++
		}
	}
	if groups["pair"] != 81*80/2 || len(alone) != 27*9 || groups["unsolvable"] == 0 || foolsSums < 2 {
		t.Errorf("groups %v; %d repeats of one digit in one unit; %d grids that fool sums", groups, len(alone), foolsSums)
	}
	if !slices.IsSortedFunc(Cases(), func(a, b Case) int { return a.clues() - b.clues() }) {
		t.Error("the simplest boards do not come first")
	}
}

func sumsTo45(board sudoku.Board) bool {
	text := board.String()
	for n := range 27 {
		sum := 0
		for _, place := range unit(n) {
			sum += int(text[place] - '0')
		}
		if sum != 45 {
			return false
		}
	}
	return true
}
