package rewrite

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"

	"example.com/sudoku"
	"example.com/sudoku/internal/check/judge"
	"example.com/sudoku/internal/check/pipeline"
	"example.com/sudoku/internal/engine/symmetry"
	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/text"
	"example.com/sudoku/internal/write/report"
)

// ConvertOptions say how a Converter writes. The zero value is ready to use.
type ConvertOptions struct {
	Form      Form
	Blank     string // one of Blanks
	Canonical bool   // write the minlex form, and the answer that goes with it
	NoIDs     bool
	// Shape is the shape of boxes that the user has named, and will name for the output.
	Shape sudoku.Shape
}

// A Converter writes every board in one form, with the digits 1 to 9 and then A to P.
// It refuses a record that would not read back the same.
type Converter struct {
	output
	speller
	opts  ConvertOptions
	table csvTable

	// The last entries written that have no rules: of any kind, of 9x9, and with
	// a tab. After the latter two a smaller board may look like a cut-off line or row.
	previous, classic, tabbed []byte
	leftOut                   int
}

var _ pipeline.Writer = (*Converter)(nil)

// NewConverter returns a Converter that writes to out, and tells findings what it leaves out.
func NewConverter(out io.Writer, findings report.Reporter, opts ConvertOptions) *Converter {
	opts.Form = cmp.Or(opts.Form, Line)
	c := &Converter{output: newOutput(out, findings), speller: newSpeller(opts.Form, cmp.Or(opts.Blank, ".")), opts: opts}
	c.table.out = c.out
	return c
}

// LeftOut returns how many records were reported in place of being written.
func (c *Converter) LeftOut() int { return c.leftOut }

// A desk is where one goroutine makes an entry.
type desk struct {
	entry
	finder symmetry.Finder
	spare  []byte
}

var desks = sync.Pool{New: func() any { return new(desk) }}

// prepare sets the desk's entry to a whole record, or says why it cannot be written.
func (c *Converter) prepare(d *desk, r *judge.Result) error {
	hasRules := r.Rules != sudoku.Rules{}
	shape := r.Puzzle.Grid.Shape()
	switch usual, _ := sudoku.DefaultShape(shape.Size()); {
	case shape != usual && shape != c.opts.Shape:
		return fmt.Errorf("no form holds the shape of the record's boxes; use --box %v, here and for the output", shape)
	case r.Undecided != "":
		return errors.New(r.Undecided + "; no form can hold that")
	case len(r.MoreAnswers) > 0:
		return errors.New("the record has several answers; choose one with --answer-field")
	case hasRules && c.opts.Canonical:
		return errors.New("there is a canonical form only under the plain rules")
	case hasRules && c.form != CSV && c.form != JSONL:
		return fmt.Errorf("a %s cannot hold the record's rules; use --to jsonl or --to csv", c.form)
	}
	d.entry = entry{r.ID, shape, r.Puzzle.Grid.AppendDigits(d.puzzle[:0]), d.answer[:0], r.Rules}
	if r.HasAnswer {
		d.answer = r.Answer.Grid.AppendDigits(d.answer)
	}
	if c.opts.NoIDs {
		d.id = ""
	}
	if !c.opts.Canonical {
		return nil
	}
	if err := symmetry.Shape(d.shape).Check(); err != nil {
		return err
	}
	d.spare = append(d.spare[:0], d.puzzle...)
	if s := d.finder.CanonicalOfValid(d.puzzle, symmetry.Shape(d.shape), d.spare); r.HasAnswer {
		copy(d.spare, d.answer)
		s.Apply(d.answer, d.spare)
	}
	return nil
}

// AppendPassing is part of pipeline.Writer. It leaves to Result all that is not one
// plain row of a table, or that cannot be written without a look at what came before.
func (c *Converter) AppendPassing(dst []byte, r *judge.Result) []byte {
	d := desks.Get().(*desk)
	defer desks.Put(d)
	switch {
	case r.Rules != sudoku.Rules{} || c.prepare(d, r) != nil:
		return dst
	case c.isOrdinary(&d.entry):
		return c.appendEntry(dst, &d.entry, 0)
	case strings.ContainsAny(d.id, "\r\n"):
		return dst
	}
	return c.spell(dst, &d.entry, nil)
}

// WritePassing is part of pipeline.Writer.
func (c *Converter) WritePassing(entries []byte) error {
	return c.writePlain(entries, cells.ClassicSize)
}

func (c *Converter) writePlain(entries []byte, size int) (err error) {
	if c.previous = append(c.previous[:0], c.lastEntry(entries)...); size == cells.ClassicSize {
		c.classic = append(c.classic[:0], c.previous...)
	}
	if tab := bytes.LastIndexByte(entries, '\t'); tab >= 0 && c.form == Line {
		c.tabbed = append(c.tabbed[:0], c.lastEntry(entries[:tab+bytes.IndexByte(entries[tab:], '\n')+1])...)
	}
	if c.form == CSV {
		return c.table.addLines(entries)
	}
	_, err = c.out.Write(entries)
	return err
}

// Result is part of pipeline.Sink.
func (c *Converter) Result(r *judge.Result) error {
	if r.Verdict == judge.Malformed || r.Verdict == judge.Conflict && c.opts.Canonical {
		c.leftOut++
		return c.Reporter.Result(r)
	}
	size := r.Puzzle.Grid.Size()
	mayLookCutOff := size < cells.ClassicSize && (len(c.classic)+len(c.tabbed) > 0 || c.form == Line && bytes.IndexByte(r.Draft, '\t') >= 0)
	if len(r.Draft) > 0 && !mayLookCutOff {
		return c.writePlain(r.Draft, size)
	}
	d := desks.Get().(*desk)
	defer desks.Put(d)
	if err := c.prepare(d, r); err != nil {
		return c.refuse(r, err.Error())
	}
	spell := func(e *entry) []byte {
		if mayLookCutOff {
			return c.spell(nil, e, c.classic, c.tabbed, c.previous)
		}
		if alone := c.spell(nil, e, nil); len(alone) > 0 {
			return alone
		}
		return c.spell(nil, e, c.previous)
	}
	spelt := spell(&d.entry)
	switch hasRules := r.Rules != (sudoku.Rules{}); {
	case len(spelt) == 0:
		return c.refuse(r, c.explain(d.entry, spell))
	case c.form == CSV && hasRules && !c.table.makeRoomForRules():
		return c.refuse(r, "the record has rules, and the table was begun without a column for them; use --to jsonl")
	case c.form == CSV && (hasRules || bytes.Count(spelt, []byte("\n")) > 1):
		return c.table.add(spelt, hasRules)
	}
	return c.writePlain(spelt, size)
}

// refuse keeps what came before the record.
func (c *Converter) refuse(r *judge.Result, reason string) error {
	return cmp.Or(c.table.begin(), c.Flush(), refuse(r.Origin, r.Start, "%s", reason))
}

// explain finds the part of an entry that has no spelling.
func (c *Converter) explain(e entry, spell func(*entry) []byte) string {
	what, advice := "the id "+text.Quote(e.id), "leave ids out with --no-ids"
	if e.id = ""; len(spell(&e)) == 0 {
		what, advice = "the answer", "leave answers out with --answer-field none"
		if e.answer = nil; len(spell(&e)) == 0 {
			what, advice = "the board", "try another --blank"
		}
	}
	if c.form != JSONL {
		advice = "use --to jsonl, or " + advice
	}
	return fmt.Sprintf("%s would not read back the same from --to %s; %s", what, c.form, advice)
}

// Finish is part of report.Reporter. There is a summary only if something is left out.
func (c *Converter) Finish(summary *pipeline.Summary, interrupted bool) error {
	if err := c.table.begin(); err != nil {
		return err
	}
	if c.leftOut == 0 && len(summary.Unread) == 0 {
		return c.Flush()
	}
	return c.output.Finish(summary, interrupted)
}
