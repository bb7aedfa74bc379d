package plan

import (
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/text"
)

// A Log reads the rows of a model's log in a plan's place, and gives its Planner the events.
type Log interface {
	// Take reports false for an item that it leaves to the Planner.
	Take(row.Item) bool
	// Flush gives the records that are held back, since their sender may be waiting.
	Flush()
	// Finish says that no more items will come.
	Finish()
}

// A Source is the field that a record's responses are from, as far as it has been read.
type Source struct {
	Path string

	// IsOutput says that it has held what a model may have written, and
	// IsLikeKey that it has held nothing but bare solutions.
	IsOutput, IsLikeKey bool
}

// Give queues an event of a Log.
func (p *Planner) Give(e Event) {
	switch {
	case p.err != nil:
	case e.Record != nil:
		p.queue(e.Record)
	default:
		p.events = append(p.events, e)
	}
}

// Refuse ends the reading of a Log. IsSure says that the input is about Sudoku.
func (p *Planner) Refuse(err *text.Error, isSure bool) {
	if p.err == nil {
		p.err, p.hasSure = err, p.hasSure || isSure
	}
}
