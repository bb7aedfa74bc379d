package match

import (
	"context"
	"hash/maphash"
	"slices"

	"example.com/sudoku/internal/engine/solver"
	"example.com/sudoku/internal/engine/symmetry"
)

// runLength is the number of boards that are solved together, and keyed between looks at the context.
const runLength = 512

// A Keyer makes keys for one index. It is for one goroutine, but any number may
// run beside each other and beside the index.
type Keyer struct {
	*settings
	finder symmetry.Finder
	hasher symmetry.Hasher
	hinted int // invariants added to the hint and not yet counted there

	solver  solver.Solver
	classic [][81]byte      // the 9x9 boards of a run that need solving
	results []solver.Result // for those
	single  solver.Solver   // for other shapes, so that those results stay whole
}

// Append adds one key for each board to keys, in order. The only error is the
// context's, and then keys must be Reset before further use.
func (k *Keyer) Append(ctx context.Context, keys *Keys, boards []Board) error {
	for run := range slices.Chunk(boards, runLength) {
		switch k.mode {
		case Exact:
			k.addExact(keys, run)
		case Equivalent:
			for i := range run {
				k.addAsWritten(keys, &run[i])
			}
		case Solution:
			k.addSolutions(ctx, keys, run)
		}
		k.hint.count(k.hinted)
		k.hinted = 0
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}

// addExact hashes in a loop of its own, since reading what was just written stalls.
func (k *Keyer) addExact(keys *Keys, run []Board) {
	first := keys.Len()
	for i := range run {
		keys.add(&run[i], Exact)
	}
	for i := range run {
		added := &keys.keys[first+i]
		added.hash = maphash.Bytes(k.seed, keys.form(added))
	}
}

// addAsWritten keys a board up to symmetry if it can, and else exactly.
func (k *Keyer) addAsWritten(keys *Keys, b *Board) {
	if !hasCanonicalForm(b) {
		if b.Rules == 0 && !b.Shape.Supported() {
			keys.noteGap(b.Shape.Check())
		}
		k.addExact(keys, []Board{*b})
		return
	}
	if symmetry.Full(b.Digits) {
		k.addFull(keys, b)
		return
	}
	added := keys.add(b, Equivalent)
	added.grouped, added.invariant = true, maphash.Comparable(k.seed, k.hasher.Invariant(b.Shape, b.Digits))
	switch {
	case k.hint.has(added.invariant):
		k.settle(&k.finder, keys, added, b.Shape, b.Digits)
	case keys.use != LookUp:
		k.hint.add(added.invariant)
		k.hinted++
	}
}

// addFull settles at once, since all full boards have the same invariant.
func (k *Keyer) addFull(keys *Keys, b *Board) {
	k.settle(&k.finder, keys, keys.add(b, k.mode), b.Shape, b.Digits)
}

func hasCanonicalForm(b *Board) bool {
	return b.Rules == 0 && b.Shape.Supported() && b.Shape.Valid(b.Digits)
}

func (k *Keyer) addSolutions(ctx context.Context, keys *Keys, run []Board) {
	var unsolved [runLength]bool
	k.classic = k.classic[:0]
	for i := range run {
		b := &run[i]
		if unsolved[i] = hasCanonicalForm(b) && !symmetry.Full(b.Digits); unsolved[i] && isClassic(b) {
			k.classic = append(k.classic, [81]byte(b.Digits))
		}
	}
	k.results = slices.Grow(k.results[:0], len(k.classic))[:len(k.classic)]
	k.solver.SolveEach(ctx, k.classic, 2, k.budget, k.results)

	results := k.results
	for i := range run {
		b := &run[i]
		var result solver.Result
		switch {
		case unsolved[i] && isClassic(b):
			result, results = results[0], results[1:]
		case unsolved[i]:
			result = k.single.Solve(ctx, solver.Shape(b.Shape), b.Digits, 2, k.budget)
		}
		switch {
		case result.Stopped:
			keys.noteGap(ErrUndecided)
			k.addAsWritten(keys, b)
		case result.Count == 1:
			k.addFull(keys, &Board{Shape: b.Shape, Digits: result.Solutions[0]})
		default:
			k.addAsWritten(keys, b)
		}
	}
}

func isClassic(b *Board) bool { return b.Shape == symmetry.Shape{BoxRows: 3, BoxCols: 3} }
