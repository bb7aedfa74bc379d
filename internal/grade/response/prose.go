package response

import (
	"strings"

	"example.com/sudoku/internal/read/cells"
)

// A tally is the quick measure of a line beside 9x9 boards. Its low bits count
// the cells since the last letter, and carry into doubt when they could be a row.
type tally uint64

const (
	runBits   tally = 1<<3 - 1
	freshRun        = runBits + 1 - (cells.ClassicSize - cells.MaxTypos)
	oneDoubt        = runBits + 1
	oneLetter tally = 1 << 32

	longestLabel = 12 // in letters
)

// tallies says what each byte keeps of a tally, and then adds to it.
var tallies = func() (table [256]struct{ keep, add tally }) {
	for b := range table {
		entry := &table[b]
		switch entry.keep = ^tally(0); {
		case classes[b] == filled || classes[b] == blank || b == 'x' || b == 'X':
			entry.add = 1
		case classes[b] == letter:
			entry.keep, entry.add = ^runBits, oneLetter+freshRun
		case classes[b] == special && b != ',' && b != '*' || b == '[':
			entry.add = oneDoubt
		}
	}
	return table
}()

// skipProse goes back over the lines at the end of a part that are plainly
// prose, and returns the line before them. Most of a response is passed over
// here, so the loop has no branch that depends on the words.
func (s *search) skipProse(part span) (line span) {
	text := s.text[part.from:part.to]
	if s.size != cells.ClassicSize || s.letters != 0 || s.symbols != "" {
		return span{part.from + strings.LastIndexByte(text, '\n') + 1, part.to}
	}
	for {
		at, t := tallyLastLine(text)
		s.steps += 1 + len(text) - at
		if at == 0 || t/oneLetter <= longestLabel || t%oneLetter >= oneDoubt {
			return span{part.from + at, part.from + len(text)}
		}
		text = text[:at-1]
	}
}

func tallyLastLine(text string) (start int, t tally) {
	for t = freshRun; len(text) >= 4; text = text[:len(text)-4] {
		b := text[len(text)-4:]
		const each = 0x01010101
		if word := (uint32(b[0]) | uint32(b[1])<<8 | uint32(b[2])<<16 | uint32(b[3])<<24) ^ '\n'*each; (word-each)&^word&(0x80*each) != 0 {
			break // one of the four is a line end
		}
		t = t.with(b[3]).with(b[2]).with(b[1]).with(b[0])
	}
	for start = len(text); start > 0 && text[start-1] != '\n'; start-- {
		t = t.with(text[start-1])
	}
	return start, t
}

func (t tally) with(b byte) tally { return t&tallies[b].keep + tallies[b].add }
