package parquet

import (
	"bytes"
	"iter"

	stored "example.com/sudoku/internal/read/dataset/parquet"
)

// Rows is a set of rows, counted from 0.
type Rows []uint64

// Add puts a row in the set.
func (r *Rows) Add(row int64) {
	for int64(len(*r)) <= row/64 {
		*r = append(*r, 0)
	}
	(*r)[row/64] |= 1 << (row % 64)
}

func (r Rows) has(row int64) bool { return row>>6 < int64(len(r)) && r[row>>6]>>(row&63)&1 != 0 }

func (r Rows) count(from, to int64) (n int64) {
	for row := from; row < to; row++ {
		if r.has(row) {
			n++
		}
	}
	return n
}

// A span is consecutive entries of a page, and the values among them.
type span struct{ from, to, fromValue, toValue int }

// keptSpans yields the entries of a page whose rows are not in the set. Row is that
// of the entry before the page, and is moved on.
func (r Rows) keptSpans(page *stored.RawPage, present byte, row *int64) iter.Seq[span] {
	return func(yield func(span) bool) {
		for s := (span{}); s.to < page.Entries; {
			s.from, s.fromValue = s.to, s.toValue
			isDropped := false
			for ; s.to < page.Entries; s.to++ {
				next := *row
				if page.Repetitions == nil || page.Repetitions[s.to] == 0 {
					next++
				}
				if s.to == s.from {
					isDropped = r.has(next)
				} else if next != *row && r.has(next) != isDropped {
					break
				}
				*row = next
			}
			if page.Definitions == nil {
				s.toValue = s.to
			} else {
				s.toValue += bytes.Count(page.Definitions[s.from:s.to], []byte{present})
			}
			if !isDropped && !yield(s) {
				return
			}
		}
	}
}
