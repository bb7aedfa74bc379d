package symmetry

import (
	"bytes"
	"errors"
	"slices"
	"testing"

	"example.com/sudoku/internal/engine/solver"
	"example.com/sudoku/internal/testkit"
)

// The root package's tests compare canonical forms with brute force and a plain twin.

var (
	classic   = Shape{3, 3}
	supported = []Shape{{2, 2}, {2, 3}, {3, 2}, {2, 4}, {4, 2}, classic}
)

func applied(s Symmetry, digits []byte) []byte {
	changed := make([]byte, len(digits))
	s.Apply(changed, digits)
	return changed
}

func TestScratchServesAnyRunOfShapes(t *testing.T) {
	rng := testkit.Rand(1)
	var finder Finder
	var hasher Hasher
	for range 4000 {
		shape := supported[rng.IntN(len(supported))]
		b := testkit.Random(rng, testkit.Shape(shape))
		got, want := b.Clone().Digits, b.Clone().Digits
		s, err := finder.Canonical(got, shape, b.Digits)
		if !b.Valid() {
			if !errors.Is(err, ErrConflict) {
				t.Fatalf("%v: got %v, want ErrConflict", b, err)
			}
			continue
		}
		if fresh := new(Finder).CanonicalOfValid(want, shape, b.Digits); err != nil || s != fresh || !bytes.Equal(got, want) {
			t.Fatalf("%v: got %v, %v, and with fresh scratch %v", b, got, err, want)
		}
		if hasher.Invariant(shape, b.Digits) != new(Hasher).Invariant(shape, b.Shuffle(rng).Digits) {
			t.Fatalf("%v: a disguise has another invariant", b)
		}
		if s.Pack().Unpack(shape.Size()) != s {
			t.Fatalf("%v does not unpack", s)
		}
	}
}

func TestOtherShapesAreRefused(t *testing.T) {
	for _, shape := range append(testkit.Shapes(), testkit.Shape{}, testkit.Shape{BoxRows: -3, BoxCols: -3}) {
		b := testkit.Empty(shape)
		_, err := new(Finder).Canonical(b.Clone().Digits, Shape(shape), b.Digits)
		if errors.Is(err, ErrShape) == slices.Contains(supported, Shape(shape)) {
			t.Errorf("%v: got %v", shape, err)
		}
	}
}

func TestInvariantTellsPuzzlesApart(t *testing.T) {
	rng, solved := testkit.Rand(2), testkit.Solved(testkit.Rand(3), testkit.Classic())
	var hasher Hasher
	seen := map[uint64]bool{}
	for i := range 20_000 {
		invariant := hasher.Invariant(classic, solved.Keep(rng, 17+i%50).Digits)
		if seen[invariant] {
			t.Fatalf("puzzle %d has an earlier one's invariant", i)
		}
		seen[invariant] = true
	}
}

func TestUsedScratchAllocatesNothing(t *testing.T) {
	var finder Finder
	var hasher Hasher
	rng, form := testkit.Rand(4), make([]byte, 81)
	for _, clues := range []int{0, 9, 25, 80, 81} {
		b := testkit.Puzzle(rng, testkit.Classic(), clues)
		work := func() {
			finder.CanonicalOfValid(form, classic, b.Digits)
			hasher.Invariant(classic, b.Digits)
		}
		work()
		if got := testing.AllocsPerRun(10, work); got != 0 {
			t.Errorf("%d clues: %v allocations", clues, got)
		}
	}
}

func TestPlainestMappingAndItsWords(t *testing.T) {
	rng := testkit.Rand(5)
	b := testkit.Puzzle(rng, testkit.Classic(), 30)
	clear(b.Digits[:18]) // two rows that may change places
	for i, digit := range b.Digits {
		if digit > 7 { // and two digits
			b.Digits[i] = 0
		}
	}
	var finder Finder
	for _, c := range []struct {
		changed testkit.Board
		want    string
	}{
		{b, "unchanged"},
		{b.Relabel(rng), "relabelled"},
		{b.Transpose(), "transposed"},
		{b.Rotate(), "rotated"},
		{b.Rotate().Rotate(), "rotated"},
		{b.Rotate().Rotate().Rotate().Relabel(rng), "rotated and relabelled"},
		{b.Rotate().Transpose(), "mirrored"},
		{b.Transpose().Rotate(), "mirrored"},
		{b.Rotate().Rotate().Transpose(), "mirrored"},
		{b.ShuffleColumns(rng), "reordered"},
		{b.ShuffleRows(rng).Transpose().Relabel(rng), "transposed, reordered and relabelled"},
	} {
		form := make([]byte, 81)
		there, back := finder.CanonicalOfValid(form, classic, b.Digits), finder.CanonicalOfValid(form, classic, c.changed.Digits)
		back = back.Inverse()
		mapping := there.Then(&back)
		plainest := Plainest(classic, b.Digits, &mapping)
		if got := plainest.Words(); got != c.want || !bytes.Equal(applied(plainest, b.Digits), c.changed.Digits) {
			t.Errorf("%v: got %q, %s, want %q", c.changed, got, plainest.AppendJSON(nil), c.want)
		}
	}
}

// BenchmarkCanonical checks each form against that of the board in disguise.
func BenchmarkCanonical(b *testing.B) {
	rng := testkit.Rand(6)
	scrambled := func() testkit.Board {
		few := testkit.Puzzle(rng, testkit.Classic(), 14)
		return testkit.New(3, 3, new(solver.Solver).Solve(b.Context(), solver.Shape(classic), few.Digits, 1, 0).Solutions[0])
	}
	fixed := func(text string) func() testkit.Board {
		return func() testkit.Board { return testkit.Parse(testkit.Classic(), text).Shuffle(rng) }
	}
	for _, c := range []struct {
		name  string
		board func() testkit.Board
	}{
		{"17 clues", func() testkit.Board { return scrambled().Keep(rng, 17) }},
		{"25 clues", func() testkit.Board { return scrambled().Keep(rng, 25) }},
		{"full", scrambled},
		{"most symmetric full", fixed("123456789456789123789123456231564897564897231897231564312645978645978312978312645")},
		{"diagonal", fixed("1.........2.........3.........4.........5.........6.........7.........8.........9")},
	} {
		b.Run(c.name, func(b *testing.B) {
			var finder Finder
			var boards, forms [1024][81]byte
			for i := range boards {
				board := c.board()
				boards[i] = [81]byte(board.Digits)
				finder.CanonicalOfValid(forms[i][:], classic, board.Shuffle(rng).Digits)
			}
			var form [81]byte
			for i := 0; b.Loop(); i = (i + 1) % len(boards) {
				if _, err := finder.Canonical(form[:], classic, boards[i][:]); err != nil || form != forms[i] {
					b.Fatalf("%v: got %v, %v, want %v", boards[i], form, err, forms[i])
				}
			}
		})
	}
}

func BenchmarkInvariant(b *testing.B) {
	rng := testkit.Rand(7)
	var hasher Hasher
	var boards [1024]testkit.Board
	var invariants [len(boards)]uint64
	for i := range boards {
		boards[i] = testkit.Puzzle(rng, testkit.Classic(), 25)
		invariants[i] = hasher.Invariant(classic, boards[i].Shuffle(rng).Digits)
	}
	for i := 0; b.Loop(); i = (i + 1) % len(boards) {
		if hasher.Invariant(classic, boards[i].Digits) != invariants[i] {
			b.Fatalf("%v: a disguise has another invariant", boards[i])
		}
	}
}
