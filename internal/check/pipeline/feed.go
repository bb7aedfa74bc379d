package pipeline

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"example.com/sudoku/internal/check/judge"
	"example.com/sudoku/internal/check/solutions"
	"example.com/sudoku/internal/grade/logs"
	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/fastpath"
	"example.com/sudoku/internal/read/plan"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/source"
	"example.com/sudoku/internal/read/text"
	"example.com/sudoku/internal/work"
)

// A feeder reads inputs into batches.
type feeder struct {
	schedule
	reading Reading
	answers *answers
	records int
	behind  []placed // further boards of puzzles that wait for their answers

	book     *solutions.Book // of the file that is being read; nil if its solutions are not looked for
	previews plan.Previews
	withheld int // the index of the last record whose preview was not shown
	given    int // and of the last that was final
}

func newFeeder(r *run, pool *work.Pool) *feeder {
	f := &feeder{schedule: schedule{run: r, pool: pool, batch: r.newBatch()}, reading: r.opts.reading()}
	switch {
	case r.config.Task == judge.Remembering:
		f.reading.AnswerField, f.reading.IDField, f.reading.Strict = plan.NoAnswers, "", false
	case r.opts.Answers != nil:
		f.reading.AnswerField, f.answers = plan.NoAnswers, newAnswers(f)
		if r.config.Task == judge.Grades {
			f.reading = logs.Reading(f.reading, logs.Puzzles)
		}
	case r.config.Task == judge.Grades:
		f.reading = logs.Reading(f.reading, logs.Whole)
	}
	return f
}

func (f *feeder) stopped() bool { return f.pool.Context().Err() != nil }

func (f *feeder) feedAll(inputs []Input) {
	if f.answers != nil {
		defer f.answers.close()
	}
	var files solutions.Files
	if f.seeksSolutions() {
		files = solutions.NewFiles(f.pathsOf(inputs))
	}
	for i := range inputs {
		for file := range inputs[i].Files {
			var book *solutions.Book
			if file.Size > 0 {
				book = files.Take(file.Name, f.newBook)
			}
			switch {
			case f.stopped():
				return
			case book != nil:
				f.feedFile(file, book)
			case len(inputs) > 1 || file.Name != inputs[i].Name:
				f.share(file)
			default:
				f.feedFile(file, f.newBook())
			}
		}
		f.batch.ends = &inputs[i]
		f.send()
	}
	if f.answers != nil && !f.stopped() {
		f.answers.finish()
	}
	if f.drain(never); f.run.config.Task == judge.Grades && !f.stopped() {
		f.reviewGrades(&judge.Origin{File: inputs[0].Name})
	}
}

func (f *feeder) pathsOf(inputs []Input) (paths []string) {
	for _, input := range inputs {
		for file := range input.Files {
			if f.stopped() {
				return paths
			}
			if file.Size > 0 {
				paths = append(paths, file.Name)
			}
		}
	}
	return paths
}

// smallFile is the size up to which one worker reads a whole file, whose results
// must then wait in memory.
const smallFile = 64 << 10

// share reads one of several files.
func (f *feeder) share(file source.File) {
	if file.Size < 0 || file.Size > smallFile || f.pool.Size() == 1 || f.answers != nil || f.run.opts.MaxBoards > 0 || f.run.isFollowed() {
		f.feedFile(file, f.newBook())
		return
	}
	if f.batch.weight > 0 || f.batch.records+f.batch.skippedLines+f.batch.passedOver > 0 {
		f.send()
	}
	j := new(job)
	j.task = f.pool.Go(func(worker int) {
		alone := newFeeder(f.run, f.pool.Alone(worker))
		alone.kept = &j.batches
		alone.book = alone.newBook()
		for part, err := range file.Parts {
			if err == nil && part.Random == nil && file.Size > 0 { // a container, which may hold any amount
				j.redo = func() {
					inOrder := newFeeder(f.run, f.pool)
					inOrder.feedFile(file, inOrder.newBook())
					inOrder.drain(never)
				}
				return
			}
			alone.feedPart(part, err)
		}
		alone.drain(never)
	})
	f.add(j, false)
}

func (f *feeder) feedFile(file source.File, book *solutions.Book) {
	f.book = book
	for part, err := range file.Parts {
		if f.feedPart(part, err); f.stopped() {
			return
		}
	}
}

func (f *feeder) seeksSolutions() bool {
	return f.run.config.Task == judge.Checking && f.reading.WantsAnswers() && !f.run.opts.leavesSolutions
}

// newBook starts to look for solutions that stand apart. It returns nil if they are not wanted.
func (f *feeder) newBook() *solutions.Book {
	if !f.seeksSolutions() {
		return nil
	}
	return solutions.New(f.addRecord, f.problem)
}

func originOf(part *source.Part) *judge.Origin {
	return &judge.Origin{File: part.File, Member: part.Member, Sheet: part.Sheet, Locate: part.Locate}
}

// isPassedOver reports whether a part that the user did not name proved to hold no board.
func isPassedOver(part *source.Part, err error) bool {
	return part.Found && errors.Is(err, text.ErrNoBoard)
}

func (f *feeder) feedPart(part *source.Part, err error) {
	origin := originOf(part)
	switch {
	case err != nil:
	case part.Unread != "":
		f.unread(origin, &row.Unread{Reason: part.Unread, Settled: true})
	case f.run.isFollowed():
		err = f.feedFollowed(part, origin)
	default:
		err = f.read(part, origin)
	}
	switch {
	case err == nil || f.stopped():
	case isPassedOver(part, err):
		if part.Sheet == "" {
			f.batch.passedOver++
		}
		f.note(Note{Origin: origin, PassedOver: cmp.Or(part.PassedOver, err.Error())})
	default:
		f.problem(origin, err)
	}
}

func (f *feeder) read(part *source.Part, origin *judge.Origin) error {
	var onIdle func(plan.Event)
	if f.previews, f.withheld, f.given = (plan.Previews{}), 0, 0; !f.run.opts.NoPreviews && !part.Found && f.answers == nil && f.run.config.Repeats == nil {
		onIdle = func(event plan.Event) { f.feedEvent(origin, event) }
	}
	source := admit(f.open(part, origin, f.reading, onIdle), part)
	defer source.Close()
	defer f.book.EndPart()
	return f.feedSource(source, origin)
}

// feedFollowed has all of a part judged before the next is begun.
func (f *feeder) feedFollowed(part *source.Part, origin *judge.Origin) error {
	f.run.follow(func(to Follower) error { return to.Begin(part) })
	err := f.read(part, origin)
	if f.answers != nil && len(f.answers.waiting) > 0 {
		f.answers.giveUpIDs()
	}
	f.drain(never)
	f.run.follow(func(to Follower) error { return to.End(f.pool.Context(), err == nil) })
	return err
}

// open starts to read a part. Its reading options have been validated.
func (f *feeder) open(part *source.Part, origin *judge.Origin, reading Reading, onIdle func(plan.Event)) (source fastpath.Source) {
	opts := &f.run.opts
	sharing := fastpath.Options{
		Pool: f.pool, ChunkSize: opts.chunkSize, SectionRecords: opts.sectionRecords,
		EverySkip: opts.Verbose, NoteFullness: f.book != nil, MayMix: f.onlyCounts(),
		BeforeWaiting: f.beforeWaiting, OnIdle: onIdle,
	}
	progress := part.Progress
	switch planner, _ := reading.NewPlanner(); {
	case part.Table != nil:
		source = fastpath.OpenTable(part.Table, planner, sharing)
	case part.Rows != nil:
		source = fastpath.OpenSheet(part.Rows, planner)
	default:
		input := fastpath.TextInput{Name: part.Name(), Stream: part.Text, File: part.Random, Live: part.Live}
		input.Shared = part.Member != "" || !part.Live
		in := fastpath.OpenText(input, reading, sharing)
		if source = in; part.Random != nil {
			progress = func() (int64, int64) { return in.BytesRead(), part.Random.Size() }
		}
	}
	opts.Progress.part.Store(&partProgress{origin, progress})
	if opts.noRuns || opts.MaxBoards > 0 {
		return withoutRuns{source}
	}
	return source
}

// admit allows a source its runs, once it is known to hold boards.
func admit(source fastpath.Source, part *source.Part) fastpath.Source {
	if part.Found {
		return newProbation(source, part)
	}
	source.AllowRuns()
	return source
}

type withoutRuns struct{ fastpath.Source }

func (withoutRuns) AllowRuns() {}

func (f *feeder) feedSource(source fastpath.Source, origin *judge.Origin) error {
	for n := 0; n%firstBatch != 0 || !f.stopped(); n++ {
		switch item, err := source.Next(); {
		case err != nil:
			return ignoreEOF(err)
		case item.Run != nil:
			f.feedRun(origin, item.Run)
		default:
			f.feedEvent(origin, item.Event)
		}
	}
	return nil
}

func (f *feeder) feedRun(origin *judge.Origin, run *fastpath.Run) {
	f.records += run.Len()
	f.batch.records += run.Len()
	f.batch.skippedLines += run.Skipped
	if f.answers != nil {
		f.answers.pairRun(origin, run)
		return
	}
	for run.Len() > 0 {
		if f.book.Alternates() && f.onlyCounts() && f.previews.Len() == 0 {
			f.feedPairs(origin, run)
			continue
		}
		if f.previews.Len() == 0 && f.book.PassRun(origin, run) {
			f.addRun(judge.OriginsOf(origin), run)
			return
		}
		n := min(run.Len(), firstBatch)
		for i := range n {
			f.routeRecord(origin, run.Record(i))
		}
		run.Drop(n)
	}
	run.Release()
}

// feedPairs counts the puzzles that have their solutions under them, or else takes one record.
func (f *feeder) feedPairs(origin *judge.Origin, run *fastpath.Run) {
	n := f.book.PassPairs(origin, run)
	if n == 0 {
		f.routeRecord(origin, run.Record(0))
	}
	f.batch.tally.Passed, f.batch.tally.Answers = f.batch.tally.Passed+n, f.batch.tally.Answers+n/2
	run.Drop(max(n, 1))
}

// onlyCounts reports whether nothing is asked of the records that pass but their number.
func (f *feeder) onlyCounts() bool {
	return f.run.config.OnlyCounts() && f.answers == nil && !f.run.config.Followed && !f.run.opts.Strict
}

func (f *feeder) feedEvent(origin *judge.Origin, event plan.Event) {
	switch r := event.Record; {
	case event.Skipped != nil:
		f.batch.skippedLines += 1 + event.Skipped.Lines
		f.note(Note{Origin: origin, Skipped: event.Skipped})
	case event.Unread != nil:
		f.unread(origin, event.Unread)
	case event.Roles != nil:
		f.note(Note{Origin: origin, Roles: event.Roles})
	case r.Further && f.run.config.Task == judge.Grades: // no model was asked for it
	case r.Preview:
		f.preview(origin, r)
	case f.run.opts.MaxBoards > 0 && f.records == f.run.opts.MaxBoards:
		f.run.stop(fmt.Errorf("%w: the limit is %d", ErrTooManyBoards, f.run.opts.MaxBoards))
	default:
		f.records++
		f.batch.records++
		f.routeRecord(origin, r)
	}
}

// routeRecord takes a record to whatever finds its answer.
func (f *feeder) routeRecord(origin *judge.Origin, r *plan.Record) {
	switch {
	case f.book != nil:
		f.book.Add(origin, r)
	case f.answers != nil && !r.Further:
		f.answers.pairRecord(origin, r)
	case f.answers != nil && len(f.answers.waiting) > 0:
		f.behind = append(f.behind, placed{origin, r})
	default:
		f.addRecord(judge.OriginsOf(origin), r)
	}
}

func ignoreEOF(err error) error {
	if err == io.EOF { //nolint:errorlint // an error that wraps io.EOF is a cut-off input
		return nil
	}
	return err
}

func (f *feeder) addRecord(origins judge.Origins, r *plan.Record) {
	const textPerBoard = 1 << 10
	weight := 1 + (len(r.ID)+len(r.Raw))/textPerBoard
	for _, response := range r.Responses {
		weight += 1 + len(response.Text)/textPerBoard
	}
	if size := r.Puzzle.Grid.Size(); size > cells.ClassicSize && f.run.config.IsCostly() {
		weight += size * size / 4
	}
	if f.run.config.Task != judge.Grades {
		r.Detach()
	}
	if !r.Preview {
		f.followPreview(origins.Origin, r)
	}
	f.batch.AddRecord(origins, r)
	f.weigh(weight)
	if len(f.behind) > 0 && f.behind[0].origin == origins.Origin && f.behind[0].Index == r.Index+1 {
		next := f.behind[0]
		f.behind = f.behind[1:]
		f.addRecord(judge.OriginsOf(next.origin), next.Record)
	}
}

func (f *feeder) addRun(origins judge.Origins, run *fastpath.Run) {
	const boardsPerWeight = 4 << 10 // of those that are only counted
	if t, ok := f.run.config.Count(run); ok && !f.run.isFollowed() {
		sum := &f.batch.tally
		sum.Passed, sum.Conflicts, sum.Answers = sum.Passed+t.Passed, sum.Conflicts+t.Conflicts, sum.Answers+t.Answers
		run.Release()
		f.weigh(t.Passed / boardsPerWeight)
		return
	}
	for room := f.room(); (f.run.config.IsCostly() || f.run.config.All) && run.Len() > room; room = f.room() {
		f.batch.AddRun(origins, run.Take(room))
		f.weigh(room)
	}
	f.batch.AddRun(origins, run)
	f.weigh(max(run.Len(), firstBatch/4))
}

func (f *feeder) problem(origin *judge.Origin, err error) {
	f.batch.problem = problemOf(origin, err)
	f.send()
}

func (f *feeder) unread(origin *judge.Origin, u *row.Unread) {
	f.batch.unread = &Unread{origin, *u}
	f.send()
}

func (f *feeder) note(n Note) {
	namesFields := n.Pairing != "" || n.Roles != nil && n.Roles.NamesFields()
	if f.run.opts.Verbose || f.run.config.Task == judge.Grades && namesFields {
		f.batch.note = &n
		f.send()
	}
}
