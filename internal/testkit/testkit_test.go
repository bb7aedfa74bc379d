package testkit

import (
	"bytes"
	"reflect"
	"testing"
)

func TestOracleAgreesWithKnownCases(t *testing.T) {
	cases := Cases()
	if len(cases) != 19 {
		t.Fatalf("read %d cases, want 19", len(cases))
	}
	for _, c := range cases {
		if c.Board.Valid() != c.Valid || c.Board.String() != c.Text {
			t.Errorf("%s: got %v, valid %t", c.Note, c.Board, c.Board.Valid())
		}
	}
}

func TestOracleNumbersWideBoxes(t *testing.T) {
	b := Parse(Shape{2, 3}, "......"+"......"+"...4.."+".....4"+"......"+"...4..")
	want := []Conflict{{"column", 3, 4, []int{15, 33}}, {"box", 3, 4, []int{15, 23}}}
	if got := b.Conflicts(); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestPeers(t *testing.T) {
	if got, want := (Shape{2, 2}).Peers(5), []int{0, 1, 4, 6, 7, 9, 13}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestGeneratorsKeepTheirPromises(t *testing.T) {
	rng := Rand(1)
	for _, shape := range Shapes() {
		if b := Solved(rng, shape); !b.Solved() || b.Shape != shape {
			t.Errorf("%v: not solved: %v", shape, b)
		}
		puzzle := Puzzle(rng, shape, 10)
		if broken := puzzle.WithConflict(rng); broken.Valid() {
			t.Errorf("%v: no conflict: %v", shape, broken)
		}
		if givens := len(puzzle.Digits) - bytes.Count(puzzle.Digits, []byte{0}); givens != 10 || !puzzle.Valid() {
			t.Errorf("%v: want a valid board with 10 givens: %v", shape, puzzle)
		}
	}
}

func TestSolvedReachesEvery4x4Grid(t *testing.T) {
	rng, seen := Rand(2), map[string]bool{}
	for range 6000 {
		seen[Solved(rng, Shape{2, 2}).String()] = true
	}
	if len(seen) != 288 {
		t.Errorf("reached %d grids, want 288", len(seen))
	}
}

func TestRandomMixesVerdicts(t *testing.T) {
	rng, valid := Rand(3), 0
	for range 500 {
		if Random(rng, Classic()).Valid() {
			valid++
		}
	}
	if valid < 200 || valid > 300 {
		t.Errorf("%d of 500 boards are valid, want about half", valid)
	}
}

func TestRotateAndTranspose(t *testing.T) {
	b := Parse(Shape{2, 2}, "12.."+"...."+"...."+"3...")
	if got, want := b.Rotate().String(), "3..1"+"...2"+"...."+"...."; got != want {
		t.Errorf("Rotate: got %s, want %s", got, want)
	}
	if got, want := b.Transpose().String(), "1..3"+"2..."+"...."+"...."; got != want {
		t.Errorf("Transpose: got %s, want %s", got, want)
	}
}
