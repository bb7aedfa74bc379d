package judge

import "example.com/sudoku/internal/read/plan"

// A Stretch is consecutive records that are written alike, and which of them failed.
// It is valid only while it is being told.
type Stretch struct {
	Origin *Origin
	First  *plan.Record
	Count  int
	Stride int   // lines or rows from one record to the next
	Failed []int // counted from 0, in order
}

func (it *item) stretch(failed []int) Stretch {
	if it.run == nil {
		return Stretch{it.Origin, it.record, 1, 0, failed}
	}
	s := Stretch{it.Origin, it.run.Record(0), it.run.Len(), 0, failed}
	if s.Count > 1 {
		s.Stride = it.run.Start(1).Line - s.First.Start.Line
	}
	return s
}
