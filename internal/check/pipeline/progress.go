package pipeline

import (
	"sync/atomic"

	"example.com/sudoku/internal/check/judge"
)

// Progress shows another goroutine how far a run has come.
type Progress struct {
	boards atomic.Int64
	part   atomic.Pointer[partProgress]
}

type partProgress struct {
	origin *judge.Origin
	bytes  func() (done, total int64)
}

// Now returns the boards judged so far, and how much of the current input has
// been read. The origin is nil before the first, and total 0 if it is unknown.
func (p *Progress) Now() (boards int64, origin *judge.Origin, done, total int64) {
	if part := p.part.Load(); part != nil {
		origin = part.origin
		done, total = part.bytes()
	}
	return p.boards.Load(), origin, done, total
}
