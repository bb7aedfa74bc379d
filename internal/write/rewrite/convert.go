package rewrite

import (
	"cmp"
	"context"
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
	"example.com/sudoku/internal/write/rewrite/parquet"
)

// ConvertOptions say how a Converter writes. The zero value is ready to use.
type ConvertOptions struct {
	Form      Form
	Blank     string // one of Blanks
	Canonical bool   // write the minlex form, and the answer that goes with it
	NoIDs     bool
	// Shape is the shape of boxes that the user has named, and will name for the output.
	Shape sudoku.Shape

	ToTerminal bool
}

// A Converter writes every board in one form, with the digits 1 to 9 and then A to P.
// It refuses a record that would not read back the same.
type Converter struct {
	output
	speller
	opts    ConvertOptions
	csv     csvTable
	parquet *parquet.Table // nil for the other forms

	ledger   ledger
	receipts []receipt // on their way there

	origin       *judge.Origin // of the last record
	wasFull      bool          // its board
	isRearranged bool          // see ledger
	afterLarge   bool          // see spellingOf
	hasRules     bool
	leftOut      int
}

var _ interface {
	pipeline.Writer
	pipeline.Rewriter
} = (*Converter)(nil)

// NewConverter returns a Converter that writes to out, and tells findings what it leaves out.
func NewConverter(out io.Writer, findings report.Reporter, opts ConvertOptions) *Converter {
	opts.Form = cmp.Or(opts.Form, Line)
	c := &Converter{output: newOutput(out, findings), speller: newSpeller(opts.Form, cmp.Or(opts.Blank, ".")), opts: opts}
	c.csv.out, c.ledger.form, c.isRearranged = c.out, opts.Form, opts.Canonical || opts.NoIDs
	return c
}

// Open is part of pipeline.Rewriter.
func (c *Converter) Open(ctx context.Context, opts pipeline.Options) error {
	if c.form == Parquet && c.opts.ToTerminal {
		return notToTerminal
	}
	same := pipeline.Options{Jobs: opts.Jobs}
	if usual, _ := sudoku.DefaultShape(c.opts.Shape.Size()); c.opts.Shape != usual {
		same.Shape = c.opts.Shape
	}
	if c.form == Parquet { // its text is only read back
		c.parquet, c.destination = parquet.NewTable(c.destination, strings.Split(csvColumns, ",")...), io.Discard
	}
	c.check(startReadBack(ctx, same, &c.ledger))
	return nil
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
	case hasRules && c.form != CSV && !c.form.isTyped():
		return fmt.Errorf("a %s cannot hold the record's rules; use --to jsonl or --to csv", c.form)
	}
	if d.fill(r.Record); c.opts.NoIDs {
		d.id = ""
	}
	if strings.Contains(d.id, "\uFFFD") { // different ids would be written alike
		return fmt.Errorf("the id %s has bytes that are not UTF-8; %s, or leave ids out with --no-ids", text.Quote(d.id), text.UseIconv)
	}
	if !c.canHold(d.id) {
		return errors.New(c.form.cannotHold("the id "+text.Quote(d.id), "", "leave ids out with --no-ids"))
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

// AppendPassing is part of pipeline.Writer. It leaves to Result all that cannot be
// written without a look at what came before.
func (c *Converter) AppendPassing(dst []byte, r *judge.Result) []byte {
	d := desks.Get().(*desk)
	defer desks.Put(d)
	if r.Rules != (sudoku.Rules{}) || c.form == Line && r.Puzzle.Grid.Size() < cells.ClassicSize || c.prepare(d, r) != nil {
		return dst
	}
	return c.appendDraft(dst, &d.entry, r.Start, c.spellingOf(&d.entry, false))
}

// WritePassing is part of pipeline.Writer.
func (c *Converter) WritePassing(drafts []byte) error {
	c.afterLarge = true
	return c.write(drafts, false)
}

// Result is part of pipeline.Sink.
func (c *Converter) Result(r *judge.Result) error {
	// Puzzles that follow those of another part become one list with them, as do solutions.
	isFull := r.IsNearlyFull()
	c.isRearranged = c.isRearranged || c.origin != nil && c.origin != r.Origin && c.wasFull == isFull
	c.origin, c.wasFull = r.Origin, isFull
	if r.Verdict == judge.Malformed || r.Verdict == judge.Conflict && c.opts.Canonical {
		c.leftOut, c.isRearranged = c.leftOut+1, true
		return c.Reporter.Result(r)
	}
	if len(r.Draft) > 0 {
		return c.WritePassing(r.Draft)
	}
	d := desks.Get().(*desk)
	defer desks.Put(d)
	if err := c.prepare(d, r); err != nil {
		return c.refuse(r, err.Error())
	}
	hasRules := r.Rules != sudoku.Rules{}
	switch {
	case !hasRules || c.hasRules:
	case c.form == CSV && !c.csv.makeRoomForRules():
		return c.refuse(r, "the record has rules, and the table was begun without a column for them; use --to jsonl")
	case c.form == Parquet:
		c.parquet.AddColumn(rulesName)
	}
	how := c.spellingOf(&d.entry, c.afterLarge)
	c.hasRules, c.afterLarge = c.hasRules || hasRules, c.afterLarge || d.shape.Size() >= cells.ClassicSize || how&otherID != 0
	d.spare = c.appendDraft(d.spare[:0], &d.entry, r.Start, how)
	return c.write(d.spare, hasRules)
}

// write enters all drafts in the ledger before any can be read back.
func (c *Converter) write(drafts []byte, withRules bool) (err error) {
	var d draft
	c.receipts = c.receipts[:0]
	for rest := drafts; len(rest) > 0; {
		rest = c.cutDraft(&d, rest)
		c.receipts = append(c.receipts, receipt{c.origin, d.at, d.checksum})
	}
	for c.ledger.add(c.receipts, c.isRearranged); len(drafts) > 0 && err == nil; {
		if drafts = c.cutDraft(&d, drafts); c.form == CSV {
			err = c.csv.add(d.text, withRules)
		} else if _, err = c.out.Write(d.text); c.form == Parquet {
			err = c.parquet.Add(d.columns[:]...)
		}
	}
	if failure := c.readBack.failure(); failure != nil {
		return cmp.Or(err, c.end(), failure)
	}
	return err
}

// end completes what has been written.
func (c *Converter) end() error {
	err := cmp.Or(c.csv.begin(), c.Flush())
	if err == nil && c.form == Parquet {
		return c.parquet.Close()
	}
	return err
}

// refuse keeps what came before the record.
func (c *Converter) refuse(r *judge.Result, reason string) error {
	return cmp.Or(c.end(), refuse(r.Origin, r.Start, "%s", reason))
}

// Close is part of pipeline.Rewriter.
func (c *Converter) Close(context.Context, *pipeline.Summary) error {
	return cmp.Or(c.end(), c.readBack.end(), c.ledger.end())
}

// Finish is part of report.Reporter. There is a summary only if something is left out.
func (c *Converter) Finish(summary *pipeline.Summary, interrupted bool) error {
	if err := c.csv.begin(); err != nil {
		return err
	}
	if c.leftOut == 0 && len(summary.Unread) == 0 {
		return c.Flush()
	}
	return c.output.Finish(summary, interrupted)
}
