package plan

import (
	"slices"
	"strings"

	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/chat"
	"example.com/sudoku/internal/read/format"
	"example.com/sudoku/internal/read/names"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/text"
)

// A FreeValue is a value that has no part in the verdict.
type FreeValue struct {
	*row.Value
	Longest int
	Allows  func([]byte) bool // if set, says which longer texts will do

	// IsID says that it may not be a text that names.MayNameAnswer, since the row could then be a solution.
	IsID bool

	// Only, if not nil, lists all the texts that will do.
	Only []string

	// Echoes, if set, is an earlier value whose numbers it must have.
	Echoes *row.Value

	// AnyKind says that another kind of scalar, or a short list, would do too.
	AnyKind bool

	// IsIgnored says that it is a list, and that any other without objects would do.
	IsIgnored bool

	// IsLoose marks a freedom that few files use, and that takes time to check.
	IsLoose bool
}

func (t *RowTemplate) freeField(plan *Plan, c *choice, v *row.Value) {
	switch longest := plan.longestContext(c); {
	case c.role == ignored:
		t.Free = append(t.Free, FreeValue{Value: v, Longest: cells.MaxValue})
	case plan.mayHidePuzzle(c):
		t.Free = append(t.Free, FreeValue{Value: v, Longest: cells.MostOfBoard - 1, Allows: isNoPuzzle, IsIgnored: v.Kind == row.List})
	case c.IsNeverBoard():
		t.Free = append(t.Free, FreeValue{Value: v, Longest: cells.MaxValue, IsIgnored: v.Kind == row.List})
	case !slices.Contains(chat.RoleKeys, strings.ToLower(c.name)):
		isAside := c.role == context && (c.Sense == names.Unknown || c.Sense == names.Numbers) && !c.AlsoResponse
		t.Free = append(t.Free, FreeValue{Value: v, Longest: longest, Allows: plan.testOfContext(c), AnyKind: isAside})
	}
}

// isNoPuzzle is a quick test of a mask: a puzzle has more digits than 0, 1 and 2.
func isNoPuzzle(written []byte) bool { return !fromThree.HoldsAny(written) }

var fromThree = text.SetOf(text.DigitChars[3:])

// freePair lets the numbers of two titles vary together.
func (t *RowTemplate) freePair(first, second row.Value) {
	first.Syntax, second.Syntax = format.Numbered, format.Numbered
	t.Free = append(t.Free, FreeValue{Value: &first, Longest: cells.MaxRow})
	if t.Free = append(t.Free, FreeValue{Value: &second, Longest: cells.MaxRow}); text.Digits.HoldsAny(first.Text) {
		t.Free[len(t.Free)-1].Echoes = &first
	}
}

// freeNumbers lets the numbers vary that stand beside words in a text, and so are no cells.
func (t *RowTemplate) freeNumbers(v *row.Value) {
	isWord := func(from int) bool {
		return from >= 0 && from+2 <= len(v.Text) && text.Letters.HoldsAll(v.Text[from:from+2])
	}
	at, from := v.At, 0
	for _, s := range text.AppendWords(nil, v.Text, cells.WordBreaks) {
		if text.Digits.HoldsAll(s.In(v.Text)) && (isWord(s.From-3) || isWord(s.To+1)) {
			at, from = at.After(v.Text[from:s.From]), s.From
			number := &row.Value{At: at, Text: s.In(v.Text), Syntax: format.Numbered}
			t.Free = append(t.Free, FreeValue{Value: number, Longest: cells.SmallSize * 2, IsLoose: true})
		}
	}
}

// freeLines lets the numbers vary in lines of words that were skipped, and the words too where that is safe.
func (t *RowTemplate) freeLines(lines []*row.Skipped) {
	r := &t.Records[0]
	for _, s := range lines {
		line := text.LineOf(s.Text, text.Position{Line: s.Line, Column: 1})
		if letters := text.Letters.Count(s.Text); letters < len("ID") || letters <= cells.MaxTypos && r.Format != format.Line {
			continue
		}
		// Which of several titles is a grid's own depends on their words.
		if words := format.WordsIn(&line, r.Format); !t.ByContent && (r.Format == format.Line || len(lines) == 1 && r.Puzzle.Grid.Size() <= cells.ClassicSize) {
			t.Free = slices.Insert(t.Free, 0, FreeValue{Value: &words, Longest: cells.MaxValue, IsLoose: true})
		}
		t.Free = append(t.Free, FreeValue{Value: &row.Value{At: line.Start, Text: s.Text, Syntax: format.Numbered}, Longest: cells.LongestID})
	}
}
