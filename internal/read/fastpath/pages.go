package fastpath

import (
	"slices"
	"sync"

	"example.com/sudoku/internal/engine/kernel"
	"example.com/sudoku/internal/read/dataset"
	"example.com/sudoku/internal/work"
)

// A page is a data set's, decoded and screened by a worker.
type page struct {
	hold
	dataset.Page
	boards Boards
	err    error
	task   *work.Task
	room   *pageRoom
}

type pageRoom struct {
	starts   []uint32
	verdicts []kernel.Verdict
}

var spareRooms = sync.Pool{New: func() any { return new(pageRoom) }}

// screen judges the page's values as boards of a kind.
func (p *page) screen(kind *judged, notesFullness bool) {
	data, starts := p.Boards(kind.Shape.Size())
	p.boards = Boards{kind: kind}
	n, room := p.Rows(), p.room
	room.verdicts = slices.Grow(room.verdicts[:0], n)[:n]
	if len(data) < kind.cells() {
		for i := range room.verdicts {
			room.verdicts[i] = kernel.NotCells
		}
		p.boards.Verdicts = room.verdicts
		return
	}
	hasOthers := slices.Contains(starts, dataset.NoBoard)
	switch p.boards = (Boards{Text: data, Starts: starts, Verdicts: room.verdicts, kind: kind}); {
	case starts == nil:
		room.starts = appendSteps(room.starts[:0], 0, kind.cells(), n)
		p.boards.Starts = room.starts
	case hasOthers:
		room.starts = append(room.starts[:0], starts...)
		for i, start := range starts {
			if start == dataset.NoBoard {
				room.starts[i] = 0
			}
		}
		p.boards.Starts = room.starts
	}
	if kind.Screen(data, p.boards.Starts, room.verdicts); !kind.IsClassic() {
		leaveFailures(room.verdicts)
	}
	if notesFullness {
		p.boards.noteFullness()
	}
	for i := 0; hasOthers && i < n; i++ {
		if starts[i] == dataset.NoBoard {
			room.verdicts[i] = kernel.NotCells
		}
	}
}

// A cursor is a place in a column, with the pages after it on their way.
type cursor struct {
	column dataset.Column
	pool   *work.Pool
	page   *page
	at     int
	ahead  []*page

	kind          *judged // that its pages are screened for
	notesFullness bool
	err           error // that follows those
}

// fill makes sure that there is a row at the cursor.
func (c *cursor) fill() error {
	for c.page == nil || c.at == c.page.Rows() {
		if c.page != nil {
			c.page.release()
			c.page = nil
		}
		for c.err == nil && len(c.ahead) < 2*c.pool.Size()-1 {
			c.askForPage()
		}
		if len(c.ahead) == 0 {
			return c.err
		}
		next := c.ahead[0]
		if c.ahead = c.ahead[1:]; !c.pool.Wait(next.task) {
			return c.pool.Context().Err()
		}
		if next.err != nil {
			return next.err
		}
		c.page, c.at = next, 0
	}
	return nil
}

func (c *cursor) askForPage() {
	var decode func() (dataset.Page, error)
	if decode, c.err = c.column.Next(); c.err != nil {
		return
	}
	p := new(page)
	p.users.Store(1)
	p.free = func() {
		p.Release()
		spareRooms.Put(p.room)
	}
	kind, notesFullness := c.kind, c.notesFullness
	p.task = c.pool.Go(func(int) {
		if p.Page, p.err = decode(); p.err == nil {
			p.room = spareRooms.Get().(*pageRoom)
			p.screen(kind, notesFullness)
		}
	})
	c.ahead = append(c.ahead, p)
}

func (c *cursor) close() {
	for _, p := range c.ahead {
		c.pool.Cancel(p.task)
	}
	if c.page != nil {
		c.page.release()
	}
}
