package names

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// A Title is what the words above or before a board say.
type Title struct {
	Sense  Sense  // Puzzle, Answer or Unknown
	Number string // its numbers, without leading zeros
	Stem   string // its other words
	Plural bool   // as the heading of a section is
	Only   bool   // it says nothing but what the board is, and its number
}

// TitleOf reads a title such as "Solution 3".
func TitleOf(written string) (t Title) {
	const longest = 100
	if written == "" || len(written) > longest {
		return t
	}
	others, number, stem := 0, make([]byte, 0, longest), make([]byte, 0, longest)
	for _, word := range appendWords(make([]string, 0, longest/4), written) {
		if unicode.IsDigit(rune(word[0])) {
			number = append(append(number, strings.TrimLeft(word, "0")...), '.')
			continue
		}
		stem = append(append(stem, word...), ' ')
		m := known()[word]
		if word == "key" { // as a column's name it is more often an id
			m.Sense = Answer
		}
		switch {
		case !m.IsBoard():
			others++
		case t.Sense != Answer: // "Answer to puzzle 3" and "Puzzle 3 solution" are both answers
			t.Sense, t.Plural = m.Sense, strings.HasSuffix(word, "s")
		}
	}
	t.Number, t.Stem, t.Only = string(number), string(stem), t.Sense != Unknown && others == 0
	return t
}

// MayNameAnswer is a quick test that is true of every title whose Sense is Answer.
func MayNameAnswer(written []byte) bool {
	starts, last := wordStarts(), 0
	for i, b := range written {
		if last = (last<<5 | int(b&31)) & (len(starts) - 1); starts[last] == Answer && startsWithAnswer(written[i-2:]) {
			return TitleOf(string(written)).Sense == Answer
		}
	}
	return false
}

// startsWithAnswer tells "solved" from "solving" without the cost of TitleOf.
func startsWithAnswer(written []byte) bool {
	return slices.ContainsFunc(answerWords(), func(word string) bool {
		rest := written
		for _, letter := range word {
			char, width := utf8.DecodeRune(rest)
			if rest = rest[width:]; unicode.ToLower(char) != letter {
				return false
			}
		}
		return true
	})
}

var answerWords = sync.OnceValue(func() []string {
	words := []string{"key"}
	for word, m := range known() {
		if m.Sense == Answer {
			words = append(words, word)
		}
	}
	return words
})

// MayBeLabel is as quick, and is also true of a title that starts with a letter and says only what a board is.
func MayBeLabel(written []byte) bool {
	return len(written) > 2 && wordStarts()[startOf(written)] != Unknown && TitleOf(string(written)).Only || MayNameAnswer(written)
}

// wordStarts has the sense of each word for a board, by its first three letters.
var wordStarts = sync.OnceValue(func() *[1 << 15]Sense {
	var starts [1 << 15]Sense
	starts[startOf("key")] = Answer
	for word, m := range known() {
		if m.IsBoard() && len(word) > 2 { // the table also has a comma
			starts[startOf(word)] = max(starts[startOf(word)], m.Sense)
		}
	}
	return &starts
})

func startOf[Word string | []byte](word Word) int {
	return int(word[0]&31)<<10 | int(word[1]&31)<<5 | int(word[2]&31)
}

// IsLabel reports whether a line says what the board below it is.
func IsLabel(line string) bool {
	hasColon := strings.HasSuffix(strings.TrimRight(line, " *"), ":")
	if words := strings.TrimLeftFunc(line, isNoLetter); !hasColon && (len(words) < 3 || wordStarts()[startOf(words)] == Unknown) {
		return false // which is far quicker to see
	}
	t := TitleOf(line)
	return t.Only || t.Sense != Unknown && hasColon
}

func isNoLetter(char rune) bool { return !unicode.IsLetter(char) }

// IDOf returns a title as an id, unless it only says what the board is.
func IDOf(title string) string {
	isBullet := len(title) == 1 && strings.Contains("-*+", title)
	if isBullet || !strings.ContainsAny(title, "0123456789") && TitleOf(title).Only {
		return ""
	}
	return strings.Trim(title, " \t:,;")
}

// AgreesWith reports whether two titles could be of one puzzle.
func (t Title) AgreesWith(other Title) bool {
	return t.Number == "" || other.Number == "" || t.Number == other.Number
}

// GroupOf returns a name without its words for boards: "hard" for both hard_puzzles and solutions.hard.
func GroupOf(name string) string {
	return strings.Join(slices.DeleteFunc(Words(name), func(word string) bool { return known()[word].IsBoard() }), " ")
}

// NamesSolutions reports whether a variable, a sheet, or a file or a folder in a path, is named as one of solutions.
func NamesSolutions(path string) bool {
	parts := strings.Split(path, "/")
	return hasNoun(strings.Join(parts[max(0, len(parts)-2):], " "), "solution answer key")
}
