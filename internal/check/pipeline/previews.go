package pipeline

import (
	"example.com/sudoku/internal/check/judge"
	"example.com/sudoku/internal/read/names"
	"example.com/sudoku/internal/read/plan"
	"example.com/sudoku/internal/read/text"
)

// preview shows a record of live input before it is final, after those that wait before it.
func (f *feeder) preview(origin *judge.Origin, last *plan.Record) {
	for _, r := range append(f.book.Previews(), last) {
		switch {
		case f.withheld > f.given && r.Index > f.withheld:
		case f.run.writesBoards() && f.previews.WasShown(r):
		case f.run.writesBoards() && !f.isLikelyFinal(r):
			f.withheld = r.Index
		case f.previews.IsNew(r):
			f.addRecord(judge.OriginsOf(origin), new(*r))
		}
	}
}

// writesBoards reports whether the output is data, in which a preview cannot be taken back.
func (r *run) writesBoards() bool {
	return r.config.Task == judge.Solving || r.config.Followed || r.config.Drafts
}

// isLikelyFinal reports whether no ordinary text that follows would change a record.
func (f *feeder) isLikelyFinal(r *plan.Record) bool {
	switch {
	case f.run.config.Task == judge.Solving: // it reads no answers
		return r.Err == nil || r.Extent.Len() == 1
	case r.Extent.Len() != 1, f.book != nil && r.IsNearlyFull():
		return false
	}
	return r.HasAnswer || names.TitleOf(r.Label).Sense == names.Unknown
}

// followPreview keeps a final record from being shown or written again.
func (f *feeder) followPreview(origin *judge.Origin, r *plan.Record) {
	if f.given = r.Index; f.previews.Len() == 0 {
		return
	}
	wasWritten := f.run.writesBoards() && f.previews.WasShown(r)
	if r.Shown = f.previews.WereLike(r); wasWritten && !r.Shown {
		r.Shown = true
		f.problem(origin, text.Errorf(text.ErrUnsupported, r.Start,
			"this record was passed on during a pause in the input, and what came next changed it; give the input as a file"))
	}
}
