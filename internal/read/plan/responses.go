package plan

import (
	"cmp"
	"slices"
	"strings"

	"example.com/sudoku/internal/read/names"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/text"
)

// A responseChoice is what a pattern knows of a model's texts.
type responseChoice struct {
	response *choice
	spares   []*choice // that hold the response in rows where that one does not
	rivals   []*choice // that could each be the response
}

// mostCandidates bounds the pairs of columns that are compared.
const mostCandidates = 16

// chooseResponse finds the column of a model's text. A key is bare, a prompt ends
// with its puzzle, and a copy adds nothing. Where two columns remain, only the
// user can tell.
func (p *Plan) chooseResponse() {
	p.noteContents()
	all := p.candidates()
	if len(all) == 0 {
		return
	}
	distinct := withoutCopies(p.sample, slices.Clone(all))
	lead := distinct[0]
	p.response, p.rivals, lead.role = lead, []*choice{lead}, response
	for _, col := range all {
		switch {
		case col == lead:
		case takeTurns(p.sample, lead, col):
			p.spares, col.role = append(p.spares, col), response
		case slices.Contains(distinct, col) && contends(col, lead):
			p.rivals = append(p.rivals, col)
		}
	}
}

// rivalsAfter returns the columns that could each be the response, given the plan
// before this one, whose grades cannot be taken back. That may be nil.
func (p *Plan) rivalsAfter(before *Plan) []*choice {
	if before == nil || before.response == nil || before.response.content < bareBoard || p.response == nil {
		return p.rivals
	}
	graded := p.choiceOf(before.response.column)
	if graded.role == response || slices.Contains(p.rivals, graded) || isCopy(p.sample, graded, p.response) {
		return p.rivals
	}
	return append(p.rivals, graded)
}

func (p *Plan) noteContents() {
	for _, col := range p.choices {
		if p.claimOf(col) == barred && p.answersElsewhere(col) {
			col.claim = keyOrModel
		}
	}
	for _, e := range p.sample {
		for _, f := range e.fields {
			if col := p.choices[f.number]; p.isMoreLikeResponse(e, col, f.value) {
				col.content = p.contentOf(e, col, f.value)
			}
		}
	}
}

// answersElsewhere reports whether a table of solutions has no puzzles, which must
// then be in another file.
func (p *Plan) answersElsewhere(col *choice) bool {
	if col.Sense != names.Answer || len(p.puzzles) > 0 || p.opts.NamesAnswer() {
		return false
	}
	return !slices.ContainsFunc(p.choices[1:], func(other *choice) bool { return p.claimOf(other) >= keyOrModel })
}

// isMoreLikeResponse reports whether a field strengthens its column's claim to be the response.
func (p *Plan) isMoreLikeResponse(e *entry, col *choice, v *row.Value) bool {
	switch claim := p.claimOf(col); {
	case claim == barred, col.role == puzzle, col.content == proseWithBoard:
		return false
	case claim == stranger && p.response != nil && p.response.claim == plainly:
		return false
	}
	return p.contentOf(e, col, v) > col.content
}

// candidates returns the columns that could be the response, the likeliest first.
func (p *Plan) candidates() []*choice {
	var named, others []*choice
	hasPlace := slices.ContainsFunc(p.sample, hasFailed) // for a response, if an empty one
	for _, col := range p.choices {
		hasPlace = hasPlace || col.claim == plainly && col.path != ""
		switch {
		case col.role != context || col.values == 0 || p.isShell(col):
		case col.isNamedCandidate():
			named = append(named, col)
		case col.claim == keyOrModel, col.claim == loosely, col.claim == stranger && col.content >= sentence:
			others = append(others, col)
		}
	}
	// An unknown name needs prose with a board, unless it is only to cast doubt on what may be a key.
	isKey := func(col *choice) bool { return col.claim == keyOrModel }
	if hasPlace {
		others = slices.DeleteFunc(others, isKey)
	}
	if len(named) == 0 && !slices.ContainsFunc(others, isKey) {
		others = slices.DeleteFunc(others, func(col *choice) bool { return col.claim == stranger && col.content != proseWithBoard })
	}
	slices.SortStableFunc(named, byLikelihood)
	slices.SortStableFunc(others, byLikelihood)
	return append(named, others...)[:min(len(named)+len(others), mostCandidates)]
}

// hasFailed reports whether a row has an error and an "answer" all the same, which is then a key.
func hasFailed(e *entry) bool {
	failure, answer := e.Member("error"), e.Member("answer")
	return failure != nil && answer != nil && failure.Kind != row.Word && !failure.IsEmpty() && !answer.IsEmpty()
}

func (col *choice) isNamedCandidate() bool {
	switch col.claim {
	case plainly:
		return true
	case inside:
		return col.content >= bareBoard
	case loosely:
		return col.content != token || col.Sense == names.Answer
	}
	return false
}

// isShell reports whether a column is null where other rows have a list or an object.
func (p *Plan) isShell(col *choice) bool {
	return col.content == empty && col.claim > stranger && slices.ContainsFunc(p.choices, func(inner *choice) bool {
		return inner != col && inner.content > empty && inner.claim > stranger && (inner.path == col.path || row.IsWithin(inner.path, col.path))
	})
}

func byLikelihood(a, b *choice) int {
	weight := func(col *choice) int {
		switch {
		case col.content == proseWithBoard:
			return 0
		case col.claim >= inside && col.content >= sentence:
			return 1
		case col.claim >= inside:
			return 2
		}
		return 3
	}
	return cmp.Or(weight(a)-weight(b), a.nameRank()-b.nameRank(), int(b.claim)-int(a.claim))
}

// contends reports whether a column that is no copy of the likeliest could be the response in its place.
func contends(col, lead *choice) bool {
	switch {
	case col.claim >= inside && lead.claim < inside:
		return true
	case col.claim < inside && lead.claim >= inside:
		return col.claim == loosely && col.content == proseWithBoard
	case col.content == proseWithBoard:
		return col.claim != stranger || lead.content != proseWithBoard || lead.claim <= keyOrModel
	case col.claim == keyOrModel: // an unknown name, or a status, does not show that it is a key
		return lead.claim == stranger || lead.content == token && lead.Sense != names.Answer
	case col.claim == stranger: // beside what may be a key
		return lead.content == bareBoard && lead.Sense == names.Answer && (col.content == bareBoard || lead.claim == keyOrModel)
	case lead.content == proseWithBoard:
		return col.content == sentence && col.nameRank() < lead.nameRank()
	}
	return max(col.content, lead.content) == bareBoard && min(col.content, lead.content) >= sentence
}

// takeTurns reports whether two columns of responses are never filled in one row.
func takeTurns(rows []*entry, a, b *choice) bool {
	if min(a.claim, b.claim) < loosely || min(a.content, b.content) <= token {
		return false
	}
	return !slices.ContainsFunc(rows, func(e *entry) bool { return e.fills(a) && e.fills(b) })
}

// withoutCopies drops each named column whose texts all stand within another's.
// Of two that say the same, the one with more samples stays, or else the earlier.
func withoutCopies(rows []*entry, columns []*choice) []*choice {
	for i := len(columns) - 1; i >= 0; i-- {
		part := columns[i]
		holds := func(whole *choice) bool { return whole != part && mayHold(whole, part) && isCopy(rows, part, whole) }
		fuller := func(whole *choice) bool {
			return holds(whole) && (whole.values >= part.values || !isCopy(rows, whole, part))
		}
		if slices.ContainsFunc(columns, fuller) {
			columns = slices.Delete(columns, i, i+1)
		}
	}
	return columns
}

// mayHold keeps a response from passing for a copy of the key, which a right one is.
func mayHold(whole, part *choice) bool {
	if whole.content == proseWithBoard {
		return part.content != empty || whole.claim >= part.claim
	}
	return whole.claim >= inside
}

// rivalsError asks the user to choose between columns.
func rivalsError(at text.Position, rivals []*choice) *text.Error {
	flags := make([]string, len(rivals))
	for i, col := range rivals {
		flags[i] = "--answer-field " + row.ShellWord(col.path)
	}
	return text.Errorf(text.ErrOption, at, "cannot tell which field is the response; name it with %s", strings.Join(flags, " or "))
}

// samples returns the responses of a row.
func (p *Plan) samples(e *entry) []*row.Value {
	col := p.response
	if n := slices.IndexFunc(p.spares, e.fills); n >= 0 && !e.fills(col) {
		col = p.spares[n]
	}
	if col == nil {
		return nil
	}
	return withLostSamples(&e.Value, col.path, slices.Collect(e.allIn(col)))
}

// withLostSamples puts a null for each item of a list that lacks the response, as
// one that was refused does. Items with a type are the blocks of one sample.
func withLostSamples(record *row.Value, path string, found []*row.Value) (samples []*row.Value) {
	end := strings.LastIndex(path, "[].") + len("[]")
	if end < len("[]") {
		return found
	}
	for _, item := range record.Find(path[:end]) {
		n := min(len(item.Find(path[end:])), len(found))
		if samples, found = append(samples, found[:n]...), found[n:]; n == 0 && item.Member("type") == nil {
			samples = append(samples, &row.Value{At: item.At})
		}
	}
	return append(samples, found...)
}
