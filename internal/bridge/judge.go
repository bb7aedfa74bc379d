package bridge

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"sync"

	"example.com/sudoku"
	"example.com/sudoku/internal/check/judge"
	"example.com/sudoku/internal/check/pipeline"
	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/plan"
	"example.com/sudoku/internal/work"
	"example.com/sudoku/internal/write/report"
)

// What opMatch says in place of an index.
const (
	noMatch   = -1
	notABoard = -2
)

// records is the memory for the boards that go to a judge.
type records struct {
	all     []plan.Record
	batches []judge.Batch
	judges  []*judge.Judge // one for each worker
}

var origins = judge.OriginsOf(new(judge.Origin))

// judge answers a request about boards.
func (s *server) judge(h *header) ([]byte, error) {
	c, count := s.call, int(h.Count)
	reply := &reply{header: h, puzzles: &s.puzzles}
	switch c.config.Unheard.Store(h.Op != opExplain); h.Op {
	case opCheck:
		reply.body = make([]byte, count)
	case opRemember:
		c.config.Task = judge.Remembering
	case opMatch:
		c.config.Task = judge.Checking
	case opExplain:
		if h.Verdict == judge.Malformed { // it may be so only for the boards before it
			c.sizes = 1 << cells.ClassicSize
		}
	}
	s.screen.run(&s.puzzles, &s.answers, c.blank)
	canScreen := c.Symbols == "" && c.numbers.Shape(cells.ClassicSize) == sudoku.Shape{BoxRows: 3, BoxCols: 3}
	screenSuffices := h.Op == opCheck && c.Require == judge.Valid && c.Rules == sudoku.Rules{} && c.Match == ""

	// There are several batches a worker, since some boards are far harder than others.
	batches := 4 * s.pool.Size()
	room, perBatch := &s.records, (count+batches-1)/batches
	room.all, room.batches = slices.Grow(room.all[:0], count), slices.Grow(room.batches[:0], batches)[:batches]
	var tasks []*work.Task
	for n := range count {
		verdict, isPlain := s.screen.verdict(n)
		if isPlain = isPlain && canScreen; isPlain && screenSuffices {
			reply.body[n], c.sizes = byte(verdict), c.sizes|1<<cells.ClassicSize
			continue
		}
		room.all = append(room.all, plan.Record{Index: int(h.First) + n})
		record := &room.all[len(room.all)-1]
		s.fill(record, n, isPlain)
		if room.batches[len(tasks)].AddRecord(origins, record); len(room.all)%perBatch == 0 {
			tasks = append(tasks, s.start(&room.batches[len(tasks)]))
		}
	}
	if len(room.all) > len(tasks)*perBatch {
		tasks = append(tasks, s.start(&room.batches[len(tasks)]))
	}
	var err error
	for i, task := range tasks {
		if !s.pool.Wait(task) {
			return nil, s.pool.Context().Err()
		}
		if err == nil {
			err = c.config.Tell(&room.batches[i], reply)
		}
		room.batches[i].Reset()
	}
	if repeats := c.config.Repeats; err == nil && repeats != nil && len(repeats.Refusals) > 0 {
		err = errors.New(repeats.Refusals[0].Reason + `; pass match="exact" if that will do`)
	}
	return reply.body, err
}

func (s *server) fill(r *plan.Record, n int, isPlain bool) {
	raw := func(col *column, of *screened) cells.RawBoard {
		if isPlain {
			return s.screen.board(of, n)
		}
		return s.call.raw(col, n)
	}
	puzzle := raw(&s.puzzles, &s.screen.puzzles)
	if s.call.setPuzzle(r, &s.puzzles, &puzzle); r.Err == nil && s.answers.has(n) {
		answer := raw(&s.answers, &s.screen.answers)
		s.call.setAnswer(r, &s.answers, &answer)
	}
}

// start gives a batch to the workers.
func (s *server) start(batch *judge.Batch) *work.Task {
	if s.watch(); s.records.judges == nil {
		s.records.judges = make([]*judge.Judge, s.pool.Size())
	}
	config, judges := &s.call.config, s.records.judges
	return s.pool.Go(func(worker int) {
		if judges[worker] == nil || judges[worker].Config != config {
			judges[worker] = judge.New(config)
		}
		judges[worker].Judge(s.pool.Context(), batch)
	})
}

// A reply is a judge.Listener that makes the result of an operation.
type reply struct {
	*header
	puzzles *column
	body    []byte
}

func (*reply) Tally(judge.Tally)          {}
func (*reply) Written([]byte) error       { return nil }
func (*reply) Judged(judge.Stretch) error { return nil }

func (p *reply) Result(r *judge.Result) error {
	switch p.Op {
	case opCheck:
		p.body[r.Index-int(p.First)] = byte(r.Verdict)
	case opExplain:
		return p.explain(r)
	case opSolve:
		p.addSolution(r)
	case opRemember:
		if r.Err != nil {
			return fmt.Errorf("against[%d] is malformed, and could hide a match; check(against).explain(%[1]d) says why", r.Index)
		}
	case opMatch:
		index := noMatch
		if r.Err != nil {
			index = notABoard
		} else if r.Match != nil {
			index = r.Match.First.Index
		}
		p.body = binary.LittleEndian.AppendUint64(p.body, uint64(index))
	}
	return nil
}

func (p *reply) explain(r *judge.Result) error {
	if r.Verdict != p.Verdict {
		return fmt.Errorf("board %d has been changed since it was checked", r.Index)
	}
	named := func(index int) *judge.Origin { return &judge.Origin{File: fmt.Sprint("board ", index)} }
	if r.Origins = judge.OriginsOf(named(r.Index)); r.Match != nil {
		r.Match.First.Origin = named(r.Match.First.Index)
	}
	var text bytes.Buffer
	reporter := report.NewText(report.Streams{Out: &text}, report.TextOptions{Show: true})
	err := errors.Join(reporter.Result(r), reporter.Flush())
	p.body = text.Bytes()
	return err
}

// solutionLines writes a solution as the command does, in the symbols of its puzzle.
var solutionLines = sync.OnceValue(func() pipeline.Writer { return report.NewSolutions(report.Streams{}, false).(pipeline.Writer) })

// addSolution adds all zeros, or an empty line, for a board that has none.
func (p *reply) addSolution(r *judge.Result) {
	switch size := int(p.puzzles.Size); {
	case p.puzzles.Kind == texts && len(r.Solutions) == 0:
		p.body = append(p.body, '\n')
	case p.puzzles.Kind == texts:
		p.body = solutionLines().AppendPassing(p.body, r)
	case len(r.Solutions) > 0:
		p.body = r.Solutions[0].AppendDigits(p.body)
	default:
		p.body = append(p.body, make([]byte, size*size)...)
	}
}
