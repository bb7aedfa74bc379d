package plan

import (
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/format"
	"example.com/sudoku/internal/read/leftover"
	"example.com/sudoku/internal/read/names"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/rules"
	"example.com/sudoku/internal/read/text"
)

// This file accounts for whatever no record claims. It all goes through the net.

const (
	cellsInLines = "these cells are most of a board, in a shape that is not read; " +
		"write it in another, make it a comment, or leave the file out of its folder with --exclude"
	rulesInLine  = "this line names rules, but belongs to no record; say what the boards' rules are with --rules"
	cellsInBytes = "these cells stand among bytes that are not UTF-8; " + text.UseIconv
	cellsInField = "it has most of a board's cells, in a shape that is not read; " +
		"name the fields to check with --puzzle-field and --answer-field"
)

func (p *Planner) emitSkipped(s *row.Skipped) {
	if p.noteHeading(s.Text); s.Kind != row.Comment && s.Kind != row.Section {
		p.netLine(s)
	} else if s.Kind == row.Comment {
		p.netComment(s.Text, text.Position{Line: s.Line, Column: 1})
	}
	p.skip(s)
}

func (p *Planner) skip(s *row.Skipped) {
	if s.Kind == row.Stray {
		p.strays++
	}
	if p.skips += 1 + s.Lines; !p.opts.Strict || s.Kind != row.Stray {
		p.events = append(p.events, Event{Skipped: s})
		p.skipped = append(p.skipped[max(0, len(p.skipped)-sampleSize):], s)
		p.passLine()
		return
	}
	at, start := text.Position{Line: s.Line, Column: 1}, s.Text[:min(len(s.Text), cells.ClassicCells)]
	p.queue(&Record{
		Start: at, Format: format.Line, Extent: text.Span{From: s.Line, To: s.Line + s.Lines + 1}, Raw: s.Text,
		Err: text.Malformed(at, "line is no board, header, comment or title: %s", text.Quote(text.Decode(start))),
	})
}

func (p *Planner) netLine(s *row.Skipped) {
	if p.net.IsEmpty() {
		p.netFrom = s.Line
	}
	reason, line := cellsInLines, s.Text
	if !utf8.Valid(line) {
		reason = cellsInBytes
		line, _ = charmap.Windows1252.NewDecoder().Bytes(line) // only to see its blanks
	}
	caught := p.net.Text(text.Fold(line))
	if !p.opts.RulesNamed && p.strayRules == nil && rules.NamesVariant(s.Text) {
		p.strayRules = &row.Unread{At: text.Position{Line: s.Line, Column: 1}, Reason: rulesInLine}
	}
	if p.Wide && !caught && text.Printable(s.Text) < len(s.Text) {
		stored, _ := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewEncoder().Bytes(s.Text)
		reason, caught = "the encoding changes here; "+text.UseIconv+" before you join files", new(leftover.Net).Text(stored)
	}
	if caught {
		p.leave(&row.Unread{At: text.Position{Line: p.netFrom, Column: 1}, Reason: reason})
	}
}

func (p *Planner) netComment(comment []byte, at text.Position) {
	if leftover.IsGlued(comment) {
		p.leave(&row.Unread{At: at, Reason: "a board is stuck to the words of a comment; give it a line of its own"})
	}
}

// netEncoding refuses a board that is damaged only to those who take it for UTF-8.
func (p *Planner) netEncoding(r *Record) {
	if !p.hasOtherEncoding && strings.ContainsRune(r.Err.Message, utf8.RuneError) {
		p.hasOtherEncoding = true
		p.leave(&row.Unread{At: r.Err.Position, Reason: cellsInBytes})
	}
}

func (p *Planner) leave(u *row.Unread) { p.events = append(p.events, Event{Unread: u}) }

// netRow takes a row that is no record.
func (p *Planner) netRow(e *entry) {
	switch {
	case e.Kind == row.Object:
		p.netFields(e)
	case p.net.Value(&e.Value):
		p.leave(&row.Unread{At: e.Start(), Reason: cellsInLines, Settled: p.opts.PuzzleField != ""})
	}
}

// netFields takes the fields of a row that have no role. Prose may quote a board.
func (p *Planner) netFields(e *entry) {
	for _, f := range e.fields {
		c, v := e.set.plan.choiceOf(f.column), f.value
		if c.role != context || c.rules != rules.None || c.Sense == names.Numbers || c.IsNeverBoard() && (!e.set.plan.mayHidePuzzle(c) || !p.isPuzzleApart(e, v)) {
			continue
		}
		isShort := v.IsScalar() && (len(v.Text) < cells.MostOfBoard || cells.IsRemark(v.Text))
		if !isShort && p.fieldNet.Catches(v) || p.joinsSmallBoards(v.Text) {
			p.leaveOut(e, c, &row.Unread{At: v.Start(), Reason: cellsInField, Settled: p.opts.PuzzleField+p.opts.AnswerField != ""})
		}
	}
	var net leftover.Net
	isCaught := len(e.Label.Text) >= cells.MostOfBoard && net.Value(&e.Label)
	for _, word := range e.Company {
		if word.Kind == row.Null {
			p.netComment(word.Text, word.At)
		} else {
			isCaught = isCaught || net.Value(&word)
		}
	}
	if isCaught {
		p.leave(&row.Unread{At: e.Start(), Reason: cellsInLines})
	}
}

// mayHidePuzzle reports whether a column that is named as a map could hold puzzles all the same:
// its name is no usual one, as "Danger zone" is not, or there are only full grids beside it.
func (p *Plan) mayHidePuzzle(c *choice) bool {
	chief := p.chief()
	return c.Sense == names.Map && (!c.Certain || chief == nil || chief.isMostlyFull())
}

// isPuzzleApart reports whether a value is a puzzle, and neither one of its row's in another order nor what that lacks.
func (p *Planner) isPuzzleApart(e *entry, v *row.Value) bool {
	b := p.Board(v)
	if !b.IsPuzzle() || b.Embedded || !p.Finder.IsSure(b) {
		return false
	}
	givens := givensOf(b)
	isRelated := func(f field) bool {
		if e.set.plan.choiceOf(f.column).role == context {
			return false
		}
		own := p.Board(f.value)
		fillsOther := func(x, y byte) bool { return cells.Blanks[x] || cells.Blanks[y] }
		return slices.Equal(givensOf(own), givens) || slices.EqualFunc(own.Signs, b.Signs, fillsOther)
	}
	return !slices.ContainsFunc(e.fields, isRelated)
}

// givensOf returns a board's givens, sorted.
func givensOf(b *cells.RawBoard) []byte {
	return slices.DeleteFunc(slices.Sorted(slices.Values(b.Signs)), func(sign byte) bool { return cells.Blanks[sign] })
}

// joinsSmallBoards reports whether a word is a board of the last record's size, and
// more. The net lets so few cells through.
func (p *Planner) joinsSmallBoards(word []byte) bool {
	if len(word) <= cells.LongestID || !cells.Plain.HoldsAll(word) || cells.IsDecimal(word) {
		return false
	}
	size := p.lastRecord().Puzzle.Grid.Size()
	if size >= cells.ClassicSize || len(word) <= size*size {
		return false
	}
	first := &cells.RawBoard{Signs: word[:size*size], Size: size}
	return p.Finder.IsSure(first) && p.IsValid(first)
}

// netAnswers names the answers whose own column of boards is empty in a row.
func (p *Planner) netAnswers(e *entry) {
	for _, f := range e.fields {
		c := e.set.plan.choiceOf(f.column)
		if c.role == answer && c.owner != e.set.plan.chief() && !f.value.IsEmpty() && !isFilled(e.in(c.owner)) {
			p.leaveOut(e, c, &row.Unread{At: f.value.Start(), Reason: "this answer has no puzzle beside it" + nameAnswers})
		}
	}
}

// tellUnread names the columns that the row's plan leaves out.
func (p *Planner) tellUnread(e *entry) {
	if e.Late != nil {
		p.leave(&row.Unread{At: e.Late.Start(), Field: e.Late.Name,
			Reason: "it comes too late for the records above, which were judged without it; put it before them, or use --rules and --regions"})
	}
	if e.set.toldPlan == e.set.plan {
		return
	}
	e.set.toldPlan = e.set.plan
	for _, c := range e.set.plan.choices {
		if c.unread != nil {
			p.leaveOut(e, c, c.unread)
		}
	}
}

// leaveOut names a column as unread, once.
func (p *Planner) leaveOut(e *entry, c *choice, u *row.Unread) {
	if e.set.told[c.column] {
		return
	}
	if e.set.told == nil {
		e.set.told = map[*column]bool{}
	}
	e.set.told[c.column] = true
	u.Field = strings.Trim(row.JoinPath(strings.TrimPrefix(e.Set, "[]"), c.path), ".")
	p.leave(u)
}
