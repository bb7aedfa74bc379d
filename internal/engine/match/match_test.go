package match

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"sync"
	"testing"

	"example.com/sudoku/internal/engine/solver"
	"example.com/sudoku/internal/engine/symmetry"
	"example.com/sudoku/internal/testkit"
)

type batch struct {
	use    Use
	boards []Board
}

// A finding is a match with its board counted through all the batches.
type finding struct {
	board, first int
	reference    bool
	mode         Mode
	mapping      symmetry.Symmetry
}

func locationOf(board int) Location {
	return Location{Origin: board % 300, Line: math.MaxInt - board, Column: -board, Index: board}
}

// run keys the batches on several workers, the last one first if backwards, and matches them in order.
func run(t *testing.T, mode Mode, batches []batch, workers int, backwards bool) (findings []finding) {
	index := NewIndex(mode, 0)
	defer index.Close()
	keys, keyed, work := make([]Keys, len(batches)), make([]sync.WaitGroup, len(batches)), make(chan int, len(batches))
	for i := range batches {
		keyed[i].Add(1)
		if backwards {
			i = len(batches) - 1 - i
		}
		work <- i
	}
	close(work)
	for range workers {
		go func() {
			keyer := index.NewKeyer()
			for i := range work {
				keys[i].Reset(batches[i].use)
				if err := keyer.Append(t.Context(), &keys[i], batches[i].boards); err != nil {
					t.Error(err)
				}
				keyed[i].Done()
			}
		}()
	}
	done := 0
	for i := range batches {
		keyed[i].Wait()
		for _, m := range index.Match(nil, &keys[i], keys[i].Len(), func(board int) Location { return locationOf(done + board) }) {
			if m.First != locationOf(m.First.Index) {
				t.Errorf("got the location %v, want %v", m.First, locationOf(m.First.Index))
			}
			findings = append(findings, finding{done + m.Board, m.First.Index, m.Reference, m.Mode, index.Mapping(&keys[i], m)})
		}
		done += keys[i].Len()
	}
	return findings
}

// subject returns what stands for a board in a mode, and the mode that applies.
func subject(b Board, mode Mode) ([]byte, Mode) {
	if mode == Exact || b.Rules != 0 || !b.Shape.Supported() || !forTests(b).Valid() {
		return b.Digits, Exact
	}
	if mode == Solution {
		if result := solve(new(solver.Solver), forTests(b)); result.Count == 1 {
			return result.Solutions[0], Solution
		}
	}
	return b.Digits, Equivalent
}

// plainRun is a slow twin of run that leaves out the mappings.
func plainRun(mode Mode, batches []batch) (findings []finding, subjects [][]byte) {
	var finder symmetry.Finder
	firsts := map[string]finding{}
	for _, batch := range batches {
		for _, b := range batch.boards {
			digits, applies := subject(b, mode)
			form := slices.Clone(digits)
			if applies != Exact {
				finder.CanonicalOfValid(form, b.Shape, digits)
			}
			key := fmt.Sprint(b.Shape, b.Rules) + string(form)
			switch first, seen := firsts[key]; {
			case seen && batch.use != AddReference:
				first.board = len(subjects)
				findings = append(findings, first)
			case !seen && batch.use != LookUp:
				firsts[key] = finding{first: len(subjects), reference: batch.use == AddReference, mode: applies}
			}
			subjects = append(subjects, digits)
		}
	}
	return findings, subjects
}

// mixedBatches holds boards of every kind, and their copies, disguises and near misses.
func mixedBatches(rng *rand.Rand) (batches []batch) {
	shapes := []testkit.Shape{
		{BoxRows: 2, BoxCols: 2}, {BoxRows: 2, BoxCols: 3}, {BoxRows: 3, BoxCols: 2}, {BoxRows: 2, BoxCols: 4}, {BoxRows: 4, BoxCols: 2},
		{BoxRows: 1, BoxCols: 5}, {BoxRows: 1, BoxCols: 9}, {BoxRows: 3, BoxCols: 5}, {BoxRows: 4, BoxCols: 4}, {BoxRows: 5, BoxCols: 5},
		testkit.Classic(), testkit.Classic(), testkit.Classic(), testkit.Classic(),
	}
	var all []Board
	for len(all) < 4000 {
		b := plain(testkit.Random(rng, shapes[rng.IntN(len(shapes))]))
		if len(all) > 0 && rng.IntN(3) > 0 {
			b = all[rng.IntN(len(all))]
			switch changed := forTests(b).Clone(); rng.IntN(8) {
			case 0, 1, 2:
				b.Digits = changed.Shuffle(rng).Digits
			case 3:
				changed.Digits[rng.IntN(len(b.Digits))] = 0
				b.Digits = changed.Digits
			case 4:
				b.Rules = rng.IntN(3) * 200
			case 5:
				b.Shape.BoxRows, b.Shape.BoxCols = b.Shape.BoxCols, b.Shape.BoxRows
			}
		}
		all = append(all, b)
	}
	for len(all) > 0 {
		length := min(len(all), rng.IntN(1<<rng.IntN(11)))
		batches, all = append(batches, batch{Use(rng.IntN(4) % 3), all[:length]}), all[length:]
	}
	return batches
}

func TestMatchesAreThoseOfThePlainTwinOnAnyWorkers(t *testing.T) {
	for _, mode := range []Mode{Exact, Equivalent, Solution} {
		batches := mixedBatches(testkit.Rand(uint64(mode)))
		want, subjects := plainRun(mode, batches)
		got := run(t, mode, batches, 1, false)
		if len(got) != len(want) || !slices.ContainsFunc(got, func(f finding) bool { return f.mode == mode && f.reference }) {
			t.Fatalf("mode %d: got %d matches, want %d with a reference among them", mode, len(got), len(want))
		}
		for i, f := range got {
			if want[i].mapping = f.mapping; f != want[i] {
				t.Fatalf("mode %d: got %v, want %v", mode, f, want[i])
			}
			mapped := make([]byte, len(subjects[f.board]))
			if f.mapping.Apply(mapped, subjects[f.first]); !bytes.Equal(mapped, subjects[f.board]) {
				t.Fatalf("mode %d: %v turns %v into %v, want %v", mode, f, subjects[f.first], mapped, subjects[f.board])
			}
		}
		if !reflect.DeepEqual(run(t, mode, batches, 4, false), got) || !reflect.DeepEqual(run(t, mode, batches, 2, true), got) {
			t.Errorf("mode %d: the matches depend on the workers", mode)
		}
	}
}

func TestEqualHashesAreNoMatch(t *testing.T) {
	different := differentPuzzles(300)
	for _, mode := range []Mode{Exact, Equivalent} {
		index := NewIndex(mode, 0)
		var keys Keys
		if err := index.NewKeyer().Append(t.Context(), &keys, slices.Repeat(different, 2)); err != nil {
			t.Fatal(err)
		}
		for i := range keys.keys {
			if keys.keys[i].invariant = 0; mode == Exact {
				keys.keys[i].hash = 0
			}
		}
		matches := index.Match(nil, &keys, keys.Len(), locationOf)
		if len(matches) != len(different) || slices.ContainsFunc(matches, func(m Match) bool { return m.First.Index != m.Board-len(different) }) {
			t.Errorf("mode %d: got %v", mode, matches)
		}
		index.Close()
	}
}

func TestSolutionModeMatchesOtherPuzzlesOfAGrid(t *testing.T) {
	rng := testkit.Rand(5)
	solved := scrambledGrid(rng)
	open := solved.Keep(rng, 12)
	boards := []Board{plain(properPuzzle(rng, solved)), plain(open), plain(properPuzzle(rng, solved.Rotate())), plain(open.Transpose()), plain(solved)}
	var got []string
	for _, f := range run(t, Solution, []batch{{LookUpAndAdd, boards}}, 1, false) {
		got = append(got, fmt.Sprint(f.board, f.first, f.mode == Solution, " ", f.mapping.Words()))
	}
	if want := []string{"2 0 true rotated", "3 1 false transposed", "4 0 true unchanged"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestGapsAndAnEndedContextAreTold(t *testing.T) {
	rng := testkit.Rand(6)
	large, puzzle := plain(testkit.Empty(testkit.Shape{BoxRows: 4, BoxCols: 4})), properPuzzles(rng, 1)[0]
	boards := []Board{plain(scrambledGrid(rng)), large, puzzle, large, plain(forTests(puzzle).Shuffle(rng))}
	index := NewIndex(Solution, 1)
	defer index.Close()
	var keys Keys
	if err := index.NewKeyer().Append(t.Context(), &keys, boards); err != nil {
		t.Fatal(err)
	}
	want := []Gap{{1, symmetry.ErrShape}, {2, ErrUndecided}, {3, symmetry.ErrShape}, {4, ErrUndecided}}
	if !slices.EqualFunc(keys.Gaps(), want, func(got, want Gap) bool { return got.Board == want.Board && errors.Is(got.Err, want.Err) }) {
		t.Errorf("got %v, want %v", keys.Gaps(), want)
	}
	if matches := index.Match(nil, &keys, keys.Len(), locationOf); len(matches) != 2 || matches[0].Mode != Exact || matches[1].Mode != Equivalent {
		t.Errorf("got %v, want an exact and an equivalent match", matches)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := index.NewKeyer().Append(ctx, &keys, boards); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the context's error", err)
	}
}
