package parquet

import (
	"bytes"
	"cmp"

	"example.com/sudoku/internal/read/dataset"
)

// decodeFlat decodes a page of a leaf that stands in no list.
func (c *chunk) decodeFlat(page *storedPage, memory *dataset.Memory) (*dataset.Array, error) {
	p, err := c.readPiece(page, memory)
	if err != nil {
		return nil, err
	}
	definitions, err := c.decodeDefinitions(p, memory)
	if err != nil {
		return nil, err
	}
	values, err := c.decodeValues([]*piece{p}, memory)
	if err != nil {
		return nil, err
	}
	values.Len = p.entries
	for row, level := range definitions {
		if level != c.leaf.present {
			values.SetNull(row)
		}
	}
	spread(values, memory)
	return values, nil
}

// decodeLists decodes the rows that start in the last of a chunk's pages so far.
// The last row may go on in the pages after it, which are unpacked here as well,
// so that no page's work waits for another's.
func (c *chunk) decodeLists(tallies []*tally, after cursor, memory *dataset.Memory) (*dataset.Array, error) {
	scratch := new(dataset.Memory)
	defer scratch.Release()
	own := tallies[len(tallies)-1]
	p, repetitions, err := c.countRows(own, memory, scratch)
	if err != nil {
		return nil, err
	}
	start := bytes.IndexByte(repetitions, 0)
	if start != 0 && len(tallies) == 1 {
		return nil, errColumnLength
	}
	if after.unread == 0 {
		if err := c.checkRows(tallies); err != nil {
			return nil, err
		}
	}
	if start < 0 {
		return new(dataset.Array), nil
	}
	l := levels{repetitions: repetitions}
	if l.definitions, err = c.decodeDefinitions(p, scratch); err != nil {
		return nil, err
	}
	pieces, whole, err := c.finishRow(&l, []*piece{p}, after, scratch)
	if err != nil {
		return nil, err
	}
	values, err := c.decodeValues(pieces, memory)
	if err != nil && len(pieces) > 1 {
		values, err = c.decodeValues(pieces[:1], memory)
		whole = false
	}
	if err != nil {
		return nil, err
	}
	end, earlier := len(l.repetitions), start
	if !whole { // the work of the damaged page reports it
		end = bytes.LastIndexByte(l.repetitions, 0)
	}
	if l.repetitions = l.repetitions[start:end]; l.definitions != nil {
		earlier, l.definitions = bytes.Count(l.definitions[:start], []byte{c.leaf.present}), l.definitions[start:end]
	}
	dropValues(values, earlier)
	return assemble(c.path, l, values, *own.rows.Load(), memory)
}

// countRows unpacks a page and fills in its tally. It returns its repetition levels.
func (c *chunk) countRows(t *tally, memory, scratch *dataset.Memory) (*piece, []byte, error) {
	p, err := c.readPiece(t.page, memory)
	if err != nil {
		return nil, nil, err
	}
	repetitions, err := c.decodeRepetitions(p, p.entries, scratch)
	if err == nil {
		t.rows.Store(new(bytes.Count(repetitions, []byte{0})))
	}
	return p, repetitions, err
}

// checkRows compares the rows of all pages with those of their group.
func (c *chunk) checkRows(tallies []*tally) error {
	rows := int64(0)
	for _, t := range tallies {
		if t.rows.Load() == nil {
			scratch := new(dataset.Memory)
			_, _, err := c.countRows(t, scratch, scratch)
			if scratch.Release(); err != nil {
				return err
			}
		}
		rows += int64(*t.rows.Load())
	}
	if rows != c.rows {
		return errColumnLength
	}
	return nil
}

// finishRow adds what later pages hold of the last row, and reports whether
// it could read them.
func (c *chunk) finishRow(l *levels, pieces []*piece, next cursor, memory *dataset.Memory) (_ []*piece, whole bool, err error) {
	for size := 0; next.unread > 0; {
		page, err := next.advance(c.file)
		if err != nil {
			return pieces, false, nil //nolint:nilerr // it is that page's to report
		}
		// A row may unpack to as much as a page, and to no more than the whole input.
		limit := cmp.Or(min(max(c.file.opts.Budget.Limit, 0), maxPage), maxPage)
		if size += page.size() + page.entries; int64(size) > limit && (len(pieces) > 1 || limit < maxPage) {
			return nil, false, dataset.TooLarge("a Parquet row", limit, "")
		}
		p, more, ok := c.readRest(page, memory)
		if !ok || p.wanted == 0 {
			return pieces, ok, nil
		}
		l.extend(more, c.leaf.present)
		if pieces = append(pieces, p); p.wanted < p.entries {
			break
		}
	}
	return pieces, true, nil
}

// readRest returns the entries of a page that come before its first row.
func (c *chunk) readRest(page *storedPage, memory *dataset.Memory) (p *piece, rest levels, ok bool) {
	p, err := c.readPiece(page, memory)
	if err != nil {
		return nil, rest, false
	}
	for n := min(1<<10, p.entries); ; n = min(16*n, p.entries) {
		if rest.repetitions, err = c.decodeRepetitions(p, n, memory); err != nil {
			return nil, rest, false
		}
		if start := bytes.IndexByte(rest.repetitions, 0); start >= 0 {
			p.wanted, rest.repetitions = start, rest.repetitions[:start]
			break
		}
		if n == p.entries {
			break
		}
	}
	if p.wanted > 0 {
		rest.definitions, err = c.decodeDefinitions(p, memory)
	}
	return p, rest, err == nil
}

// dropValues removes the first n values.
func dropValues(values *dataset.Array, n int) {
	switch {
	case values.Index != nil:
		values.Index = values.Index[n:]
	case values.Starts != nil:
		values.Starts, values.Ends = values.Starts[n:], values.Ends[n:]
	default:
		values.Data = values.Data[n*max(values.Width, values.Number.Size):]
	}
}
