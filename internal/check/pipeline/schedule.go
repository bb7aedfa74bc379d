package pipeline

import (
	"example.com/sudoku/internal/work"
)

// A schedule hands batches to the workers, and delivers them in their first order.
type schedule struct {
	run   *run
	pool  *work.Pool
	batch *batch // that is being filled
	sent  int

	pending []*job
	// kept, if set, takes the batches in place of the run, for a task that reads a whole file.
	kept *[]*batch
}

// A job is a task and the batches that it leaves judged.
type job struct {
	task    *work.Task
	batches []*batch
	// redo, if the task sets it, is work that must be done in order in its place.
	redo func()
}

// Batches start small, so that a short file of hard puzzles reaches every worker.
const (
	firstBatch = 32
	fullBatch  = 512
)

// room returns how much weight the batch can still take.
func (s *schedule) room() int {
	return min(fullBatch, firstBatch*(1+s.sent/(2*s.pool.Size()))) - s.batch.weight
}

// weigh sends the batch off once it has enough.
func (s *schedule) weigh(weight int) {
	if s.batch.weight += weight; s.room() <= 0 {
		s.send()
	}
}

// send starts a new batch.
func (s *schedule) send() {
	b := s.batch
	s.batch = s.run.newBatch()
	judge := func(worker int) { s.run.judge(worker, b) }
	if b.weight < firstBatch && !s.run.config.IsCostly() || b.weight == 0 {
		s.add(&job{task: work.Later(judge), batches: []*batch{b}}, true)
		return
	}
	s.sent++
	s.add(&job{task: s.pool.Go(judge), batches: []*batch{b}}, false)
}

// add queues a job, and delivers those that are done or must make room.
func (s *schedule) add(j *job, isSmall bool) {
	const jobsPerWorker, mostJobs = 4, 64
	if s.pending = append(s.pending, j); isSmall {
		s.pool.Wait(j.task)
	}
	for len(s.pending) > min(mostJobs, jobsPerWorker*s.pool.Size()) || len(s.pending) > 0 && (s.pending[0].task.Done() || s.pool.Size() == 1) {
		s.deliverFirst()
	}
}

func (s *schedule) deliverFirst() {
	first := s.pending[0]
	if s.pending = s.pending[1:]; !s.pool.Wait(first.task) {
		return
	}
	switch {
	case first.redo != nil:
		first.redo()
	case s.kept != nil:
		*s.kept = append(*s.kept, first.batches...)
	default:
		for _, b := range first.batches {
			s.run.deliver(b)
		}
	}
}

// drain delivers everything, unless stop reports true first.
func (s *schedule) drain(stop func() bool) {
	for s.send(); len(s.pending) > 0 && !stop(); {
		s.deliverFirst()
	}
}

func never() bool { return false }

// beforeWaiting answers all that has come, so that a pipe is answered at once.
func (s *schedule) beforeWaiting(arrived func() bool) {
	if s.drain(arrived); !arrived() {
		s.batch.flush = true
		s.drain(never)
	}
}
