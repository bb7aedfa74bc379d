package rewrite

import (
	"bufio"
	"bytes"
)

// lookAhead is how many rows wait to see whether a table needs a column for rules.
const lookAhead = 1000

// A csvTable writes a header, and rows as wide as that.
type csvTable struct {
	out      *bufio.Writer // which keeps an error
	held     [][]byte
	begun    bool
	hasRules bool
}

// makeRoomForRules reports whether the table has their column.
func (t *csvTable) makeRoomForRules() bool {
	t.hasRules = t.hasRules || !t.begun
	return t.hasRules
}

func (t *csvTable) add(row []byte, withRules bool) (err error) {
	switch {
	case withRules:
		t.writeHeld(true)
	case !t.begun:
		if t.held = append(t.held, bytes.Clone(row)); len(t.held) < lookAhead {
			return nil
		}
		return t.begin()
	case t.hasRules:
		_, _ = t.out.Write(row[:len(row)-1])
		row = []byte(",\n")
	}
	_, err = t.out.Write(row)
	return err
}

// begin writes the rows that wait, if there are any.
func (t *csvTable) begin() error {
	t.writeHeld(len(t.held) > 0)
	_, err := t.out.Write(nil)
	return err
}

func (t *csvTable) writeHeld(needed bool) {
	if t.begun || !needed {
		return
	}
	header := csvColumns
	if t.begun = true; t.hasRules {
		header += "," + rulesName
	}
	_, _ = t.out.WriteString(header + "\n")
	for _, row := range t.held {
		_ = t.add(row, false)
	}
	t.held = nil
}
