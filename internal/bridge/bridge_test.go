package bridge

import (
	"bytes"
	"encoding/binary"
	"io"
	"math"
	"slices"
	"testing"

	"example.com/sudoku/internal/check/judge"
	"example.com/sudoku/internal/testkit"
)

// checked returns the verdicts of one request about 9x9 boards.
func checked(t *testing.T, opts Options, kind uint8, count int, puzzles, answers []byte) []byte {
	t.Helper()
	in, requests := io.Pipe()
	replies, out := io.Pipe()
	ended := make(chan error)
	go func() { ended <- Serve(t.Context(), in, out, func([]string) (Options, error) { return opts, nil }) }()
	column := layout{kind, 9, uint32(len(puzzles))}
	request, _ := binary.Append(nil, binary.LittleEndian, header{Op: opCheck, Last: true, Count: uint32(count), Puzzles: column, Answers: column})
	if _, err := requests.Write(slices.Concat(request, puzzles, answers)); err != nil {
		t.Fatal(err)
	}
	reply := make([]byte, 5+count)
	if _, err := io.ReadFull(replies, reply); err != nil || reply[0] != frameResult {
		t.Fatalf("got %q, %v", reply, err)
	}
	requests.Close()
	if err := <-ended; err != nil {
		t.Errorf("the end of the input gave %v", err)
	}
	return reply[5:]
}

func asFloats(numbers []byte) (floats []byte) {
	for _, number := range numbers {
		floats = binary.LittleEndian.AppendUint64(floats, math.Float64bits(float64(int8(number))))
	}
	return floats
}

// Floats never take the fast path, so they are its slow twin.
func TestTheScreenAgreesWithTheJudge(t *testing.T) {
	const count = 6000
	for _, shift := range []byte{0, 1} {
		rng := testkit.Rand(1)
		var puzzles, answers []byte
		for n := range count {
			answer := slices.Clone(testkit.Solved(rng, testkit.Classic()).Digits)
			puzzle := make([]byte, len(answer))
			for i := range answer {
				puzzle[i] = answer[i]*byte(rng.IntN(2)) + shift
				answer[i] += shift
			}
			if value := []int{n / 4, n / 4 % 11}[n/2%2]; int8(value) != noAnswer {
				[][]byte{puzzle, answer}[n%2][rng.IntN(len(puzzle))] = byte(value)
			}
			puzzles, answers = append(puzzles, puzzle...), append(answers, answer...)
		}
		var opts Options
		opts.Require, opts.Unpacking.ShiftedTokens = judge.Valid, shift == 1
		got, want := checked(t, opts, int8s, count, puzzles, answers), checked(t, opts, float64s, count, asFloats(puzzles), asFloats(answers))
		for n := range want {
			if got[n] != want[n] {
				t.Fatalf("%v and %v: got %v, want %v", puzzles[81*n:][:81], answers[81*n:][:81], judge.Verdict(got[n]), judge.Verdict(want[n]))
			}
		}
		for _, v := range []judge.Verdict{judge.OK, judge.Conflict, judge.WrongAnswer, judge.Malformed} {
			if bytes.IndexByte(want, byte(v)) < 0 {
				t.Errorf("no board is %v", v)
			}
		}
	}
}
