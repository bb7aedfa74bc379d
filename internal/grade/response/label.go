package response

import (
	"strings"

	"example.com/sudoku/internal/read/text"
)

// labelOf returns the word and the length of a label such as "- **Row 3:**".
func labelOf(line string) (word string, length int) {
	rest := trimLeft(line, bullets)
	if word = rest[:leadingLetters(rest)]; word == "" {
		return "", 0
	}
	number := strings.TrimPrefix(rest[len(word):], " ")
	if rest = trimLeft(number, text.Digits); len(rest) == len(number) {
		return "", 0
	}
	if rest = trimLeft(rest, emphasis); strings.HasPrefix(rest, "(") {
		_, rest, _ = strings.Cut(rest[:min(len(rest), longestTag)], ")")
		if rest = trimLeft(rest, emphasis); rest != "" && (rest[0] == ':' || rest[0] == '=') && !isRowLabel(word) {
			return word, len(line)
		}
		return "", 0
	}
	if rest == "" || rest[0] != ':' && rest[0] != '=' {
		return "", 0
	}
	return word, len(line) - len(strings.TrimPrefix(rest[1:], "**"))
}

var bullets, emphasis, ruleSigns = text.SetOf("-*> \t"), text.SetOf("* "), text.SetOf("-+|=: \r")

func trimLeft(line string, set *text.Set) string {
	for line != "" && set[line[0]] {
		line = line[1:]
	}
	return line
}

func isRowLabel(word string) bool { return isOneOf(word, "row", "r") }

// isCheckLabel reports whether a word names a unit that is only ever checked,
// and never part of an answer.
func isCheckLabel(word string) bool {
	return isOneOf(word, "c", "col", "column", "b", "box", "block", "subgrid", "square")
}

func isOneOf(word string, choices ...string) bool {
	for _, choice := range choices {
		if len(word) == len(choice) && strings.EqualFold(word, choice) {
			return true
		}
	}
	return false
}
