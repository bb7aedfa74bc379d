package logs

import (
	"cmp"
	"slices"

	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/text"
)

// A set is like records: those of one list, or under one header.
type set struct {
	name    string
	header  *row.Header
	mode    Mode
	root    *column
	columns []*column

	puzzleFlag, responseFlag, idFlag flag

	// The sample is the first records, and each later one that has shown more.
	sample      []*record
	isChosen    bool
	isSure      bool // some record is about Sudoku
	hasFailures bool
	given       int
	isUntold    bool // the user has not heard of its fields

	puzzle, id *column
	symbols    string
	responses  []*column    // several if they take turns
	copies     [][2]*column // each first has so far stood within the second
}

// isNamed reports whether the response is a field that no unnamed one could displace.
func (s *set) isNamed() bool {
	return len(s.responses) > 0 && s.responses[0].kind == named && s.responses[0].content >= sentence
}

// choose chooses the fields of a set from its first records.
func (l *log) choose(s *set, records []*record) {
	votes, fromZero, notFromZero := map[*column]int{}, false, false
	for _, r := range records {
		if c := r.likeliestPuzzle().column; c != nil {
			if votes[c]++; votes[c] > votes[s.puzzle] {
				s.puzzle = c
			}
		}
	}
	if l.mode == Responses && 2*votes[s.puzzle] <= len(records) {
		s.puzzle = nil // a few responses are unfinished
	}
	for _, r := range records {
		r.study()
		if b := r.puzzleBoard(); b.Size != 0 {
			speaksFor, against := cells.CountsFromZero(b)
			if fromZero, notFromZero = fromZero || speaksFor, notFromZero || against; speaksFor {
				s.symbols = cells.FromZero(b.Size)
			}
		}
	}
	if notFromZero {
		s.symbols = ""
	}
	s.sample, s.isChosen = records, true
	l.chooseAgain(s, nil)
}

// chooseAgain chooses the response in the light of one more record, which may be nil.
// Grades cannot be taken back, so a new choice must say what the old one did.
func (l *log) chooseAgain(s *set, r *record) {
	earlier, before := s.sample, s.responses
	if r != nil {
		earlier = earlier[:min(len(earlier), 4*sampleSize)]
		s.sample = append(earlier, r)
	}
	chosen, areRivals := s.chooseResponses()
	for _, old := range before {
		isKept := func(c *column) bool { return c == old || isCopy(earlier, old, c) }
		if old.content >= bareBoard && !slices.ContainsFunc(chosen, isKept) {
			chosen, areRivals = append(chosen, old), true
		}
	}
	if s.responses, s.isUntold = chosen, true; areRivals && l.mode != Puzzles {
		at := cmp.Or(r, s.sample[0]).Start()
		l.fail(text.ErrOption, at, s.isSure, "cannot tell which field is the response; name it with %s", flagsFor(chosen))
	}
}
