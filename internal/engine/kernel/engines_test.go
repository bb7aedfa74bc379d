package kernel

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/sudoku/internal/testkit"
)

// widestGroup is the most lanes of any vector routine.
const widestGroup = 64

// An engine is one version of every routine.
type engine struct {
	name          string
	valid         func(cells *[81]byte) bool
	validEach     func(boards [][81]byte, results []bool)
	screen        func(text []byte, starts []uint32, verdicts []Verdict)
	screenAnswers func(text []byte, puzzles, answers []uint32, verdicts []Verdict)
	decode        func(digits, text *[81]byte) bool
}

// engines holds the routines chosen for this machine, the same without AVX-512, and their portable twins.
var engines = []engine{
	{"chosen", Valid, ValidEach, Screen, ScreenAnswers, Decode},
	{"narrow", Valid, ValidEach, screen, ScreenAnswers, Decode},
	{"portable", validPortable, validEachPortable, screenPortable, screenAnswersPortable, decodePortable},
}

// A sample is a puzzle and an answer, as text, with what each routine must say.
type sample struct {
	puzzle, answer [81]byte
	digits         [81]byte // of the puzzle; all blank if it is NotCells
	screened       Verdict
	answered       Verdict
}

var unitCells = testkit.Classic().Units()

// judge is the oracle.
func judge(puzzle, answer [81]byte) sample {
	s := sample{puzzle: puzzle, answer: answer}
	s.digits, s.screened = judgeBoard(puzzle)
	solution, verdict := judgeBoard(answer)
	if s.screened == NotCells || verdict != Pass {
		s.answered = Fail
	}
	for i, digit := range solution {
		if digit == 0 || s.digits[i] != 0 && s.digits[i] != digit {
			s.answered = Fail
		}
	}
	return s
}

func judgeBoard(text [81]byte) (digits [81]byte, verdict Verdict) {
	for i, c := range text {
		switch {
		case '1' <= c && c <= '9':
			digits[i] = c - '0'
		case c != '.' && c != '0':
			return [81]byte{}, NotCells
		}
	}
	for _, unit := range unitCells {
		var seen [10]bool
		for _, cell := range unit.Cells {
			if digits[cell] != 0 && seen[digits[cell]] {
				return digits, Fail
			}
			seen[digits[cell]] = true
		}
	}
	return digits, Pass
}

func textOf(b testkit.Board) [81]byte { return [81]byte([]byte(b.String())) }

func filledWith(c byte) [81]byte { return [81]byte(bytes.Repeat([]byte{c}, 81)) }

// randomSample returns a right answer about a third of the time, and otherwise
// any mix of faults.
func randomSample(rng *rand.Rand) sample {
	solved := testkit.Solved(rng, testkit.Classic())
	puzzle, answer := textOf(solved.Keep(rng, rng.IntN(82))), textOf(solved)
	switch rng.IntN(8) {
	case 0, 1:
		puzzle = textOf(testkit.Random(rng, testkit.Classic()))
	case 2:
		answer = textOf(solved.WithConflict(rng))
	case 3:
		puzzle[rng.IntN(81)] = byte(rng.Uint32())
	case 4:
		answer[rng.IntN(81)] = byte(rng.Uint32())
	}
	for i, c := range puzzle {
		if c == '.' && rng.IntN(2) == 0 {
			puzzle[i] = '0'
		}
	}
	return judge(puzzle, answer)
}

func randomSamples(seed uint64, n int) []sample {
	rng := testkit.Rand(seed)
	samples := make([]sample, n)
	for i := range samples {
		samples[i] = randomSample(rng)
	}
	return samples
}

// A batch is samples laid out as the routines take them.
type batch struct {
	samples          []sample
	boards           [][81]byte
	text             []byte // begins and ends with a board
	puzzles, answers []uint32
}

// newBatch puts gaps of varying width between the boards.
func newBatch(samples []sample) batch {
	b := batch{samples: samples, text: make([]byte, 0, 168*len(samples))}
	for i := range samples {
		s := &samples[i]
		b.boards = append(b.boards, s.digits)
		b.text = append(b.text, "\r\n99,"[:i%6]...)
		b.puzzles = append(b.puzzles, uint32(len(b.text)))
		b.text = append(append(b.text, s.puzzle[:]...), ","[:i%2]...)
		b.answers = append(b.answers, uint32(len(b.text)))
		b.text = append(b.text, s.answer[:]...)
	}
	return b
}

// check runs every routine of every engine.
func (b batch) check(t *testing.T) {
	t.Helper()
	for _, e := range engines {
		b.checkGroups(t, e)
		b.checkSingles(t, e)
	}
}

// checkGroups runs the batch routines, with outputs longer than they need.
func (b batch) checkGroups(t *testing.T, e engine) {
	t.Helper()
	const untouched Verdict = 0xaa
	n := len(b.samples)
	results := slices.Repeat([]bool{true}, n+widestGroup)
	screened := slices.Repeat([]Verdict{untouched}, n+widestGroup)
	answered := slices.Clone(screened)
	e.validEach(b.boards, results)
	e.screen(b.text, b.puzzles, screened)
	e.screenAnswers(b.text, b.puzzles, b.answers, answered)

	for i := range b.samples {
		s := &b.samples[i]
		if results[i] != (s.screened != Fail) || screened[i] != s.screened || answered[i] != s.answered {
			t.Fatalf("%s, board %d of %d\npuzzle %q\nanswer %q\nValidEach %v; Screen %d, want %d; ScreenAnswers %d, want %d",
				e.name, i, n, s.puzzle, s.answer, results[i], screened[i], s.screened, answered[i], s.answered)
		}
	}
	for i := n; i < len(results); i++ {
		if !results[i] || screened[i] != untouched || answered[i] != untouched {
			t.Fatalf("%s wrote output %d for %d boards", e.name, i, n)
		}
	}
}

func (b batch) checkSingles(t *testing.T, e engine) {
	t.Helper()
	var digits [81]byte
	for i := range b.samples {
		s := &b.samples[i]
		if got := e.valid(&b.boards[i]); got != (s.screened != Fail) {
			t.Fatalf("%s: Valid(%v) = %v", e.name, s.digits, got)
		}
		ok := e.decode(&digits, boardAt(b.text, b.puzzles[i]))
		if ok != (s.screened != NotCells) || ok && digits != s.digits {
			t.Fatalf("%s: Decode(%q) = %v, %v", e.name, s.puzzle, digits, ok)
		}
	}
}

// checkInEveryLane is check, with each sample also put through every lane.
func checkInEveryLane(t *testing.T, samples []sample) {
	t.Helper()
	// Padding at both ends keeps every sample out of the tail.
	padding := randomSamples(0, widestGroup)
	b := newBatch(slices.Concat(padding, samples, padding))
	b.check(t)
	for shift := range widestGroup - 1 {
		b = batch{b.samples[1:], b.boards[1:], b.text, b.puzzles[1:], b.answers[1:]}
		if b.checkGroups(t, engines[0]); shift < widestGroup/2 {
			b.checkGroups(t, engines[1])
		}
	}
}
