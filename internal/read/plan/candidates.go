package plan

import (
	"bytes"
	"slices"
	"strings"

	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/format"
	"example.com/sudoku/internal/read/names"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/text"
)

// A column's claim to be the response rests on its name and on its texts.

// A claim is what a column's name says for its being the response.
type claim uint8

const (
	unasked    claim = iota // see claimOf
	barred                  // a puzzle, a key, an id, notes or an error
	stranger                // says nothing
	keyOrModel              // "answer"
	loosely                 // "output", "text"
	inside                  // any field within a response
	plainly                 // "response", "completion", a model's message, or a flag
)

// asideWords mark text that a harness writes around a response.
var asideWords = strings.Fields("error errors exception traceback refusal instruction instructions system " +
	"gold golden reference references expected feedback comment note notes description")

func (p *Plan) claimOf(col *choice) claim {
	if col.claim == unasked {
		col.claim = p.judgeName(col)
	}
	return col.claim
}

func (p *Plan) judgeName(col *choice) claim {
	leaf := col.own
	// A data set names the leaves of a struct with dots.
	if dot := strings.LastIndexByte(col.name, '.'); dot >= 0 && col.own.Rank != names.Unlisted+1 {
		leaf = names.Of(col.name[dot+1:])
	}
	switch {
	case p.opts.NamesAnswer():
		named := p.schema.flags[1]
		if strings.EqualFold(col.path, named.path) { // one chat may be named for both its sides
			*named.found = true
		}
		return flaggedClaim(col, leaf, named.path)
	case col.path == "" && p.sample[0].Format == format.JSON:
		return plainly
	case col.Rank == names.Flagged, isAside(col):
		return barred
	case col.Sense == names.Response && leaf.IsModels():
		return plainly
	case col.Sense == names.Response:
		return inside
	case col.Sense == names.Puzzle:
		return barred
	case col.ModelRank == names.MaybeKey:
		return keyOrModel
	case col.ModelRank != 0, col.Sense == names.Unknown && leaf.IsModels():
		return loosely
	case col.Sense == names.Unknown, col.Sense == names.Numbers:
		return stranger
	}
	return barred
}

func flaggedClaim(col *choice, leaf names.Meaning, flag string) claim {
	switch {
	case col.Sense != names.Response:
		return barred
	case strings.EqualFold(col.path, flag):
		return plainly
	case col.Rank != names.Flagged && !row.IsWithin(col.path, flag):
		return barred
	case leaf.IsModels():
		return plainly
	}
	return inside
}

func isAside(col *choice) bool {
	if col.Sense == names.Thinking || col.Sense == names.Map || col.Sense == names.ID {
		return true
	}
	return slices.ContainsFunc(names.Words(col.path), func(word string) bool { return slices.Contains(asideWords, word) })
}

// nameRank orders the names of a response, the likeliest first.
func (col *choice) nameRank() int {
	switch {
	case col.Sense == names.Response:
		return col.Rank
	case col.ModelRank != 0:
		return col.ModelRank
	}
	return names.MaybeKey - 1
}

// A contentKind is the most response-like content seen in a column.
type contentKind uint8

const (
	empty    contentKind = iota
	token                // a number, a status, a label or the prompt
	sentence             // with no board
	bareBoard
	proseWithBoard
)

func (p *Plan) contentOf(e *entry, col *choice, v *row.Value) contentKind {
	switch {
	case v.IsEmpty():
		return empty
	case v.IsScalar() && text.Digits.Count(v.Text) < cells.SmallCells:
		return contentOfWords(v.Text)
	case len(v.Text) > cells.MaxValue:
		return proseWithBoard
	}
	switch b := p.Board(v); {
	case !b.Present():
		return contentOfWords(v.Text)
	case !b.Embedded:
		return bareBoard
	case col.claim != plainly && (col.own.Sense == names.Puzzle || p.isPrompt(e, col, v)):
		return token
	}
	return proseWithBoard
}

func contentOfWords(said []byte) contentKind {
	said = bytes.TrimSpace(said)
	if bytes.IndexByte(said, ' ') > 0 && (len(said) > cells.ClassicCells || bytes.ContainsAny(said[len(said)-1:], ".!?")) {
		return sentence
	}
	return token
}

// isPrompt reports whether the last board of a text is the row's puzzle.
func (p *Plan) isPrompt(e *entry, col *choice, v *row.Value) bool {
	own := e.in(p.chief())
	if own == nil {
		return false
	}
	if col.claim == stranger && bytes.HasPrefix(v.Text, []byte("{")) { // a record's own fields, stored as text
		return true
	}
	found := slices.DeleteFunc(p.All(v), func(r row.Row) bool { return r.Board.Size == 0 })
	return len(found) > 0 && cells.Same(p.Board(own), found[len(found)-1].Board)
}

// isCopy reports whether all that one column says stands within another's texts.
func isCopy(rows []*entry, part, whole *choice) bool {
	for _, e := range rows {
		texts := e.squeezedIn(whole)
		for _, copied := range e.squeezedIn(part) {
			isRemark := part.content >= bareBoard && text.Digits.Count([]byte(copied)) < cells.SmallCells // such as "[invalid]"
			if !isRemark && !slices.ContainsFunc(texts, func(t string) bool { return strings.Contains(t, copied) }) {
				return false
			}
		}
	}
	return true
}

// squeezedIn returns the letters and digits of a column's texts, which extracting an answer keeps.
func (e *entry) squeezedIn(col *choice) (texts []string) {
	for v := range e.allIn(col) {
		if !v.IsEmpty() {
			texts = append(texts, strings.Map(squeeze, ResponseText(v)))
		}
	}
	return texts
}

func squeeze(char rune) rune {
	if char < 0x80 && !text.Digits[char] && !text.Letters[char] {
		return -1
	}
	return char
}

func (e *entry) fills(col *choice) bool {
	return slices.ContainsFunc(e.fields, func(f field) bool { return f.column == col.column && !f.value.IsEmpty() })
}
