package response

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"example.com/sudoku"
	"example.com/sudoku/internal/read/cells"
)

// isAmended reports whether a tag or a block has cells beside its boards that disagree
// with the answer: another row, some cells after an "or", or a cell by its name. It may
// quote the rows of its boards and of the puzzle, the digits in order, and, if it says
// so, the answer's columns and boxes.
func (s *search) isAmended(part span, answer sudoku.Grid, boards []sudoku.Grid) bool {
	text := s.look(part)
	all := slices.Concat(inOrder(s.size), s.puzzle.Grid.AppendDigits(nil))
	for _, board := range boards {
		all = board.AppendDigits(all)
	}
	if slices.ContainsFunc(wordsIn(text), func(word string) bool { return len(word) > 1 && isCheckLabel(word) }) {
		columns, boxes := unitsOf(answer)
		all = slices.Concat(all, columns, boxes)
	}
	units := s.spellUnits(all)
	var run []byte
	isChoice, afterRow, blanks := false, true, 0
	for at := 0; at <= len(text); {
		length, isBreak, word := 1, at == len(text), ""
		switch {
		case isBreak:
		case text[at] == '\n':
			isBreak = len(run) > 0
		case s.classes[text[at]] == filled:
			run = append(run, text[at])
		case s.classes[text[at]] == blank:
			blanks++
		case s.classes[text[at]] == special:
			length, _, isBreak = specialAt(text[at:])
		case s.classes[text[at]] == letter:
			length = leadingLetters(text[at:])
			if word = text[at : at+length]; s.letters != 0 && s.areSymbols(text, span{at, at + length}) {
				run = append(run, strings.ToUpper(word)...)
			} else if isBreak = true; isRowLabel(word) || isCheckLabel(word) {
				_, label := labelOf(text[at:min(len(text), at+longestLead)])
				length = max(length, min(label, len(word)+len(" 10")))
			}
		}
		if at += length; !isBreak {
			continue
		}
		if strays := s.countStrays(run, units, blanks > cells.MaxTypos); isChoice && strays > 0 ||
			strays >= max(s.size-s.size/3, cells.SmallSize) && len(slices.Compact(slices.Sorted(slices.Values(run)))) > cells.MaxTypos {
			return true
		}
		// An "or" offers other cells if it comes straight after a row, and not within a sentence.
		afterRow = len(run) >= s.size || afterRow && len(run) == 0
		isChoice = afterRow && isOneOf(word, "or") || isChoice && len(run) == 0 && isRowLabel(word)
		run, afterRow, blanks = run[:0], afterRow && word == "", 0
	}
	return s.renamesCell(text, answer)
}

// spellUnits returns the symbols of each of some units, without their blanks.
func (s *search) spellUnits(all []byte) map[string]bool {
	units := map[string]bool{}
	for unit := range slices.Chunk(all, s.size) {
		var symbols, numbers []byte
		for _, digit := range unit {
			if digit != 0 {
				symbols, numbers = append(symbols, s.puzzle.Symbol(int(digit))...), strconv.AppendInt(numbers, int64(digit), 10)
			}
		}
		for _, spelt := range [...]string{string(symbols), string(numbers), inLetters(unit)} {
			units[strings.ToUpper(strings.ReplaceAll(spelt, "0", ""))] = true
		}
	}
	return units
}

// inLetters writes digits with A for 10.
func inLetters(digits []byte) string {
	var spelt []byte
	for _, digit := range digits {
		spelt = strconv.AppendInt(spelt, int64(digit), cells.MaxSize+1)
	}
	return string(spelt)
}

// countStrays returns the most symbols of a run that stand between two whole units and
// are in none. A label is one.
func (s *search) countStrays(run []byte, units map[string]bool, isSparse bool) (most int) {
	for strays := 0; len(run) > 0; {
		length := min(len(run), 2*s.size)
		for length > 0 && !units[string(run[:length])] {
			length--
		}
		// Within a full row, a sparse one matches by chance.
		if isChance := !isSparse && length < s.size-1 && (length < len(run) || strays > 1); length == 0 || isChance {
			length, strays = 1, strays+1
		} else if length >= s.size-1 {
			strays = 0
		}
		most, run = max(most, strays), run[length:]
	}
	return most
}

var namedCell = sync.OnceValue(func() *regexp.Regexp {
	const cell, verb = `(?:\br(?:ow )?|\()(\d+)(?:,? ?c(?:ol |olumn )?|, ?)(\d+)\)?`, `[=:→]|->|is|(?:could|may|might|should|can) (?:also )?be`
	return regexp.MustCompile(`(?im)` + cell + ` *(?:` + verb + `) *(\d+) *(?:[.,;)]|$)`)
})

// renamesCell reports whether a text gives a cell another digit than the answer has, as "r9c9 = 5" may.
func (s *search) renamesCell(text string, answer sudoku.Grid) bool {
	if s.symbols != "" || !strings.ContainsAny(text, "cC(") {
		return false
	}
	digits := answer.AppendDigits(nil)
	return slices.ContainsFunc(namedCell().FindAllStringSubmatch(text, -1), func(found []string) bool {
		row, _ := strconv.Atoi(found[1])
		column, _ := strconv.Atoi(found[2])
		digit, _ := strconv.Atoi(found[3])
		return min(row, column) >= 1 && max(row, column) <= s.size && int(digits[(row-1)*s.size+column-1]) != digit
	})
}
