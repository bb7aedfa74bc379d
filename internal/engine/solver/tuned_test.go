package solver

import (
	"math/bits"
	"math/rand/v2"
	"testing"

	"example.com/sudoku/internal/testkit"
)

const allLanes = 1<<laneCount - 1

// scramble fills a lane with a solution plus random candidates, or with noise.
func scramble(rng *rand.Rand, boards *laneBoards, lane int) {
	boards.load(lane, (*[81]byte)(testkit.Solved(rng, testkit.Classic()).Digits))
	density, noise := rng.IntN(101), rng.IntN(4) == 0
	extra := uint16(rng.IntN(2) * allDigits)
	for cell := range uint(81) {
		candidates := boards.cell(lane, cell)
		if noise && rng.IntN(20) == 0 {
			*candidates = 0
		}
		if rng.IntN(100) < density {
			*candidates |= uint16(rng.Uint32()&allDigits) | extra
		}
	}
}

func checkFork(t *testing.T, boards *laneBoards, lane int) {
	t.Helper()
	var got, want snapshot
	gotBest, wantBest := fork(boards, lane, &got), forkPortable(boards, lane, &want)
	if got != want || gotBest != wantBest {
		t.Fatalf("fork of lane %d:\ngot  %x %x\nwant %x %x", lane, gotBest, got, wantBest, want)
	}
}

// checkRound compares a round in the busy lanes, and leaves the boards as they were.
func checkRound(t *testing.T, boards *laneBoards, busy laneSet) {
	t.Helper()
	tuned, portable := *boards, *boards
	got, want := round(&tuned, busy), roundPortable(&portable, busy)
	if ((got.dead^want.dead)|(got.solved^want.solved)|(got.stalled^want.stalled))&busy != 0 {
		t.Fatalf("lanes %x: outcome %x, want %x", busy, got, want)
	}
	for ; busy != 0; busy &= busy - 1 {
		lane := bits.TrailingZeros32(busy)
		for cell := range uint(81) {
			if got, want := *tuned.cell(lane, cell), *portable.cell(lane, cell); got != want {
				t.Fatalf("lane %d, cell %d: candidates %x, want %x", lane, cell, got, want)
			}
		}
		checkFork(t, &tuned, lane)
	}
}

// The search touches vector code only through the routines compared here, so
// their agreement makes every result the same on every processor.
func TestTunedRoutinesMatchPortable(t *testing.T) {
	rng := testkit.Rand(12)
	var tuned, portable laneBoards
	var seen outcome
	for i := range 1500 {
		lane := i % laneCount
		scramble(rng, &tuned, lane)
		portable = tuned

		checkFork(t, &tuned, lane)

		o := round(&tuned, allLanes)
		if want := roundPortable(&portable, allLanes); o != want || tuned != portable {
			t.Fatalf("round %d: outcome %x, want %x; same state: %t", i, o, want, tuned == portable)
		}
		seen.dead |= o.dead
		seen.solved |= o.solved &^ o.dead
		seen.stalled |= o.stalled &^ (o.dead | o.solved)
	}
	if seen != (outcome{allLanes, allLanes, allLanes}) {
		t.Errorf("outcomes met: %x; want each in every lane", seen)
	}
}

// A round may skip idle lanes, and each form skips them in groups of its own size.
func TestTunedRoundSkipsNoBusyLane(t *testing.T) {
	rng := testkit.Rand(13)
	var boards laneBoards
	for lane := range laneCount {
		boards.load(lane, (*[81]byte)(parseClassic(inkalaPuzzle).Shuffle(rng).Digits))
	}
	for lane := range laneCount {
		checkRound(t, &boards, 1<<lane)
	}
}

// One pair tries every place in the sets of cells, and 81 reach the highest score.
func TestTunedForkRatesEveryPair(t *testing.T) {
	for pair := range uint16(allDigits) {
		if bits.OnesCount16(pair) != 2 {
			continue
		}
		var crowded laneBoards
		lane := int(pair) % (laneCount - 1)
		for cell := range uint(81) {
			var lone laneBoards
			*lone.cell(lane, cell), *crowded.cell(lane, cell) = pair, pair
			checkFork(t, &lone, lane)
			checkFork(t, &crowded, lane)
		}
	}
}

func TestTunedSearchTakesThePortableSteps(t *testing.T) {
	rng := testkit.Rand(14)
	var boards []testkit.Board
	for range laneCount {
		boards = append(boards, parseClassic(inkalaPuzzle).Shuffle(rng), minimalPuzzle(t, rng, testkit.Classic()))
	}
	results := make([]Result, len(boards))
	l := lockstep{
		boards: new(laneBoards),
		batch:  batch{puzzles: classicArrays(boards), results: results, room: make([]byte, 2*81*len(boards)), limit: 2},
	}
	for lane := range laneCount {
		l.takeNext(lane)
	}
	for l.busy != 0 {
		checkRound(t, l.boards, l.busy)
		l.step()
	}
	for i, board := range boards {
		checkResult(t, board, results[i], 1)
	}
}

// The guesses lead through dead ends of every kind, and to solutions.
func TestTunedDeduceMatchesPortable(t *testing.T) {
	rng := testkit.Rand(16)
	b := bitboard{masks: new(masks)}
	var dead, solved int
	for _, mix := range testkit.Variants(testkit.Classic())[1:] {
		for range 10 {
			v, solution := solvedVariant(t, rng, mix)
			board := v.Disturb(rng, solution.Keep(rng, 8+rng.IntN(20)))
			b.fill(layoutOf(v).table())
			b.stack = append(b.stack[:0], b.start(board.Digits))
			for tries := 0; tries < 300 && len(b.stack) > 0; tries++ {
				top := len(b.stack) - 1
				tuned, portable := &b.stack[top], b.stack[top]
				steps, alive := deduce(b.masks, tuned)
				if wantSteps, wantAlive := deducePortable(b.masks, &portable); steps != wantSteps || alive != wantAlive || alive && *tuned != portable {
					t.Fatalf("%+v %v: alive %t after %d steps, want %t after %d\ngot  %x\nwant %x", v, board, alive, steps, wantAlive, wantSteps, *tuned, portable)
				}
				switch {
				case !alive:
					dead, b.stack = dead+1, b.stack[:top]
				case tuned.blanks.empty():
					solved, b.stack = solved+1, b.stack[:top]
				default:
					b.guess()
				}
			}
		}
	}
	if dead < 500 || solved < 500 {
		t.Errorf("%d dead ends and %d solutions; want many of each", dead, solved)
	}
}
