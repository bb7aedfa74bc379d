package pipeline

import (
	"cmp"
	"context"
	"runtime"
	"sync"
	"time"

	"example.com/sudoku"
	"example.com/sudoku/internal/check/judge"
	"example.com/sudoku/internal/read/text"
	"example.com/sudoku/internal/work"
)

// maxJobs bounds the memory, whatever number is asked for.
const maxJobs = 256

// A run is one pass over some inputs.
type run struct {
	opts   Options
	config judge.Config
	judges []*judge.Judge // one for each worker
	pool   *work.Pool
	stop   context.CancelCauseFunc
	spare  sync.Pool

	mu        sync.Mutex // guards all below
	sink      Sink       // nil once the run is over
	summary   Summary
	previewed []judge.Result // that count only if the run is cut short
	findings  int
	input     inputCounts
	example   string // the fields of a graded record
	lastFlush time.Time
}

func newRun(task judge.Task, opts Options, sink Sink) *run {
	opts.Jobs = min(cmp.Or(max(0, opts.Jobs), runtime.GOMAXPROCS(0)), maxJobs)
	opts.Budget = cmp.Or(max(0, opts.Budget), judge.DefaultBudget)
	opts.Progress = cmp.Or(opts.Progress, new(Progress))
	r := &run{opts: opts, sink: sink, lastFlush: time.Now(), judges: make([]*judge.Judge, opts.Jobs)}
	r.config.Checks, r.config.Task, r.config.All, r.config.HintShapes = opts.Checks, task, opts.All && !opts.Quiet, opts.Shape == sudoku.Shape{}
	r.config.Unheard.Store(opts.Quiet)
	if writer, ok := sink.(Writer); ok {
		r.config.Write = writer.AppendPassing
	}
	if writer, ok := sink.(RunWriter); ok {
		r.config.WriteRun = writer.AppendRun
	}
	_, r.config.Followed = sink.(Follower)
	if opts.By != "" {
		r.summary.By, r.summary.Groups = opts.By, map[string]*Scores{}
	}
	return r
}

// over returns as soon as the context ends, even if a read is blocked.
func (r *run) over(ctx context.Context, inputs []Input) (Summary, error) {
	ctx, r.stop = context.WithCancelCause(ctx)
	defer r.stop(nil)
	r.pool = work.NewPool(ctx, r.stop, r.opts.Jobs)
	if o := &r.opts; o.Duplicates || o.Match != "" || len(o.Against) > 0 {
		r.config.Repeats = judge.NewRepeats(o.matchMode(), o.Duplicates || len(o.Against) == 0, o.Budget)
		defer r.config.Repeats.Close()
	}
	rewriter, rewrites := r.sink.(Rewriter)
	if rewrites {
		if err := rewriter.Open(ctx, r.opts); err != nil {
			return r.summary, err
		}
	}
	done := make(chan struct{})
	r.pool.Spawn(func() {
		r.feed(inputs)
		close(done)
	})
	select {
	case <-done:
	case <-ctx.Done():
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if rewrites && ctx.Err() == nil {
		if err := rewriter.Close(ctx, &r.summary); err != nil {
			r.stop(err)
		}
	}
	for i := 0; ctx.Err() != nil && i < len(r.previewed); i++ {
		r.count(&r.previewed[i])
	}
	if r.sink = nil; r.summary.Boards != 1 {
		r.summary.Only = nil
	}
	return r.summary, context.Cause(ctx)
}

func (r *run) feed(inputs []Input) {
	if task := r.config.Task; len(r.opts.Against) > 0 {
		r.config.Task = judge.Remembering
		newFeeder(r, r.pool).feedAll(r.opts.Against)
		if r.pool.Context().Err() != nil {
			return
		}
		r.config.Task = task
	}
	newFeeder(r, r.pool).feedAll(inputs)
	if groups := r.summary.Groups; r.pool.Context().Err() == nil && len(groups) == 1 && groups[NoGroup] != nil && r.summary.Graded() > 0 {
		b := r.newBatch()
		b.problem = problemOf(&judge.Origin{File: inputs[0].Name}, text.Errorf(text.ErrOption, text.Position{},
			"there is no field %s to group by; there are: %s", text.Quote(r.opts.By), r.example))
		r.deliver(b)
	}
}

func (r *run) judge(worker int, b *batch) {
	if r.judges[worker] == nil {
		r.judges[worker] = judge.New(&r.config)
	}
	r.judges[worker].Judge(r.pool.Context(), &b.Batch)
}
