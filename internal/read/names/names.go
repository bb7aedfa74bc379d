// Package names has the one table of what fields and titles are called. Content
// decides what a value is; a name only breaks ties.
package names

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// A Sense is what a field holds, going by its name.
type Sense uint8

// The senses.
const (
	Unknown Sense = iota
	Puzzle
	Answer
	Response // a model's output
	ID
	Map      // one label or flag for each cell, which is no board however it looks
	Thinking // a model's notes, which hold drafts and no final answer
	Numbers  // counts, token ids and the like
)

// A Meaning is what a name says.
type Meaning struct {
	Sense Sense
	Rank  int // among the names of its sense; the lowest is preferred

	// Certain names are used for nothing else, so whatever they hold is meant to
	// be a board. "clues" is a board in one set and a count in another.
	Certain bool

	// AlsoResponse marks a name that is used for a model's output among other things.
	// MayBeKey adds that it is the response only where nothing else could be, as "answer" is.
	AlsoResponse, MayBeKey bool
}

// Ranks beside those of the listed names.
const (
	Flagged  = -1 // the user named it
	Unlisted = 100
)

// table lists the names of each sense best first, the certain ones before the comma.
// A name that is not listed goes by the first row that has one of its words.
var table = []struct {
	sense        Sense
	names, words string
}{
	{ID, "id puzzleid customid uid uuid , name index idx key no nr number ref", "id"},
	{Numbers, "", "count num length len tokens token time size ids hash score reason"},
	{Thinking, "reasoning reasonings thinking thought thoughts logprobs ,", "reasoning thinking logprobs"},
	{Response, "response responses modelresponse completion completions modeloutput modelanswer generation " +
		"generations generatedtext prediction predictions pred reply resps ,",
		"response responses resps completion completions prediction predictions generation"},
	{Map, "regions region boxes blocks zones areas cages groups mask masks pencilmarks colors colours ,",
		"region regions mask masks cage cages zone zones"},
	{Answer, "solution solutions , answer answers solved label labels target targets groundtruth ideal gts " +
		"expected output", "solution solutions answer answers solved out output target labels truth"},
	{Puzzle, "puzzle puzzles quizzes quiz , initialboard board boards grid grids sudoku question questions problem " +
		"givens clues mission initial unsolved input inputs prompt prompts",
		"puzzle puzzles board grid sudoku unsolved inputs prompt question"},
}

// alsoResponses are used for a model's output among other things.
const alsoResponses = "output outputs predicted generated result text content message messages choices answer"

// known is built on first use, to keep it out of every start-up.
var known = sync.OnceValue(func() map[string]Meaning {
	meanings := map[string]Meaning{}
	for _, entry := range table {
		certain := true
		for rank, name := range strings.Fields(entry.names) {
			certain = certain && name != ","
			meanings[name] = Meaning{Sense: entry.sense, Rank: rank, Certain: certain}
		}
	}
	for _, name := range strings.Fields(alsoResponses) {
		m := meanings[name]
		m.AlsoResponse, m.MayBeKey = true, name == "answer"
		meanings[name] = m
	}
	return meanings
})

var rowOfWord = sync.OnceValue(func() map[string]int {
	rows := map[string]int{}
	for i, entry := range slices.Backward(table) {
		for _, word := range strings.Fields(entry.words) {
			rows[word] = i
		}
	}
	return rows
})

// Of returns what a name says, whatever its case and punctuation.
func Of(name string) Meaning {
	const longestName = 256
	if m, ok := known()[name]; ok || len(name) > longestName || !strings.ContainsFunc(name, unicode.IsLetter) {
		return m
	}
	words := Words(name)
	if m, ok := known()[strings.Join(words, "")]; ok {
		return m
	}
	has := func(list string) bool {
		return slices.ContainsFunc(words, func(w string) bool { return Among(list, w) })
	}
	m, first := Meaning{Rank: Unlisted}, len(table)
	for _, word := range words {
		if i, ok := rowOfWord()[word]; ok && i < first {
			m.Sense, first = table[i].sense, i
		}
	}
	switch {
	case m.Sense != Answer:
	case has("model llm predicted pred generated"):
		m.Sense = Response
	case has("output final") && !has("expected target true"):
		m.AlsoResponse = true
	}
	return m
}

// IsBoard reports whether the name is that of a puzzle or an answer.
func (m Meaning) IsBoard() bool { return m.Sense == Puzzle || m.Sense == Answer }

// IsModels reports whether the name may be that of a model's output.
func (m Meaning) IsModels() bool { return m.Sense == Response || m.AlsoResponse }

// IsNeverBoard reports whether what has the name is no board, however it looks.
func (m Meaning) IsNeverBoard() bool { return m.Sense == Map || m.Sense == Thinking }

// Within returns the meaning of a field inside another: "solution.grid" is an
// answer, and all of "response" is a model's.
func (m Meaning) Within(outer Meaning) Meaning {
	if m.Rank == Flagged || m.Sense == ID || m.IsNeverBoard() {
		return m
	}
	isVague := m.Sense == Unknown || m.Sense == Numbers
	inherits := false
	switch outer.Sense {
	case Map, Thinking:
		return outer
	case Response:
		inherits = m.Sense != Response && (m.Sense != Puzzle || !m.Certain)
	case Answer:
		inherits = !outer.AlsoResponse && (isVague || m.Sense == Puzzle && !m.Certain)
	case Puzzle:
		inherits = isVague || outer.Rank == Flagged && m.Sense == Puzzle
	}
	if inherits {
		m.Sense, m.Rank, m.Certain = outer.Sense, outer.Rank, false
	}
	return m
}

// HeadsColumn reports whether a name is one that data sets give to a column of boards or ids.
func HeadsColumn(name string) bool {
	switch m := Of(name); m.Sense {
	case Unknown, Numbers:
		return false
	case ID:
		return m.Certain
	default:
		return m.Rank != Unlisted || len(Words(name)) <= 3 // or it is a sentence
	}
}

// IsTotal reports whether a table's row is the sum of the others, going by its first field.
func IsTotal(first string) bool {
	words := Words(first)
	return len(words) > 0 && len(words) <= 2 && Among("total totals subtotal grand sum count average mean", words[0])
}

// Among reports whether a word is in a list that spaces part.
func Among(list, word string) bool {
	for listed := range strings.SplitSeq(list, " ") {
		if listed == word {
			return true
		}
	}
	return false
}

// Words splits snake_case, camelCase and plain words, in lower case. Numbers
// are words of their own.
func Words(name string) []string { return appendWords(make([]string, 0, 4), name) }

// appendWords is apart so that Words is inlined, and a few words need no allocation.
func appendWords(words []string, name string) []string {
	from, last := 0, ' '
	for at, char := range name {
		isDigit := unicode.IsDigit(char)
		isPart := isDigit || unicode.IsLetter(char)
		if from < at && (!isPart || isDigit != unicode.IsDigit(last) || unicode.IsUpper(char) && unicode.IsLower(last)) {
			words, from = append(words, strings.ToLower(name[from:at])), at
		}
		if last = char; !isPart {
			_, width := utf8.DecodeRuneInString(name[at:])
			from = at + width
		}
	}
	if from < len(name) {
		words = append(words, strings.ToLower(name[from:]))
	}
	return words
}

// NamesSudoku reports whether the name of a board is one that other programs have
// no use for, as they have for "input" and "expected".
func NamesSudoku(name string) bool {
	return hasNoun(name, "puzzle sudoku board solution solved answer key")
}

// hasNoun reports whether a name has one of some words, or its plural.
func hasNoun(name, list string) bool {
	return slices.ContainsFunc(Words(name), func(word string) bool { return Among(list, strings.TrimSuffix(word, "s")) })
}
