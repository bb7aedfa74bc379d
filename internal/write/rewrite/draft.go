package rewrite

import (
	"encoding/binary"

	"example.com/sudoku/internal/read/text"
)

// A draft is an entry that is ready to be written. Workers pass it on as bytes.
type draft struct {
	at text.Position
	checksum
	text    []byte
	columns [4][]byte // for Parquet: the id, the puzzle, the answer and the rules
}

// appendDraft appends numbers, and then parts that each follow their length.
func (s *speller) appendDraft(dst []byte, e *entry, at text.Position, how spelling) []byte {
	sum := e.checksum()
	for _, n := range [...]uint64{uint64(at.Line), uint64(at.Column), sum.id, sum.boards} {
		dst = binary.LittleEndian.AppendUint64(dst, n)
	}
	var from int
	begin := func() []byte {
		from = len(dst)
		return append(dst, 0, 0, 0, 0)
	}
	end := func(longer []byte) {
		dst = longer
		binary.LittleEndian.PutUint32(dst[from:], uint32(len(dst)-from-4))
	}
	if end(s.appendEntry(begin(), e, how)); s.form == Parquet {
		end(append(begin(), e.id...))
		end(s.appendCells(begin(), e.puzzle, how))
		end(s.appendCells(begin(), e.answer, how))
		end(append(begin(), e.rulesText()...))
	}
	return dst
}

// cutDraft sets d to the first of some drafts, and returns the others.
func (s *speller) cutDraft(d *draft, drafts []byte) []byte {
	number := func() (n uint64) {
		n, drafts = binary.LittleEndian.Uint64(drafts), drafts[8:]
		return n
	}
	part := func() (p []byte) {
		end := 4 + binary.LittleEndian.Uint32(drafts)
		p, drafts = drafts[4:end], drafts[end:]
		return p
	}
	d.at, d.checksum, d.text = text.Position{Line: int(number()), Column: int(number())}, checksum{number(), number()}, part()
	for i := 0; s.form == Parquet && i < len(d.columns); i++ {
		d.columns[i] = part()
	}
	return drafts
}
