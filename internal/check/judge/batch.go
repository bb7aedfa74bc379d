package judge

import (
	"context"
	"slices"
	"sort"

	"example.com/sudoku/internal/engine/kernel"
	"example.com/sudoku/internal/engine/match"
	"example.com/sudoku/internal/read/fastpath"
	"example.com/sudoku/internal/read/plan"
)

// A Batch is consecutive records, singly and in runs, and what came of them.
type Batch struct {
	items   []item
	results []Result
	written []byte // by Config.Write
	drafts  []byte
	keys    match.Keys
	failed  []int // of the item that is being told
}

type item struct {
	Origins
	record *plan.Record
	run    *fastpath.Run

	// Of a run: the boards that got no result, and where its output and keys are.
	tally            Tally
	results, written int // their ends
	firstKey         int
}

// A Tally counts boards that need no result of their own.
type Tally struct{ Passed, Conflicts, Duplicates, Leaked, Answers int }

// Reset empties the batch and releases its runs.
func (b *Batch) Reset() {
	for _, it := range b.items {
		if it.run != nil {
			it.run.Release()
		}
	}
	clear(b.items)
	clear(b.results)
	b.items, b.results, b.written, b.drafts = b.items[:0], b.results[:0], b.written[:0], b.drafts[:0]
}

// AddRecord adds one record.
func (b *Batch) AddRecord(origins Origins, r *plan.Record) {
	b.items = append(b.items, item{Origins: origins, record: r})
}

// AddRun adds a run, which the batch will release.
func (b *Batch) AddRun(origins Origins, run *fastpath.Run) {
	b.items = append(b.items, item{Origins: origins, run: run})
}

// Count returns the tally of a run that the kernel has said enough about, without
// the cost of a batch.
func (c *Config) Count(run *fastpath.Run) (t Tally, ok bool) {
	if !c.OnlyCounts() || run.Answers.Verdicts != nil {
		return t, false
	}
	t.Conflicts = kernel.Count(run.Puzzles.Verdicts, kernel.Fail)
	t.Passed, t.Answers = run.Len()-t.Conflicts, run.Answered()
	return t, t.Conflicts == 0 || t.Answers == 0 && c.Unheard.Load()
}

// Judge judges a batch.
func (j *Judge) Judge(ctx context.Context, b *Batch) {
	for i := range b.items {
		it := &b.items[i]
		if it.run != nil {
			j.sift(ctx, b, it)
		} else {
			b.results = append(b.results, Result{Record: it.record, Origins: it.Origins, textEnd: len(b.written)})
		}
		it.results, it.written = len(b.results), len(b.written)
	}
	if j.Task != Remembering {
		j.judgeAll(ctx, b.results)
	}
	if j.Task == Grades {
		j.gradeAll(b)
	}
	if j.Repeats != nil {
		j.makeKeys(ctx, b)
	}
	for i := 0; j.Drafts && i < len(b.results); i++ {
		if r, from := &b.results[i], len(b.drafts); r.Verdict == OK {
			b.drafts = j.Write(b.drafts, r)
			r.Draft = b.drafts[from:]
		}
	}
}

// sift counts the boards of a run that pass, and makes results of the others.
func (j *Judge) sift(ctx context.Context, b *Batch, it *item) {
	run := it.run
	if j.Task == Remembering {
		return
	}
	if t, ok := j.Count(run); ok && t.Conflicts == 0 {
		it.tally = t
		return
	}
	trusted := !j.needsRecords() && (run.Kind().IsClassic() || !j.searches())
	j.boards, j.owners = j.boards[:0], j.owners[:0]
	if trusted {
		j.owners = run.AppendPassing(j.owners, j.Require == Solved)
	}
	if j.searches() {
		j.boards = slices.Grow(j.boards, len(j.owners))[:len(j.owners)]
		for i, n := range j.owners {
			kernel.Decode(&j.boards[i], (*digits)(run.Puzzles.At(n)))
		}
	}
	found, next := j.searchBoards(ctx), 0
	for n := 0; n < run.Len(); n++ {
		if end := j.passTogether(b, it, n, j.owners[next:]); end > n {
			it.tally.Passed, next, n = it.tally.Passed+end-n, next+end-n, end-1
			continue
		}
		passed := next < len(j.owners) && j.owners[next] == n
		if passed {
			next++
		}
		isOK := passed && (len(found) == 0 || verdictOf(&found[next-1]) == OK)
		if isOK {
			if it.tally.Passed++; !j.All {
				continue
			}
		}
		r := &j.passing
		if !isOK {
			r = new(plan.Record)
		}
		run.Fill(n, r)
		b.results = append(b.results, Result{Record: r, Origins: it.Origins, entry: n, textEnd: len(b.written)})
		result := &b.results[len(b.results)-1]
		if passed && len(found) > 0 {
			j.takeSearch(result, &found[next-1])
		}
		if !isOK {
			continue
		}
		if b.written = j.Write(b.written, result); len(b.written) > result.textEnd {
			b.results = b.results[:len(b.results)-1]
		} else {
			result.Record = new(*r)
			it.tally.Passed--
		}
	}
	if run.Answers.Starts != nil {
		it.tally.Answers = it.tally.Passed
	}
}

// passTogether deals with the records of a run from the nth on that need no results
// of their own, given those that pass. It returns where they end.
func (j *Judge) passTogether(b *Batch, it *item, n int, passing []int) int {
	if j.searches() || j.All && (j.WriteRun == nil || it.Origin.Locate != nil) {
		return n
	}
	end := n + sort.Search(len(passing), func(i int) bool { return passing[i] != n+i })
	if j.All && end > n {
		b.written = j.WriteRun(b.written, it.Origins, it.run, n, end)
	}
	return end
}

// A Listener is told what came of a batch, in order. An error from it ends that.
type Listener interface {
	Result(*Result) error
	Tally(Tally)
	Written([]byte) error
	// Judged follows all else about some records, if Config.Followed is set.
	Judged(Stretch) error
}

// Tell gives a listener a batch that has been judged. Batches must come in order.
func (c *Config) Tell(b *Batch, to Listener) error {
	matches := c.Repeats.matchesIn(b)
	results, written := 0, 0
	writeUpTo := func(end int) error {
		if end == written {
			return nil
		}
		text := b.written[written:end]
		written = end
		return to.Written(text)
	}
	for i := range b.items {
		it := &b.items[i]
		b.failed = b.failed[:0]
		for ; results <= it.results; results++ {
			// A board that passed may yet repeat another.
			limit := it.firstKey + it.keys()
			if results < it.results {
				limit = b.results[results].key
			}
			for ; len(matches) > 0 && matches[0].Board < limit; matches = matches[1:] {
				b.failed = append(b.failed, matches[0].Board-it.firstKey)
				if err := c.tellRepeat(b, it, matches[0], to); err != nil {
					return err
				}
			}
			if results == it.results {
				break
			}
			r := &b.results[results]
			if len(matches) > 0 && matches[0].Board == r.key {
				c.markRepeat(b, r, matches[0])
				matches = matches[1:]
			}
			if r.Verdict != OK {
				b.failed = append(b.failed, r.entry)
			}
			if err := writeUpTo(r.textEnd); err != nil {
				return err
			}
			if err := to.Result(r); err != nil {
				return err
			}
		}
		to.Tally(it.tally)
		if err := writeUpTo(it.written); err != nil {
			return err
		}
		if c.Followed && c.Task != Remembering && (it.record == nil || !it.record.Shown) {
			if err := to.Judged(it.stretch(b.failed)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (it *item) keys() int {
	if it.run == nil {
		return 0
	}
	return it.run.Len()
}
