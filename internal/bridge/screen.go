package bridge

import (
	"encoding/binary"
	"slices"

	"example.com/sudoku/internal/check/judge"
	"example.com/sudoku/internal/engine/kernel"
	"example.com/sudoku/internal/read/cells"
)

// A screen is the fast path: the kernel's verdicts on plain 9x9 boards, where they lie.
type screen struct {
	text             []byte // starts with a board of no cells, which stands for all other shapes
	puzzles, answers screened
	pairs            []kernel.Verdict
}

type screened struct {
	starts   []uint32
	verdicts []kernel.Verdict
}

func (s *screen) run(puzzles, answers *column, blank int64) {
	s.text = append(s.text[:0], make([]byte, cells.ClassicCells)...)
	s.add(&s.puzzles, puzzles, blank)
	s.add(&s.answers, answers, blank)
	if s.pairs = append(s.pairs[:0], s.answers.verdicts...); len(s.pairs) > 0 {
		kernel.ScreenAnswers(s.text, s.puzzles.starts, s.answers.starts, s.pairs)
	}
}

func (s *screen) add(to *screened, c *column, blank int64) {
	start, gap := len(s.text), 0
	if s.text = append(s.text, c.data...); c.Kind == texts {
		gap = 1
	} else {
		spell(s.text[start:], '0'-byte(blank))
	}
	to.starts = to.starts[:0]
	for _, board := range c.boards {
		if len(board) == cells.ClassicCells {
			to.starts = append(to.starts, uint32(start))
		} else {
			to.starts = append(to.starts, 0)
		}
		start += len(board) + gap
	}
	to.verdicts = slices.Grow(to.verdicts[:0], len(to.starts))[:len(to.starts)]
	kernel.Screen(s.text, to.starts, to.verdicts)
}

// spell turns numbers into digits, given the character of 0. A negative one keeps
// its high bit, so that it neither carries nor wraps round to a cell.
func spell(numbers []byte, zero byte) {
	const eachByte, highBits = 0x0101010101010101, 0x8080808080808080
	for ; len(numbers) >= 8; numbers = numbers[8:] {
		word := binary.LittleEndian.Uint64(numbers)
		binary.LittleEndian.PutUint64(numbers, (word&^highBits+eachByte*uint64(zero))|word&highBits)
	}
	for i, number := range numbers {
		numbers[i] = (number&0x7f + zero) | number&0x80
	}
}

// verdict returns the nth board's by the rules alone, if it and its answer are plain.
func (s *screen) verdict(n int) (_ judge.Verdict, isPlain bool) {
	hasAnswer := len(s.pairs) > 0
	switch {
	case s.puzzles.verdicts[n] == kernel.NotCells, hasAnswer && s.answers.verdicts[n] == kernel.NotCells:
		return judge.Malformed, false
	case s.puzzles.verdicts[n] == kernel.Fail:
		return judge.Conflict, true
	case hasAnswer && s.pairs[n] == kernel.Fail:
		return judge.WrongAnswer, true
	}
	return judge.OK, true
}

// board returns the nth board of one side, which must be plain.
func (s *screen) board(of *screened, n int) cells.RawBoard {
	return cells.RawBoard{Signs: s.text[of.starts[n]:][:cells.ClassicCells], Size: cells.ClassicSize}
}
