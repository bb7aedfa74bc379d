package sudoku_test

import (
	"reflect"
	"slices"
	"testing"

	"example.com/sudoku"
	"example.com/sudoku/internal/testkit"
	"example.com/sudoku/reference"
)

// anyBoard is what Board and Grid have in common.
type anyBoard interface {
	Valid() bool
	Solved() bool
	Conflicts() []sudoku.Conflict
	At(sudoku.Cell) (int, error)
	Blockers(sudoku.Cell, int) ([]sudoku.Cell, error)
	Candidates(sudoku.Cell) ([]int, error)
}

func eachForm(t *testing.T, b testkit.Board) []anyBoard {
	if b.Shape == testkit.Classic() {
		return []anyBoard{asGrid(t, b), asBoard(t, b)}
	}
	return []anyBoard{asGrid(t, b)}
}

func inOracleTerms(conflicts []sudoku.Conflict, size int) (converted []testkit.Conflict) {
	for _, c := range conflicts {
		var cells []int
		for _, cell := range c.Cells {
			cells = append(cells, cell.Row*size+cell.Col)
		}
		converted = append(converted, testkit.Conflict{Kind: c.Unit.String(), Index: c.Index, Digit: c.Digit, Cells: cells})
	}
	return converted
}

// checkEngines holds every single-board engine to the oracle, and returns the oracle's verdict.
func checkEngines(t *testing.T, b testkit.Board) (valid bool) {
	t.Helper()
	want := b.Conflicts()
	valid = len(want) == 0
	solved := valid && !slices.Contains(b.Digits, 0)
	for _, form := range eachForm(t, b) {
		if form.Valid() != valid || form.Solved() != solved {
			t.Fatalf("%T %v %v: Valid = %t, Solved = %t, want %t, %t", form, b.Shape, b, form.Valid(), form.Solved(), valid, solved)
		}
		if got := inOracleTerms(form.Conflicts(), b.Size()); !reflect.DeepEqual(got, want) {
			t.Fatalf("%T %v %v: Conflicts = %v, want %v", form, b.Shape, b, got, want)
		}
	}
	if b.Shape == testkit.Classic() {
		if hashSet, bitmask := reference.HashSet(b.Rows()), reference.Bitmask(b.Rows()); hashSet != valid || bitmask != valid {
			t.Fatalf("%v: HashSet = %t, Bitmask = %t, want %t", b, hashSet, bitmask, valid)
		}
	}
	return valid
}

func checkValidEach(t *testing.T, boards []sudoku.Board, want []bool) {
	t.Helper()
	// Each result starts out wrong, so one that is never written shows.
	results := make([]bool, len(boards))
	for i := range results {
		results[i] = !want[i]
	}
	if err := sudoku.ValidEach(boards, results); err != nil {
		t.Fatal(err)
	}
	for i, got := range results {
		if got != want[i] {
			t.Fatalf("ValidEach, board %d of %d, %v: got %t", i, len(boards), boards[i], got)
		}
	}
}

func TestKnownCasesGetTheirVerdicts(t *testing.T) {
	for _, c := range testkit.Cases() {
		checkEngines(t, c.Board)
		checkValidEach(t, []sudoku.Board{sudoku.MustParse(c.Text)}, []bool{c.Valid})
	}
}

func TestEveryPairOfCellsWithEveryDigit(t *testing.T) {
	var boards []sudoku.Board
	var verdicts []bool
	for first := range 81 {
		for second := range first {
			a, b := asCell(first, 9), asCell(second, 9)
			shareUnit := a.Row == b.Row || a.Col == b.Col || a.Row/3 == b.Row/3 && a.Col/3 == b.Col/3
			for digit := range byte(9) {
				pair := testkit.Empty(testkit.Classic())
				pair.Digits[first], pair.Digits[second] = digit+1, digit+1
				if checkEngines(t, pair) == shareUnit {
					t.Fatalf("%d in %v and %v: valid = %t", digit+1, a, b, shareUnit)
				}
				boards, verdicts = append(boards, asBoard(t, pair)), append(verdicts, !shareUnit)
			}
		}
	}
	const lanes = 32
	for shift := range lanes {
		checkValidEach(t, slices.Concat(boards[shift:], boards[:shift]), slices.Concat(verdicts[shift:], verdicts[:shift]))
	}
}

func TestEnginesAgreeOnRandomBoards(t *testing.T) {
	rng := testkit.Rand(1)
	var boards []sudoku.Board
	var verdicts []bool
	for range 3000 {
		b := testkit.Random(rng, testkit.Classic())
		boards, verdicts = append(boards, asBoard(t, b)), append(verdicts, checkEngines(t, b))
	}
	checkValidEach(t, boards, verdicts)
	for length := range 130 {
		checkValidEach(t, boards[length:][:length], verdicts[length:])
	}
}

func TestEveryShapeAgreesWithTheOracle(t *testing.T) {
	rng := testkit.Rand(2)
	for _, shape := range testkit.Shapes() {
		checkEngines(t, testkit.Empty(shape))
		checkEngines(t, testkit.Solved(rng, shape))
		checkEngines(t, testkit.Board{Shape: shape, Digits: slices.Repeat([]byte{byte(shape.Size())}, shape.Size()*shape.Size())})
		for range 15 {
			checkEngines(t, testkit.Random(rng, shape))
		}
	}
}

func TestSymmetriesKeepTheVerdict(t *testing.T) {
	rng := testkit.Rand(3)
	shapes := append(testkit.Shapes(), slices.Repeat([]testkit.Shape{testkit.Classic()}, 300)...)
	for _, shape := range shapes {
		b := testkit.Random(rng, shape)
		want := len(asGrid(t, b).Conflicts())
		for _, image := range []testkit.Board{b.Relabel(rng), b.Transpose(), b.Rotate(), b.ShuffleRows(rng), b.ShuffleColumns(rng), b.Shuffle(rng)} {
			for _, form := range eachForm(t, image) {
				if got := len(form.Conflicts()); got != want || form.Valid() != (want == 0) {
					t.Fatalf("%v has %d conflicts, but its image %v has %d and Valid = %t", b, want, image, got, form.Valid())
				}
			}
		}
	}
}

func TestBlockersAndCandidatesFollowThePeers(t *testing.T) {
	rng := testkit.Rand(4)
	for _, shape := range testkit.Shapes() {
		b := testkit.Random(rng, shape)
		for _, index := range rng.Perm(len(b.Digits))[:min(len(b.Digits), 81)] {
			for _, form := range eachForm(t, b) {
				checkMovesAt(t, form, b, index)
			}
		}
	}
}

func checkMovesAt(t *testing.T, form anyBoard, b testkit.Board, index int) {
	t.Helper()
	cell := asCell(index, b.Size())
	if got, err := form.At(cell); err != nil || got != int(b.Digits[index]) {
		t.Fatalf("%v %v: At(%v) = %d, %v", b.Shape, b, cell, got, err)
	}
	blockers := make([][]sudoku.Cell, b.Size()+1)
	for _, peer := range b.Peers(index) {
		if digit := b.Digits[peer]; digit != 0 {
			blockers[digit] = append(blockers[digit], asCell(peer, b.Size()))
		}
	}
	var candidates []int
	for digit, want := range blockers {
		if got, err := form.Blockers(cell, digit); err != nil || !slices.Equal(got, want) {
			t.Fatalf("%v %v: Blockers(%v, %d) = %v, %v, want %v", b.Shape, b, cell, digit, got, err, want)
		}
		if digit != 0 && want == nil {
			candidates = append(candidates, digit)
		}
	}
	if got, err := form.Candidates(cell); err != nil || !slices.Equal(got, candidates) {
		t.Fatalf("%v %v: Candidates(%v) = %v, %v, want %v", b.Shape, b, cell, got, err, candidates)
	}
}

func TestAppendingToOneConflictSparesTheNext(t *testing.T) {
	board := sudoku.MustParse("8" + classicText[1:])
	conflicts := board.Conflicts()
	conflicts[0].Cells = append(conflicts[0].Cells, sudoku.Cell{Row: 8, Col: 8})
	if want := board.Conflicts()[1]; !reflect.DeepEqual(conflicts[1], want) {
		t.Errorf("got %v, want %v", conflicts[1], want)
	}
}
