// Package plan turns rows into records. A pure function of the first rows of each
// set gives a Plan, the role of each column, and the rest are held to it.
package plan

import (
	"slices"
	"strings"

	"example.com/sudoku"
	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/format"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/text"
	"example.com/sudoku/internal/read/walk"
)

// NoAnswers, as Options.AnswerField, leaves all answers unread.
const NoAnswers = walk.NoAnswers

// Options are what the user says about roles.
type Options struct {
	walk.Options

	// Strict makes a stray line, and a missing answer among present ones, malformed.
	Strict bool

	// NewLog, if set, makes the Log that is offered all rows.
	NewLog func(*Planner, walk.Options) Log
}

// A Record is one puzzle and what the input says about it.
type Record struct {
	Index  int // counts the input's records from 1, malformed ones included
	Start  text.Position
	Format string
	ID     string
	Label  string    // its id, or else the words that stand before its board
	Group  string    // what its list is called, as "hard"
	Extent text.Span // see row.Row; the records of one row share it

	// Err says why the record is malformed, and then it has no boards. Raw is its
	// first line, if that is known.
	Err *text.Error
	Raw []byte

	Puzzle      cells.Board
	Answer      cells.Board // of the same shape as Puzzle
	HasAnswer   bool
	MoreAnswers []cells.Board

	// Rules fit the puzzle, unless Undecided says why its rules cannot be checked.
	Rules     sudoku.Rules
	Undecided string
	Struck    []row.Candidate

	// Further marks a board beside a record's named puzzle, such as a saved state.
	Further bool

	// IsSolution marks a board that is named as the solution of a puzzle elsewhere.
	// Solves is that puzzle, once it is found.
	IsSolution bool
	InCode     bool
	Solves     *sudoku.Grid
	Partner    Partner

	// A Preview is what a record would be if live input ended where it pauses. It is
	// shown and not counted. The record itself is then Shown, if it proves the same.
	Preview, Shown bool

	// Runs and forks give neither of these; see Detach.
	Row    *row.Value // all the fields; nil for a bare board
	Prompt *row.Value // the text that quotes the puzzle; nil if that is bare

	// A Log sets these. Source describes the field that the samples are from.
	Responses []*row.Value
	Source    Source
	IsSure    bool // it is a record wherever it stands

	// EarlierSamples were graded before these, from other rows of a second input.
	EarlierSamples int

	raw *cells.RawBoard // of the puzzle; may be nil
}

// Detach lets go of a record's row and text. A whole one can then no longer say whether it IsSure.
func (r *Record) Detach() {
	if r.Row, r.Prompt = nil, nil; r.Err != nil && r.raw != nil {
		r.raw = new(*r.raw)
	} else {
		r.raw = nil
	}
}

// A Partner says where the other half of a pair stands, if that is a record of its own.
type Partner uint8

// The places of a partner.
const (
	NoPartner Partner = iota
	JustBefore
	Elsewhere
)

// An Event is one thing that an input says. One of its fields is set.
type Event struct {
	Record  *Record
	Skipped *row.Skipped
	Unread  *row.Unread
	Roles   *Roles
}

// Roles describes how the records from a line on are read.
type Roles struct {
	Line    int
	Harness string // that wrote a log
	Format  string
	Dialect string

	// The paths of the fields that have a role.
	Puzzles, Answers, Further, Context []string
	Response, Key, ID                  string
}

// NamesFields reports whether there is more to the records than a bare board.
func (r *Roles) NamesFields() bool { return len(strings.Join(r.Puzzles, "")+r.Response+r.Harness) > 0 }

// Previews remembers the previews that were shown. The zero value has none.
type Previews struct{ shown []*Record }

// IsNew reports whether a preview has not been shown, and takes it that it now will be.
func (p *Previews) IsNew(preview *Record) bool {
	if slices.ContainsFunc(p.shown, preview.isLike) {
		return false
	}
	p.shown = append(p.shown, preview)
	return true
}

// WereLike reports whether a record has been shown as it is.
func (p *Previews) WereLike(r *Record) bool {
	found := slices.ContainsFunc(p.shown, r.isLike)
	p.shown = slices.DeleteFunc(p.shown, func(shown *Record) bool { return !r.Start.Before(shown.Start) && shown.Index <= r.Index })
	return found
}

// WasShown reports whether there has been a preview of a record, like it or not.
func (p *Previews) WasShown(r *Record) bool {
	return slices.ContainsFunc(p.shown, func(shown *Record) bool { return shown.Index == r.Index })
}

// Len returns how many previews wait for their records.
func (p *Previews) Len() int { return len(p.shown) }

func (r *Record) isLike(other *Record) bool {
	if r.Err != nil || other.Err != nil {
		return r.Err != nil && other.Err != nil && r.Start == other.Start
	}
	return r.Puzzle.Start == other.Puzzle.Start && r.Puzzle.Grid == other.Puzzle.Grid &&
		r.Answer.Grid == other.Answer.Grid && r.Rules == other.Rules && r.Undecided == other.Undecided && r.ID == other.ID
}

// IsNearlyWhole reports whether a record has about all of its cells.
func (r *Record) IsNearlyWhole() bool {
	return r.Err == nil || r.Row != nil || r.raw != nil && (r.raw.Size != 0 || cells.Near(len(r.raw.Signs), cells.ClassicCells))
}

// IsNearlyFull reports whether a record's board, even if damaged, is written like a solution.
func (r *Record) IsNearlyFull() bool {
	if r.Err == nil {
		size := r.Puzzle.Grid.Size()
		return size*size-cells.Givens(r.Puzzle.Grid) <= size/2
	}
	return r.raw != nil && r.raw.IsNearlyFull()
}

// NearSize returns the size of which a record is within a row, if that is too large to be chance, or 0.
func (r *Record) NearSize() int {
	if r.raw == nil || cells.IsMask(r.raw) || r.raw.Size != 0 && cells.IsRegionMap(r.raw) {
		return 0
	}
	if r.Err != nil && r.Format == format.Grid { // a table of other numbers is that too
		return 0
	}
	for _, size := range []int{cells.ClassicSize, 12, 16, cells.MaxSize} {
		if cells.Distance(len(r.raw.Signs), size*size) <= cells.ClassicSize {
			return size
		}
	}
	return 0
}

// MayBeChance reports whether a record is a small board with something wrong.
func (r *Record) MayBeChance() bool {
	return r.raw != nil && r.raw.Size != 0 && r.raw.Size < cells.ClassicSize && (r.Err != nil || !r.Puzzle.Grid.Valid())
}
