package response

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/text"
)

// A class is what a byte can be in a board.
type class uint8

const (
	filler class = iota // space and punctuation
	filled
	blank
	letter
	special // may start markup, an empty field or a character beyond ASCII
)

var classes = func() (table [256]class) {
	for kind, chars := range [...]string{filled: "123456789", blank: ".0_?-+", letter: text.LetterChars, special: `\<*,`} {
		for i := range len(chars) {
			table[chars[i]] = class(kind)
		}
	}
	for b := utf8.RuneSelf; b < len(table); b++ {
		table[b] = special
	}
	return table
}()

var mayBeBlank = text.SetOf("xXnN")

func leadingLetters(text string) (n int) {
	for n < len(text) && classes[text[n]] == letter {
		n++
	}
	return n
}

// A line is the measure of one line. A run is its cells from one word to the next.
type line struct {
	words, cells, filled int

	// Of the runs that are long enough to be a row:
	long        int  // their cells
	runs        span // from the first to the last, within the line
	wordsBefore int
}

// measure counts a line's words and cells. Markup is neither.
func (s *search) measure(text string) (l line) {
	runFrom, cellsBefore := 0, 0
	for at := 0; at <= len(text); {
		length, count, isWord := 1, 0, at == len(text)
		if !isWord {
			switch s.classes[text[at]] {
			case filler:
				at++
				continue
			case filled:
				at, l.cells, l.filled = at+1, l.cells+1, l.filled+1
				continue
			case blank:
				count = 1
			case letter:
				// Few words need a closer look.
				if length, isWord = leadingLetters(text[at:]), true; length == 1 || s.letters != 0 || mayBeBlank[text[at]] {
					count, isWord = s.cellsInLetters(text, span{at, at + length})
					l.filled += count
				}
			case special:
				length, count, isWord = specialAt(text[at:])
				l.filled += min(count, length-1) // a wide digit
			}
		}
		if l.cells += count; isWord {
			if run := l.cells - cellsBefore; run >= max(s.size-cells.MaxTypos, cells.SmallSize) {
				if l.long == 0 {
					l.runs.from, l.wordsBefore = runFrom, l.words
				}
				l.long, l.runs.to = l.long+run, at
			}
			runFrom, cellsBefore, l.words = at+length, l.cells, l.words+1
		}
		at += length
	}
	l.words-- // the end of the line
	return l
}

// cellsInLetters says what a run of letters is. A lone letter may be a typo in
// a row, so it is no word, unless it names a row or a column as in r1c2.
func (s *search) cellsInLetters(text string, run span) (count int, isWord bool) {
	word := text[run.from:run.to]
	if s.letters != 0 && s.areSymbols(text, run) {
		return len(word), false
	}
	switch first := word[0] | ' '; {
	case first == 'x' && strings.Trim(word, "xX") == "":
		return len(word), false
	case len(word) == 1:
		return 0, first == 'r' || first == 'c'
	case word == "null" || word == "None":
		return 1, false
	}
	return 0, true
}

// areSymbols tells letters that are cells from a word that is spelt with them.
func (s *search) areSymbols(text string, run span) bool {
	capitals := true
	for i := run.from; i < run.to; i++ {
		if text[i] == 'x' {
			continue
		}
		if s.letters>>cells.LetterIndex(text[i])&1 == 0 {
			return false
		}
		capitals = capitals && text[i] < 'a'
	}
	const longestWord = 11
	length := run.to - run.from
	return capitals || length == 1 || length > longestWord || length == s.shape.Size() ||
		run.from > 0 && classes[text[run.from-1]] != filler || run.to < len(text) && classes[text[run.to]] == filled
}

// specialAt reads what a special byte starts.
func specialAt(rest string) (length, count int, isWord bool) {
	switch next := rest[1:min(2, len(rest))]; rest[0] {
	case ',':
		if next == "," {
			return 1, 1, false
		}
		return 1, 0, false
	case '*':
		if next == "*" {
			return 2, 0, false
		}
		return 1, 1, false
	case '<':
		_, _, length = tagAt(rest)
		return max(1, length), 0, false
	case '\\':
		return commandLength(rest), 0, false
	}
	char, length := utf8.DecodeRuneInString(rest)
	if folded := text.FoldChar(char); classes[folded] == filled || folded == '0' || folded == '.' {
		return length, 1, false
	}
	for unicode.IsLetter(char) && length < len(rest) {
		char, width := utf8.DecodeRuneInString(rest[length:])
		if !unicode.IsLetter(char) {
			break
		}
		length, isWord = length+width, true
	}
	return length, 0, isWord
}

// commandLength measures a LaTeX command, with the arguments that hold no cell.
func commandLength(text string) int {
	length := 1 + leadingLetters(text[1:])
	if name := text[1:length]; name == "begin" || name == "end" || strings.HasSuffix(name, "color") {
		for strings.HasPrefix(text[length:], "{") {
			end := strings.IndexAny(text[length+1:], "{}\\123456789")
			if end < 0 || text[length+1+end] != '}' {
				break
			}
			length += end + 2
		}
	}
	return length
}
