package logs

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"example.com/sudoku"
	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/names"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/text"
)

func (s *set) where(test func(*column) bool) (found []*column) {
	for _, c := range s.columns {
		if c.isSeen && c.isFlagged == (s.responseFlag.given != "") && test(c) {
			found = append(found, c)
		}
	}
	return found
}

// candidates returns the columns that could each be the response. This is the strict rule.
func (s *set) candidates() []*column {
	isNamed := func(c *column) bool {
		return c.kind == named && c.content >= sentence || c.kind == inside && c.content >= bareBoard
	}
	if found := s.where(isNamed); found != nil {
		return append(found, s.rivalsOf(found[0], func(c *column) bool { return c.kind < inside })...)
	}
	open := s.where(func(c *column) bool { return c.kind == loose && c.content >= sentence })
	if i := slices.IndexFunc(open, func(c *column) bool { return c.content >= bareBoard && c.hasMistake }); i >= 0 {
		return append(open, s.rivalsOf(open[i], func(c *column) bool { return c.kind < loose })...)
	}
	open = append(open, s.where(func(c *column) bool { return c.isUnnamed() && c.content >= bareBoard })...)
	// Beside prose, bare solutions under an unknown name are its key.
	if slices.ContainsFunc(open, func(c *column) bool { return c.content == proseWithBoard }) {
		open = slices.DeleteFunc(open, func(c *column) bool { return c.isUnnamed() && c.isLikeKey() })
	}
	if place := s.place(); open == nil && (place != nil || s.hasFailures) {
		return place
	}
	open = append(open, s.where(func(c *column) bool {
		return c.kind == answer && c.content >= sentence && (open == nil || !c.isLikeKey())
	})...)
	keys := s.where(func(c *column) bool {
		return c.kind == key && c.content >= bareBoard || c.kind == answer && c.isLikeKey()
	})
	if open == nil && s.mode == Responses && s.puzzle == nil {
		open = keys
	}
	if len(open) != 1 || open[0].kind != answer && (open[0].content != bareBoard || keys != nil && !slices.Contains(keys, open[0])) {
		return open
	}
	// It may be the key, so nothing else may be the response.
	return slices.Concat(open, s.place(), s.where(func(c *column) bool {
		switch isLikeKey := open[0].isLikeKey(); {
		case c.kind == unknown && c.content < bareBoard:
			return c.content != number && (c.content != label || isLikeKey)
		case c.kind == aside:
			return c.content >= bareBoard && isLikeKey
		}
		return c.kind == loose && c.content == label
	}))
}

func (c *column) isUnnamed() bool { return c.kind == unknown || c.kind == question }

// rivalsOf returns the columns with boards, among some, that cast doubt on one with a better name.
func (s *set) rivalsOf(lead *column, among func(*column) bool) []*column {
	return s.where(func(c *column) bool {
		switch {
		case !among(c), c.kind < question, c.content < bareBoard, c.isLikeKey():
			return false
		case c.kind == loose:
			return true
		case c.kind == answer:
			return false
		}
		// The lead may be the best of its samples, be the key, or be missing where this stands in its place.
		return c.inList && !lead.inList && isCopy(s.sample, lead, c) || s.isAlwaysRight(lead) && !s.isAlwaysRight(c) || s.takeTurns(lead, c)
	})
}

// place returns the column that would hold the responses, where all requests have failed so far.
func (s *set) place() []*column {
	places := s.where(func(c *column) bool { return c.kind >= inside || c.kind == loose && c.content == empty })
	weight := func(c *column) []int {
		return []int{len(cmp.Or(c.harness, new(harness)).name), int(c.kind), int(c.content)}
	}
	if places == nil {
		return nil
	}
	return []*column{slices.MaxFunc(places, func(a, b *column) int { return slices.Compare(weight(a), weight(b)) })}
}

// takeTurns reports whether no record fills two of some columns.
func (s *set) takeTurns(columns ...*column) bool {
	return !slices.ContainsFunc(s.sample, func(r *record) bool {
		return len(slices.DeleteFunc(slices.Clone(columns), func(c *column) bool { return !isFilled(r.samplesIn(c)) })) > 1
	})
}

// chooseResponses returns the candidates that are no copies. They are rivals, unless
// they take turns.
func (s *set) chooseResponses() (columns []*column, areRivals bool) {
	columns, s.copies = s.candidates(), nil
	slices.SortStableFunc(columns, func(a, b *column) int { return int(b.kind) - int(a.kind) })
	if len(columns) > mostCandidates {
		return columns[:mostCandidates], true
	}
	for i, part := range slices.Backward(columns) {
		holder := slices.IndexFunc(columns, func(whole *column) bool {
			mayHold := whole != part && part.content >= sentence && (whole.content == proseWithBoard || whole.kind >= inside)
			if whole.inList && whole.kind < loose && part.kind >= loose { // it may as well be a list of drafts
				mayHold = slices.Contains(names.Words(part.path), "best")
			}
			return mayHold && isCopy(s.sample, part, whole) && (whole.inList || !part.inList || !isCopy(s.sample, whole, part))
		})
		if holder < 0 {
			continue
		}
		// An answer that was taken from prose stays a copy; any other may prove a rival.
		if whole := columns[holder]; part.kind > whole.kind || part.content >= whole.content {
			s.copies = append(s.copies, [2]*column{part, whole})
		}
		columns = slices.Delete(columns, i, i+1)
	}
	areNamed := !slices.ContainsFunc(columns, func(c *column) bool { return c.kind < loose || c.content < sentence })
	return columns, len(columns) > 1 && (!areNamed || !s.takeTurns(columns...))
}

// mostCandidates bounds the pairs of columns that are compared.
const mostCandidates = 16

func isFilled(samples []*row.Value) bool {
	return slices.ContainsFunc(samples, func(v *row.Value) bool { return !v.IsEmpty() })
}

// isCopy reports whether all that one column says stands within another's texts, as
// an extracted answer and a best sample do.
func isCopy(records []*record, part, whole *column) bool {
	for _, r := range records {
		texts := r.samplesIn(whole)
		for _, v := range r.samplesIn(part) {
			isRemark := part.content >= bareBoard && v.IsScalar() && text.Digits.Count(v.Text) < cells.SmallCells // such as "[invalid]"
			if !isRemark && !v.IsEmpty() && !slices.ContainsFunc(texts, func(t *row.Value) bool { return r.quotes(t, v) }) {
				return false
			}
		}
	}
	return true
}

// quotes reports whether a text has the letters and digits of another, which extracting
// an answer keeps, or gives the same answer.
func (r *record) quotes(whole, part *row.Value) bool {
	squeeze := func(char rune) rune {
		if char < 0x80 && !text.Digits[char] && !text.Letters[char] {
			return -1
		}
		return char
	}
	return part.IsScalar() && bytes.Contains(whole.Text, part.Text) ||
		strings.Contains(strings.Map(squeeze, Text(whole)), strings.Map(squeeze, Text(part))) ||
		!r.Board(part).Embedded && r.answerIn(part) != sudoku.Grid{} && r.answerIn(part) == r.answerIn(whole)
}
