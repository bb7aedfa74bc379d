package dataset

import (
	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/text"
)

// PageWork returns the work that [Column.Next] gives out. It words the errors
// and panics of decode as those of what, such as "Parquet file". First says that
// no page of the column comes before.
func (o Options) PageWork(what string, first bool, decode func(*Memory) (*Array, error)) func() (Page, error) {
	return func() (Page, error) {
		p := new(page)
		if o.ShiftedTokens {
			p.blank = 1
		}
		err := Guard(what, func() (err error) {
			if p.array, err = decode(&p.memory); err == nil {
				err = p.findBoards(first)
			}
			return err
		})
		if err != nil {
			return nil, err
		}
		return p, nil
	}
}

// A page is an Array as a Page.
type page struct {
	array   *Array
	memory  Memory
	blank   byte // the number that stands for one
	text    []byte
	starts  []uint32
	longest int
}

func (p *page) Rows() int    { return p.array.Len }
func (p *page) Longest() int { return p.longest }
func (p *page) Release()     { p.memory.Release() }

// Boards has found the usual size already.
func (p *page) Boards(size int) (signs []byte, starts []uint32) {
	a := p.array
	if size == cells.ClassicSize || a.Kind != row.Text && a.numbers() == nil {
		return p.text, p.starts
	}
	if signs, starts = a.Data, p.memory.Words(a.Len); a.Kind != row.Text {
		signs = p.memory.Bytes(a.numbers().Len)
		a.numbers().signs(signs, 0, p.blank)
	}
	for n := range starts {
		from, to := a.span(n)
		if a.Kind != row.Text {
			start, side := a.board(n)
			from, to = start, start+side*side
		}
		if starts[n] = uint32(from); to-from != size*size || a.UUID {
			starts[n] = NoBoard
		}
	}
	return signs, starts
}

func (p *page) Value(n int, at text.Position) row.Value {
	c := copier{at: at, blank: p.blank}
	return c.value(p.array, n, 0)
}

func (p *page) findBoards(first bool) error {
	switch a := p.array; {
	case a.Kind == row.Word || a.Kind == row.Null:
		p.longest = 1
	case a.Kind == row.Text:
		p.findStrings()
	case a.numbers() != nil:
		return p.findLists(first)
	default:
		for row := range a.Len {
			p.longest = max(p.longest, a.bulk(row, row+1))
		}
	}
	return nil
}

func (p *page) findStrings() {
	a, longest := p.array, 0
	starts := p.memory.Words(a.Len)
	for row := range starts {
		from, to := a.span(row)
		if starts[row], longest = uint32(from), max(longest, to-from); to-from != cells.ClassicCells {
			starts[row] = NoBoard
		}
	}
	if p.longest = longest; a.UUID {
		p.longest = len("00000000-0000-0000-0000-000000000000")
	}
	if longest >= cells.ClassicCells {
		p.text, p.starts = a.Data, starts
	}
}

func (p *page) findLists(first bool) error {
	a, numbers := p.array, p.array.numbers()
	var starts []uint32
	classic := a.Starts == nil && a.Valid == nil && a.Index == nil && a.Width == cells.ClassicCells && a.Items[0] == numbers
	others := false
	if !classic {
		starts = p.memory.Words(a.Len)
		for row := range starts {
			start, side := a.board(row)
			if starts[row] = uint32(start); side != cells.ClassicSize {
				starts[row], p.longest = NoBoard, max(p.longest, a.bulk(row, row+1))
			}
			classic, others = classic || side == cells.ClassicSize, others || side != 0 && side != cells.ClassicSize
		}
	}
	if classic {
		text, digits := numbers.allSigns(&p.memory, p.blank)
		p.text, p.starts, p.longest, others = text, starts, max(p.longest, cells.ClassicCells), others || !digits
	}
	// A shifted 9x9 board shows by a number that is no digit.
	if !others || p.blank != 0 || numbers.Number.Class == OneHot {
		return nil
	}
	return detectShift(a, first)
}
