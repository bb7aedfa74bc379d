package kernel

import (
	"bytes"
	"math"
	"slices"
	"testing"

	"example.com/sudoku/internal/testkit"
)

func solvedText(seed uint64) [81]byte {
	return textOf(testkit.Solved(testkit.Rand(seed), testkit.Classic()))
}

func TestEveryPairOfCells(t *testing.T) {
	answer := solvedText(1)
	var samples []sample
	for a := range 81 {
		peers := testkit.Classic().Peers(a)
		for b := range a {
			for digit := byte('1'); digit <= '9'; digit++ {
				puzzle := filledWith('.')
				puzzle[a], puzzle[b] = digit, digit
				s := judge(puzzle, answer)
				if (s.screened == Fail) != slices.Contains(peers, b) {
					t.Fatalf("the oracle gives %d for %s", s.screened, puzzle)
				}
				samples = append(samples, s)
			}
		}
	}
	checkInEveryLane(t, samples)
}

// A swap leaves the count of each digit as it was, and often most units too.
func TestEverySwapInASolvedBoard(t *testing.T) {
	var samples []sample
	for a := range 81 {
		solved := solvedText(uint64(a))
		for b := range a + 1 {
			board := solved
			board[a], board[b] = board[b], board[a]
			samples = append(samples, judge(board, board), judge(filledWith('.'), board))
		}
	}
	checkInEveryLane(t, samples)
}

func TestEveryByteInEveryCell(t *testing.T) {
	empty, ones := filledWith('0'), filledWith('1')
	for cell := range 81 {
		solved := solvedText(uint64(cell))
		var samples []sample
		for b := range 256 {
			with := func(board [81]byte) [81]byte {
				board[cell] = byte(b)
				return board
			}
			samples = append(samples,
				judge(with(empty), solved),
				judge(with(solved), solved),
				judge(with(ones), solved), // NotCells outranks Fail
				judge(empty, with(solved)),
				judge(with(solved), with(solved)))
		}
		newBatch(samples).check(t)
	}
}

// Many equal bytes are what could make a sum wrap round to an innocent value.
func TestManyEqualBytes(t *testing.T) {
	var samples []sample
	for b := range 256 {
		samples = append(samples, judge(filledWith(byte(b)), filledWith(byte(b))))
	}
	rng := testkit.Rand(2)
	for digit := byte('1'); digit <= '9'; digit++ {
		for _, unit := range unitCells {
			board := filledWith('.')
			for _, cell := range unit.Cells {
				board[cell] = digit
				samples = append(samples, judge(board, board))
			}
		}
		for _, board := range [][81]byte{filledWith('.'), solvedText(uint64(digit))} {
			for _, cell := range rng.Perm(81) {
				board[cell] = digit
				samples = append(samples, judge(board, board))
			}
		}
	}
	newBatch(samples).check(t)
}

// These boards have many repeats, but all in one kind of unit.
func TestOneKindOfUnitWrong(t *testing.T) {
	rng := testkit.Rand(3)
	var samples []sample
	for _, digitAt := range []func(row, column int) int{
		func(row, column int) int { return row%3*3 + column },
		func(row, column int) int { return column%3*3 + row },
		func(row, column int) int { return row + column },
	} {
		board := testkit.Empty(testkit.Classic())
		for i := range board.Digits {
			board.Digits[i] = byte(digitAt(i/9, i%9)%9 + 1)
		}
		for range 100 {
			full := board.Shuffle(rng)
			samples = append(samples, judge(textOf(full), textOf(full)))
			for digit := byte('1'); digit <= '9'; digit++ {
				alone := textOf(full)
				for i, c := range alone {
					if c != digit {
						alone[i] = '.'
					}
				}
				samples = append(samples, judge(alone, textOf(full)))
			}
		}
	}
	newBatch(samples).check(t)
}

func TestKnownCases(t *testing.T) {
	var samples []sample
	for _, c := range testkit.Cases() {
		s := judge(textOf(c.Board), textOf(c.Board))
		if (s.screened == Pass) != c.Valid || (s.answered == Pass) != c.Board.Solved() {
			t.Fatalf("the oracle gives %d and %d for %s", s.screened, s.answered, c.Note)
		}
		samples = append(samples, s)
	}
	checkInEveryLane(t, samples)
}

func TestRandomBoards(t *testing.T) {
	samples := randomSamples(4, 5000)
	outcomes := map[[2]Verdict]bool{}
	for _, s := range samples {
		outcomes[[2]Verdict{s.screened, s.answered}] = true
	}
	if len(outcomes) != 4 {
		t.Fatalf("the samples give only the outcomes %v", outcomes)
	}
	checkInEveryLane(t, samples)
}

func TestEveryLength(t *testing.T) {
	samples := randomSamples(5, 3*widestGroup+1)
	for n := range len(samples) + 1 {
		newBatch(samples[:n]).check(t)
	}
}

func TestAnswersAsTheirOwnPuzzles(t *testing.T) {
	samples := randomSamples(6, 500)
	for i, s := range samples {
		samples[i] = judge(s.answer, s.answer)
	}
	b := newBatch(samples)
	b.puzzles = b.answers // the very same slice, which takes a shorter path
	b.check(t)
}

func TestDecodeInPlace(t *testing.T) {
	for _, e := range engines {
		for _, c := range testkit.Cases() {
			board := textOf(c.Board)
			if !e.decode(&board, &board) || !bytes.Equal(board[:], c.Board.Digits) {
				t.Errorf("%s: %s became %v", e.name, c.Text, board)
			}
		}
	}
}

func wantPanic(t *testing.T, what string, call func()) {
	t.Helper()
	defer func() {
		if recover() == nil {
			t.Errorf("%s did not panic", what)
		}
	}()
	call()
}

func TestStartOutOfRangePanics(t *testing.T) {
	const n = widestGroup + 3
	text, good, verdicts := make([]byte, 100, 200), make([]uint32, n), make([]Verdict, n)
	for _, e := range engines {
		for i := range n {
			for _, start := range []uint32{100 - 80, 101, math.MaxInt32 + 1, math.MaxUint32 - 80, math.MaxUint32} {
				bad := slices.Clone(good)
				bad[i] = start
				wantPanic(t, e.name+": a bad start", func() { e.screen(text, bad, verdicts) })
				wantPanic(t, e.name+": a bad puzzle", func() { e.screenAnswers(text, bad, good, verdicts) })
				wantPanic(t, e.name+": both bad", func() { e.screenAnswers(text, bad, bad, verdicts) })
				wantPanic(t, e.name+": a bad answer", func() { e.screenAnswers(text, good, bad, verdicts) })
			}
		}
		for _, short := range [][]byte{nil, text[:80]} {
			wantPanic(t, e.name+": a short text", func() { e.screen(short, good, verdicts) })
			wantPanic(t, e.name+": a short text", func() { e.screenAnswers(short, good, good, verdicts) })
		}
	}
}

func TestShortSlicePanics(t *testing.T) {
	for _, e := range engines {
		for _, n := range []int{1, widestGroup, widestGroup + 3} {
			b, results, verdicts := newBatch(randomSamples(7, n)), make([]bool, n), make([]Verdict, n)
			wantPanic(t, e.name+": short results", func() { e.validEach(b.boards, results[:n-1]) })
			wantPanic(t, e.name+": short verdicts", func() { e.screen(b.text, b.puzzles, verdicts[:n-1]) })
			wantPanic(t, e.name+": short verdicts", func() { e.screenAnswers(b.text, b.puzzles, b.answers, verdicts[:n-1]) })
			wantPanic(t, e.name+": short answers", func() { e.screenAnswers(b.text, b.puzzles, b.answers[:n-1], verdicts) })
		}
	}
}

// Everything is declared inside the function, so an argument that escaped would count.
func TestNoAllocations(t *testing.T) {
	allocations := testing.AllocsPerRun(10, func() {
		const n = widestGroup + 3
		var (
			text, digits [81]byte
			boards       [n][81]byte
			results      [n]bool
			starts       [n]uint32
			verdicts     [n]Verdict
		)
		Valid(&digits)
		Decode(&digits, &text)
		ValidEach(boards[:], results[:])
		Screen(text[:], starts[:], verdicts[:])
		ScreenAnswers(text[:], starts[:], starts[:], verdicts[:])
	})
	if allocations != 0 {
		t.Errorf("%v allocations, want none", allocations)
	}
}

// FuzzEngines lays arbitrary bytes over a sound puzzle and answer, so that small
// changes land near the line between Pass and Fail.
func FuzzEngines(f *testing.F) {
	solved := solvedText(8)
	for i, c := range testkit.Cases() {
		f.Add([]byte(c.Text), []byte(c.Text), uint8(i))
		f.Add(solved[:i], []byte{}, uint8(i))
	}
	neighbours := randomSamples(9, widestGroup+3)
	f.Fuzz(func(t *testing.T, puzzleBytes, answerBytes []byte, lane uint8) {
		puzzle, answer := filledWith('.'), solved
		copy(puzzle[:], puzzleBytes)
		copy(answer[:], answerBytes)
		samples := slices.Clone(neighbours)
		samples[int(lane)%len(samples)] = judge(puzzle, answer)
		newBatch(samples).check(t)
	})
}
