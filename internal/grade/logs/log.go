// Package logs reads the puzzles and responses in a model's log. A table knows the
// logs of the usual harnesses; any other gets one strict rule, and a refusal where
// that leaves a doubt.
package logs

import (
	"bytes"
	"slices"
	"strings"

	"example.com/sudoku/internal/read"
	"example.com/sudoku/internal/read/format"
	"example.com/sudoku/internal/read/plan"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/text"
	"example.com/sudoku/internal/read/walk"
)

// A Mode says what an input holds.
type Mode uint8

// The modes.
const (
	Whole        Mode = iota // puzzles with their responses
	Puzzles                  // whose responses are in another input
	Responses                // to the puzzles of another input
	AllResponses             // as Responses, and the input is no file among others
	Either                   // as Whole, but a record may lack either, or be damaged
)

// Reading returns the options that read an input as a log.
func Reading(opts read.Options, mode Mode) read.Options {
	opts.Responses = mode != Puzzles
	opts.NewLog = func(p *plan.Planner, flags walk.Options) plan.Log {
		l := &log{Planner: p, flags: flags, mode: mode, walker: walk.New(p.Finder, flags), isStrict: opts.Strict}
		switch mode {
		case Either:
			l.mode, l.isLenient = Whole, true
		case AllResponses:
			l.mode, l.isAll = Responses, true
		}
		return l
	}
	return opts
}

// sampleSize is how many records the fields are chosen from.
const sampleSize = 64

type log struct {
	*plan.Planner
	flags  walk.Options
	walker *walk.Walker
	mode   Mode

	isLenient, isAll, isStrict bool
	isTaken, isLeft            bool // the input is read here, or by the Planner
	isColumn                   bool // it is one record, whose list has a response for each puzzle

	printout
	ending
	sets    []*set
	waiting []*record // for the fields to be chosen
	roles   *plan.Roles
	kinds   map[string]kind
	scored  map[uint64]string // how each record was, for harnesses that repeat them
}

// kindOf returns what the name of a member says.
func (l *log) kindOf(v *row.Value) kind {
	const mostNames = 4096
	k, ok := l.kinds[v.Name]
	if !ok {
		if k = kindOf(v.Name, unknown); l.kinds == nil || len(l.kinds) > mostNames {
			l.kinds = map[string]kind{}
		}
		l.kinds[v.Name] = k
	}
	return k
}

// Take is part of plan.Log.
func (l *log) Take(item row.Item) bool {
	r := item.Row
	if l.mode == Puzzles && !l.isTaken {
		// Puzzles may stand in anything that is checked, and only a harness's need a log's rules.
		if l.isLeft = l.isLeft || r != nil && !l.isOfHarness(r); l.isLeft || r == nil {
			return false
		}
		l.isTaken = true
	}
	l.follow(item)
	switch {
	case item.Skipped != nil && l.isStrict && item.Skipped.Kind == row.Stray:
		return false
	case item.Skipped != nil:
		if l.Give(plan.Event{Skipped: item.Skipped}); l.mode == Whole {
			l.takeLine(item.Skipped)
		}
	case item.Unread != nil:
		l.Give(plan.Event{Unread: item.Unread})
	case r.Kind == row.Broken:
		l.takeBroken(r)
	case l.mode == Whole && l.takePrinted(r):
	default:
		l.split(&node{Row: *r, declared: l.walker.DeclaredBy(r.Pack)}, l.enter)
	}
	return true
}

func (l *log) isOfHarness(r *row.Row) bool {
	isKnown := func(v *row.Value) bool { return harnessOf(v) != nil || harnessOfDocument(v) != nil }
	return isKnown(&r.Value) || r.Any(func(v *row.Value) bool { return r.IsSequence() && isKnown(v) || v.IsSequence() && v.Any(isKnown) })
}

// takeBroken gives a line that cannot be read a grade of its own, since its sender may
// be waiting for one. If it was a record, no figure can be right.
func (l *log) takeBroken(r *row.Row) {
	l.Flush()
	l.Give(plan.Event{Record: &plan.Record{Start: r.Start(), Format: r.Format, Err: r.Board.Err, Raw: r.Raw}})
	if !l.isLenient && (r.Format != format.JSON || bytes.ContainsAny(r.Raw, `{}"`)) {
		l.refuseDamage(r.Start(), r.Board.Err.Message)
	}
}

// Flush is part of plan.Log.
func (l *log) Flush() { l.release(false) }

// Finish is part of plan.Log.
func (l *log) Finish() {
	l.closePrinted()
	l.isColumn = l.isAll && l.Records() == 0 && len(l.waiting) == 1 && l.waiting[0].Set == ""
	l.release(true)
	for _, s := range l.sets {
		l.refuseUnfit(s)
	}
	l.refuseCut()
}

// enter holds a record until the fields of its set have been chosen.
func (l *log) enter(n *node) {
	r := &record{log: l, node: n, set: l.setOf(n), fields: make([]field, 0, len(n.Items))}
	r.flatten()
	l.waiting, l.lastRecord = append(l.waiting, r), r
	if isFull := len(l.waiting) == sampleSize; isFull || len(l.waiting) == 1 && (r.set.isChosen || r.isPlain()) {
		l.release(isFull)
	}
}

func (l *log) setOf(n *node) *set {
	const mostSets, mostColumns = 16, 4096 // where every record brings keys of its own
	for _, s := range l.sets {
		if s.name == n.Set && s.header == n.Header && len(s.columns) <= mostColumns {
			return s
		}
	}
	s := &set{name: n.Set, header: n.Header, mode: l.mode, root: &column{kind: question}}
	if l.mode == Responses || n.Format == format.JSON && n.Kind == row.Text && !l.Board(&n.Value).IsPuzzle() {
		s.root.kind, s.root.isResponse = named, true
	}
	s.columns, s.puzzleFlag.given, s.idFlag.given = []*column{s.root}, l.flags.PuzzleField, l.flags.IDField
	if l.flags.NamesAnswer() {
		s.responseFlag.given = l.flags.AnswerField
	}
	l.sets = append(l.sets[max(0, len(l.sets)-mostSets):], s)
	return s
}

// release gives the records that wait. IsEnough says that there are as many as a refusal needs.
func (l *log) release(isEnough bool) {
	for _, s := range l.sets {
		if !s.isChosen {
			l.choose(s, slices.DeleteFunc(slices.Clone(l.waiting), func(r *record) bool { return r.set != s }))
		}
	}
	for _, s := range l.sets {
		if isEnough && s.given == 0 {
			l.refuseUnfit(s)
		}
	}
	for _, r := range l.waiting {
		l.give(r)
	}
	clear(l.waiting)
	l.waiting = l.waiting[:0]
}

// isBeside reports whether a set is a part of a document that no model was asked to
// solve, such as a list of examples.
func (l *log) isBeside(s *set) bool {
	isOutput := func(s *set) bool { return len(s.responses) > 0 && s.responses[0].kind != answer }
	return s.name != "" && s.name != "[]" && !isOutput(s) && !s.hasFailures && slices.ContainsFunc(l.sets, isOutput)
}

// refuseSeveralLists ends the reading if a document has responses in two places, of
// which one may be examples, copies or another model's.
func (l *log) refuseSeveralLists(r *record) {
	var paths []*column
	for _, s := range l.sets {
		if s.name != "" && len(s.responses) > 0 && s.responses[0].content >= sentence && !l.isBeside(s) {
			paths = append(paths, &column{path: s.name + "." + s.responses[0].path})
		}
	}
	if len(paths) > 1 && len(r.set.responses) > 0 && r.set.responseFlag.given == "" && !l.isLenient {
		l.fail(text.ErrOption, r.Start(), true, "cannot tell which list is the log; name it with %s, or all with %s", flagsFor(paths), flagsFor(r.set.responses[:1]))
	}
}

// refuseUnfit ends the reading if a set lacks a field that is needed.
func (l *log) refuseUnfit(s *set) {
	if len(s.sample) == 0 || l.isBeside(s) {
		return
	}
	first := s.sample[0]
	for _, f := range []flag{s.puzzleFlag, s.responseFlag, s.idFlag} {
		if f.given != "" && f.path == "" && (f != s.responseFlag || !s.hasFailures) {
			l.fail(text.ErrOption, text.Position{}, s.isSure, "there is no field %s; there are: %s", text.Quote(f.given), first.Paths())
		}
	}
	switch {
	case l.isLenient:
	case l.mode == Whole && s.puzzle == nil:
		l.fail(text.ErrNoBoard, text.Position{}, false, "no record has a puzzle; name its field with --puzzle-field, or grade their file with --answers")
	case l.mode == Puzzles || s.responses != nil || s.hasFailures:
	case first.harness != nil && first.harness.responses == "":
		l.fail(text.ErrNoBoard, text.Position{}, false, "these are the requests of %s; name the file of their responses with --answers", first.harness.name)
	default:
		var advice []string
		if fields := s.where(func(c *column) bool { return c.content != number && c.kind != aside }); fields != nil {
			advice = append(advice, "name its field with "+flagsFor(fields))
		}
		if l.mode == Whole {
			advice = append(advice, "name its file with --answers, or leave this file out of its folder with --exclude")
		}
		cause := text.ErrNoBoard
		if s.isSure {
			cause = text.ErrMalformed
		}
		l.fail(cause, text.Position{}, s.isSure, "%s", strings.Join(append([]string{"no record has a response"}, advice...), "; "))
	}
}

func flagsFor(columns []*column) string {
	var flags []string
	for _, c := range columns[:min(len(columns), mostCandidates)] {
		flags = append(flags, "--answer-field "+row.ShellWord(c.path))
	}
	return strings.Join(flags, " or ")
}

// fail ends the reading. IsSure says that the input is about Sudoku, and so is not to be passed over.
func (l *log) fail(cause error, at text.Position, isSure bool, format string, args ...any) {
	l.Refuse(text.Errorf(cause, at, format, args...), isSure)
}
