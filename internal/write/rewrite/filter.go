package rewrite

import (
	"context"
	"io"

	"example.com/sudoku/internal/check/judge"
	"example.com/sudoku/internal/check/pipeline"
	"example.com/sudoku/internal/read/format"
	"example.com/sudoku/internal/read/plan"
	"example.com/sudoku/internal/read/source"
	"example.com/sudoku/internal/read/text"
	"example.com/sudoku/internal/write/report"
	"example.com/sudoku/internal/write/rewrite/parquet"
)

// FilterOptions say what a Filter keeps.
type FilterOptions struct {
	Failing    bool // keep the records that fail, in place of those that pass
	ToTerminal bool
}

// A Filter copies its input without the records that are not wanted. A row with
// several boards passes only if all do, and so does a puzzle with its solution below it.
type Filter struct {
	output
	opts FilterOptions

	startReadBack func() *readBack
	joined        joined
	gridSize      int // of the last record

	part   *source.Part
	origin *judge.Origin
	copier copier // nil until the part has shown a record
	text   textCopier
	table  parquetCopier

	// The last row waits, since the next record may be of it too.
	last   text.Span
	boards tally // in it, that are not yet counted as kept
	failed bool
	copied bool

	// What the file has had so far.
	file                  string
	hasApart, hasFailures bool
}

// A copier goes through the lines or rows of one part after another.
type copier interface {
	// take moves past a span, and keeps all that comes before it.
	take(span text.Span, keep bool) error
	end(ctx context.Context, whole bool) error
}

var _ interface {
	pipeline.Follower
	pipeline.Rewriter
} = (*Filter)(nil)

// NewFilter returns a Filter that writes to out, and tells findings all else.
func NewFilter(out io.Writer, findings report.Reporter, opts FilterOptions) *Filter {
	f := &Filter{output: newOutput(out, findings), opts: opts}
	f.text.out, f.table.writer = f.out, parquet.NewCopier(f.out)
	return f
}

// Open is part of pipeline.Rewriter.
func (f *Filter) Open(ctx context.Context, opts pipeline.Options) error {
	// A board that reads the same needs no second search, and repeats none.
	same := pipeline.Options{Reading: opts.Reading, Jobs: opts.Jobs}
	if opts.Answers != nil {
		same.AnswerField = plan.NoAnswers
	}
	f.startReadBack = func() *readBack { return startReadBack(ctx, same, &f.joined) }
	return nil
}

// Begin is part of pipeline.Follower.
func (f *Filter) Begin(part *source.Part) error {
	if f.part, f.copier, f.last = part, nil, (text.Span{}); part.Text != nil {
		f.text.follow(part)
	}
	return nil
}

const useConvert = "; write the boards out with \"sudoku convert\" and filter that"

// choose finds the copier for a part, at its first record.
func (f *Filter) choose(s *judge.Stretch) (err error) {
	switch isText := f.part.Text != nil; {
	case !isText && f.part.Parquet == nil:
		return refuse(s.Origin, text.Position{}, "filter writes text and Parquet only%s", useConvert)
	case isText && f.table.part != nil, !isText && f.text.started:
		return refuse(s.Origin, text.Position{}, "text and Parquet cannot be written to one output; filter them apart")
	case isText:
		if !f.text.started && !f.opts.Failing {
			f.check(f.startReadBack())
		}
		f.joined.parts = append(f.joined.parts, joinedPart{s.Origin, f.joined.kept.boards})
		size := gridSize(s.First)
		f.copier, err = &f.text, f.text.start(s.First.Format == format.Table, min(size, f.gridSize) > 0 && size != f.gridSize)
	case f.opts.ToTerminal:
		return notToTerminal
	default:
		f.copier, f.table.part, f.table.dropped = &f.table, f.part, nil
	}
	f.origin = s.Origin
	return f.placed(err)
}

// gridSize returns the size of a grid that has no title, and 0 for any other record.
func gridSize(r *plan.Record) int {
	if r.Err != nil || r.Format != format.Grid || r.Label != "" {
		return 0
	}
	return r.Puzzle.Grid.Size()
}

// placed adds the part's name to a copier's refusal.
func (f *Filter) placed(err error) error {
	if reason, ok := err.(refusal); ok { //nolint:errorlint // copiers return it bare
		return refuse(f.origin, text.Position{}, "%s", string(reason))
	}
	return err
}

// Judged is part of pipeline.Follower.
func (f *Filter) Judged(s judge.Stretch) error {
	if f.copier == nil {
		if err := f.choose(&s); err != nil {
			return err
		}
	}
	first := judge.SpanOf(s.First)
	f.gridSize = gridSize(s.First)
	if first.From == 0 || first.From < f.last.From || s.Count > 1 && s.Stride < first.Len() {
		return refuse(s.Origin, s.First.Start, "filter cannot cut out a record that is part of a document or shares its lines%s", useConvert)
	}
	if err := f.keepOrder(&s); err != nil {
		return err
	}
	if s.First.Partner == plan.JustBefore {
		first.From = f.last.From
	}
	for from := 0; from < s.Count; {
		failed, to := len(s.Failed) > 0 && s.Failed[0] == from, from+1
		switch {
		case failed:
			s.Failed = s.Failed[1:]
		case from == 0 || s.Stride > first.Len():
		case len(s.Failed) > 0:
			to = s.Failed[0]
		default:
			to = max(to, s.Count-1)
		}
		if err := f.add(text.Span{From: first.From + from*s.Stride, To: first.To + (to-1)*s.Stride}, failed); err != nil {
			return err
		}
		f.boards.add(tallyOf(s.First, to-from))
		from = to
	}
	return nil
}

// keepOrder refuses to leave a gap among puzzles and solutions that are paired by order.
func (f *Filter) keepOrder(s *judge.Stretch) error {
	if f.file != s.Origin.File {
		f.file, f.hasApart, f.hasFailures = s.Origin.File, false, false
	}
	f.hasApart, f.hasFailures = f.hasApart || s.First.Partner == plan.Elsewhere, f.hasFailures || len(s.Failed) > 0
	if f.hasApart && f.hasFailures && !f.opts.Failing {
		return refuse(s.Origin, s.First.Start, "filter cannot drop a pair whose solution stands apart from its puzzle; "+
			"mend the findings, or judge each board by itself with --answer-field none")
	}
	return nil
}

func (f *Filter) add(span text.Span, failed bool) error {
	switch {
	case span.From >= f.last.To:
		if err := f.copyLast(); err != nil {
			return err
		}
		f.last, f.failed = span, failed
	case f.copied && failed && !f.failed:
		return refuse(f.origin, text.Position{Line: span.From, Column: 1},
			"this record was passed on during a pause in the input, and what came next made it fail; filter a file instead")
	default:
		f.last.To, f.failed = max(f.last.To, span.To), f.failed || failed
	}
	f.copied = false
	return nil
}

func (f *Filter) copyLast() error {
	if f.copied = true; f.last.From == 0 {
		return nil
	}
	if !f.failed {
		f.joined.kept.add(f.boards)
	}
	f.boards = tally{}
	return f.placed(f.copier.take(f.last, f.failed == f.opts.Failing))
}

// Pause is part of pipeline.Follower.
func (f *Filter) Pause() error { return f.copyLast() }

// End is part of pipeline.Follower. What follows the last record of a part that was
// not read whole has not been judged, and is left out.
func (f *Filter) End(ctx context.Context, whole bool) error {
	if f.copier == nil {
		return nil
	}
	if err := f.copyLast(); err != nil {
		return err
	}
	f.last = text.Span{}
	return f.placed(f.copier.end(ctx, whole))
}

// Close is part of pipeline.Rewriter.
func (f *Filter) Close(ctx context.Context, summary *pipeline.Summary) error {
	if err := f.table.close(ctx); err != nil {
		return err
	}
	// What could not be read has been reported, and may have been copied.
	if err := f.Flush(); err != nil || f.readBack == nil || summary.Problems > 0 {
		return err
	}
	return f.joined.end(f.readBack)
}
