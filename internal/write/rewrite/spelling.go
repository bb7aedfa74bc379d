package rewrite

import (
	"bytes"
	"io"
	"slices"

	"example.com/sudoku"
	"example.com/sudoku/internal/read"
	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/plan"
	"example.com/sudoku/internal/read/text"
)

// isOrdinary reports whether a valid entry is of the kind that reads back in every
// form. All others are read back to see.
func (s *speller) isOrdinary(e *entry) bool {
	blanks := bytes.Count(e.puzzle, []byte{0})
	return e.shape.Size() == cells.ClassicSize && e.rules == sudoku.Rules{} && (s.symbols[0] == '.' || s.symbols[0] == '0') &&
		blanks <= cells.ClassicCells-cells.FewestGivens && (blanks > cells.ClassicSize || len(e.answer) == 0) && s.isOrdinaryID([]byte(e.id))
}

// isOrdinaryID reports whether an id is a word that is too short for a board or is
// a hash, and no label.
func (s *speller) isOrdinaryID(id []byte) bool {
	isShort := len(id) < cells.ShortestBoard && nameChars.HoldsAll(id)
	switch {
	case s.form == Grid:
		return len(id) == 0
	case len(id) == hashLength && hexChars.HoldsAll(id), isUUID(id):
		return text.Letters.Count(id) > cells.MaxTypos && bytes.ContainsAny(id, "789") // so it is no 6x6 board
	}
	return isShort && (s.form != Line || hexChars.HoldsAll(id))
}

const hashLength = 32

var hexChars = text.SetOf(text.DigitChars + "abcdef")

func isUUID(id []byte) bool {
	return len(id) == hashLength+4 && hexChars.Count(id) == hashLength && id[8] == '-' && id[13] == '-' && id[18] == '-' && id[23] == '-'
}

// spell appends the plainest spelling of an entry that reads back as it is, after
// each of some others; nil stands for none. It appends nothing if there is none.
func (s *speller) spell(dst []byte, e *entry, others ...[]byte) []byte {
	for how := spelling(0); how <= allSpellings && s.canHold(e.id); how++ {
		spelt := s.appendEntry(dst, e, how)
		if !slices.ContainsFunc(others, func(after []byte) bool { return !s.readsBack(e, after, spelt[len(dst):]) }) {
			return spelt
		}
	}
	return dst
}

func (s *speller) readsBack(e *entry, after, spelt []byte) bool {
	var header []byte
	if s.form == CSV {
		if header = []byte(csvColumns + "\n"); e.rules != (sudoku.Rules{}) {
			header, after = []byte(csvColumns+","+rulesName+"\n"), nil
		}
	}
	var opts read.Options
	if usual, _ := sudoku.DefaultShape(e.shape.Size()); e.shape != usual {
		opts.Shape = e.shape
	}
	var records []*plan.Record
	for r := read.New(bytes.NewReader(slices.Concat(header, after, spelt)), "", opts); ; {
		switch event, err := r.Read(); {
		case err == io.EOF: //nolint:errorlint // an error that wraps io.EOF is a cut-off input
			return len(records) == 1+min(1, len(after)) && records[0].Err == nil && e.is(records[len(records)-1])
		case err != nil || event.Unread != nil:
			return false
		case event.Record != nil:
			records = append(records, event.Record)
		}
	}
}

func (e *entry) is(r *plan.Record) bool {
	return r.Err == nil && r.Undecided == "" && r.ID == e.id && r.Rules == e.rules && r.Puzzle.Grid.Shape() == e.shape &&
		bytes.Equal(r.Puzzle.Grid.AppendDigits(nil), e.puzzle) && len(r.MoreAnswers) == 0 &&
		r.HasAnswer == (len(e.answer) > 0) && (!r.HasAnswer || bytes.Equal(r.Answer.Grid.AppendDigits(nil), e.answer))
}
