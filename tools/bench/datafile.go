package main

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"strings"
)

// mostListed is how many failing records of a file can be verified one by one.
// The cases run files with more under -q.
const mostListed = 200_000

// A dataFile is an input together with what was planted in it.
type dataFile struct {
	path     string
	boards   int
	lines    int
	answers  int
	titles   int // lines that hold no board
	leaked   int
	verdicts map[string]int
	failing  []placedRecord
}

type placedRecord struct {
	record
	line int
}

// seededFile writes the given number of boards, times the scale.
func (l *lab) seededFile(format format, boards int, f faults) *dataFile {
	return l.writeFile(format, l.seededRecords(l.scaled(boards), f))
}

func (l *lab) writeFile(format format, records iter.Seq[*record]) *dataFile {
	return l.writeNamed(fmt.Sprint("data", len(l.inputs)), format, records)
}

func (l *lab) writeNamed(name string, format format, records iter.Seq[*record]) *dataFile {
	d := &dataFile{path: l.dataPath(name), verdicts: map[string]int{}}
	l.inputs = append(l.inputs, d.path)
	l.step(func() error { return d.write(format, records, int(mostListed*max(1, l.scale))) })
	d.expect(format)
	return d
}

// expect sets what the file's format adds to its boards.
func (d *dataFile) expect(format format) {
	d.titles = strings.Count(format.head, "\n")
	if format.titled {
		d.titles += d.boards
	}
	if format.answered {
		d.answers = d.boards
	}
}

// seededFolder writes each of the given number of boards, times the scale, to a file of its own.
func (l *lab) seededFolder(format format, boards int) *dataFile {
	d := &dataFile{path: l.dataPath("folder")}
	l.step(func() error { return os.MkdirAll(d.path, 0o777) })
	for r := range l.seededRecords(l.scaled(boards), clean) {
		d.boards++
		l.step(func() error {
			return os.WriteFile(filepath.Join(d.path, fmt.Sprint(d.boards, ".txt")), format.write(nil, d.boards, r), 0o666)
		})
	}
	d.verdicts = map[string]int{ok: d.boards}
	d.expect(format)
	return d
}

func (d *dataFile) write(format format, records iter.Seq[*record], listed int) error {
	if err := os.MkdirAll(filepath.Dir(d.path), 0o777); err != nil {
		return err
	}
	file, err := os.Create(d.path)
	if err != nil {
		return err
	}
	w := bufio.NewWriterSize(file, 1<<20)
	text := []byte(format.head)
	d.lines = strings.Count(format.head, "\n")
	for r := range records {
		d.boards++
		d.verdicts[r.verdict]++
		if r.verdict != ok && len(d.failing) < listed {
			d.failing = append(d.failing, placedRecord{*r, d.lines + 1})
		}
		start := len(text)
		text = format.write(text, d.boards, r)
		d.lines += bytes.Count(text[start:], []byte{'\n'})
		if _, err := w.Write(text); err != nil {
			return errors.Join(err, file.Close())
		}
		text = text[:0]
	}
	d.lines += strings.Count(format.tail, "\n")
	_, err = w.WriteString(format.tail)
	// Without Sync, the system would write the file out while it is being timed.
	return errors.Join(err, w.Flush(), file.Sync(), file.Close())
}
