package pipeline

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"example.com/sudoku/internal/check/judge"
	"example.com/sudoku/internal/read/text"
)

// A batch is consecutive records, then what was said after them.
type batch struct {
	judge.Batch
	weight int

	tally        judge.Tally
	records      int
	skippedLines int
	passedOver   int

	problem *Problem
	note    *Note
	unread  *Unread
	ends    *Input
	flush   bool
}

// inputCounts are those since the last input ended.
type inputCounts struct{ records, responses, problems int }

func (r *run) newBatch() *batch {
	if b, ok := r.spare.Get().(*batch); ok {
		return b
	}
	return new(batch)
}

// deliver counts a batch that has been judged, and gives the sink its part.
func (r *run) deliver(b *batch) {
	r.mu.Lock()
	defer r.mu.Unlock()
	// A search that was interrupted has no verdict, not even Undecided.
	if r.sink == nil || r.pool.Context().Err() != nil {
		return
	}
	if err := r.tell(b); err != nil {
		r.sink = nil
		r.stop(err)
	}
	r.opts.Progress.boards.Store(int64(r.summary.Boards + len(r.previewed)))
	b.Reset()
	*b = batch{Batch: b.Batch}
	r.spare.Put(b)
}

func (r *run) tell(b *batch) error {
	const longestSilence = 200 * time.Millisecond
	s := &r.summary
	if r.input.records += b.records; r.config.Task == judge.Remembering {
		// With none read, a share of 0% would say that nothing leaked.
		s.References, s.HasReferences = s.References+b.records, s.HasReferences || b.records > 0
	} else {
		s.SkippedLines, s.PassedOver = s.SkippedLines+b.skippedLines, s.PassedOver+b.passedOver
	}
	r.Tally(b.tally)
	if err := r.config.Tell(&b.Batch, r); err != nil {
		return err
	}
	err := r.tellRefusals()
	switch {
	case err != nil:
	case b.problem != nil:
		err = r.tellProblem(b.problem)
	case b.note != nil:
		err = r.sink.Note(b.note)
	case b.unread != nil:
		err = r.tellUnread(b.unread)
	case b.ends != nil:
		err = r.endInput(b.ends)
	case b.flush && r.isFollowed():
		err = r.sink.(Follower).Pause()
	}
	if err == nil && (b.flush || time.Since(r.lastFlush) > longestSilence) {
		r.lastFlush = time.Now()
		err = r.sink.Flush()
	}
	return err
}

func (r *run) tellProblem(p *Problem) error {
	r.summary.Problems++
	r.input.problems++
	return r.sink.Problem(p)
}

// ErrExactOnly is the cause of a Problem with boards whose disguises cannot be found.
var ErrExactOnly = fmt.Errorf("%w: matched only exactly", text.ErrUnsupported)

func (r *run) tellRefusals() (err error) {
	if repeats := r.config.Repeats; repeats != nil {
		for _, refusal := range repeats.Refusals {
			err = cmp.Or(err, r.tellProblem(problemOf(refusal.Origin, text.Errorf(ErrExactOnly, refusal.Start, "%s", refusal.Reason))))
		}
		repeats.Refusals = nil
	}
	return err
}

func (r *run) tellUnread(u *Unread) error {
	if s := &r.summary; len(s.Unread) < mostUnread {
		s.Unread = append(s.Unread, *u)
	} else {
		s.MoreUnread++
	}
	if u.Settled && !r.opts.Strict {
		return nil
	}
	what := ""
	if u.Field != "" {
		what = u.Field + " is "
	}
	return r.tellProblem(problemOf(u.Origin, text.Errorf(text.ErrUnsupported, u.At, "%snot read: %s", what, u.Reason)))
}

// endInput sees that a file, a folder or an archive held something to judge.
func (r *run) endInput(input *Input) error {
	counts, origin := r.input, &judge.Origin{File: input.Name}
	defer func() { r.input = inputCounts{} }()
	switch {
	case counts.problems > 0:
	case counts.records == 0:
		return r.tellProblem(problemOf(origin, &text.Error{Message: "no board found", Err: text.ErrNoBoard}))
	case r.config.Task == judge.Grades && r.opts.Answers == nil && counts.responses == 0:
		return r.tellProblem(problemOf(origin, errors.New("no record has a response; name its field with --answer-field, or its file with --answers")))
	}
	return nil
}

// Tally is part of judge.Listener.
func (r *run) Tally(t judge.Tally) {
	s := &r.summary
	s.Boards, s.Answers, s.Leaked = s.Boards+t.Passed+t.Conflicts+t.Duplicates, s.Answers+t.Answers, s.Leaked+t.Leaked
	s.Verdicts[judge.OK] += t.Passed
	s.Verdicts[judge.Conflict] += t.Conflicts
	if s.Verdicts[judge.Duplicate] += t.Duplicates; !r.opts.Quiet {
		s.Unreported += t.Conflicts + t.Duplicates
	}
}

// Written is part of judge.Listener.
func (r *run) Written(output []byte) error { return r.sink.(Writer).WritePassing(output) }

// Judged is part of judge.Listener.
func (r *run) Judged(s judge.Stretch) error { return r.sink.(Follower).Judged(s) }

func (r *run) isFollowed() bool { return r.config.Followed && r.config.Task != judge.Remembering }

// follow calls the follower, unless the run is over.
func (r *run) follow(call func(Follower) error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.sink == nil || r.pool.Context().Err() != nil {
		return
	}
	if err := call(r.sink.(Follower)); err != nil {
		r.sink = nil
		r.stop(err)
	}
}

// Result is part of judge.Listener.
func (r *run) Result(result *judge.Result) error {
	if r.config.Task == judge.Remembering {
		if result.Err == nil {
			return nil
		}
		return r.tellProblem(problemOf(result.ErrOrigin, text.Malformed(result.Err.Position, "%s; a damaged reference could hide a leak", result.Err.Message)))
	}
	if result.Preview {
		r.previewed = append(r.previewed, *result)
	} else {
		r.previewed = slices.DeleteFunc(r.previewed, func(p judge.Result) bool { return p.Index <= result.Index })
		r.count(result)
	}
	switch passed := result.Passed(); {
	case r.opts.Quiet, result.Shown, passed && !r.opts.All:
		return nil
	case passed:
	case r.opts.MaxFindings > 0 && r.findings == r.opts.MaxFindings:
		if !result.Preview {
			r.summary.Unreported++
		}
		return nil
	default:
		r.findings++
		r.config.Unheard.Store(r.findings == r.opts.MaxFindings)
	}
	return r.sink.Result(result)
}

// count adds a result to the summary.
func (r *run) count(result *judge.Result) {
	s := &r.summary
	if s.Boards++; s.Only == nil {
		s.Only = new(*result)
	}
	if s.Verdicts[result.Verdict]++; (result.HasAnswer || result.Solves != nil) && result.Err == nil && result.Undecided == "" {
		s.Answers++
	}
	if result.Match != nil && result.Match.Reference {
		s.Leaked++
	}
	if result.Grading == nil {
		return
	}
	if r.input.responses += len(result.Responses); r.example == "" && result.Row != nil {
		r.example = result.Row.Paths()
	}
	s.addGrade(result)
}
