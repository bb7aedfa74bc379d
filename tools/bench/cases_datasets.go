package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// datasetRows is the length of the data sets that are written anew.
const datasetRows = 2 * million

func textRows(l *lab) (rows []row) {
	for _, d := range []dataset{linesSet, pairsSet, ratedSet, sourcedSet, gridsSet, nestedSet} {
		file := l.dataset(d)
		rows = append(rows, l.setRow(describeSet(d.file, file, d.format.name), file, l.wc(file, asArgument)))
	}
	return rows
}

// setRow times check beside a rival, and beside the release if there is one.
func (l *lab) setRow(work string, file *dataFile, rival *contender, flags ...string) row {
	r := newRow(work, l.check(file, asArgument, flags...), rival)
	if l.release != "" {
		r.release = l.process("the release", command{argv: append([]string{l.release, "check"}, flags...), file: file, verify: file.findingsVerifier()})
	}
	return r
}

func shapeRows(sets []dataset) func(*lab) []row {
	return func(l *lab) (rows []row) {
		for _, d := range sets {
			file := l.dataset(d)
			rows = append(rows, newRow(describeSet(d.file, file, d.format.name), l.check(file, asArgument), l.wc(file, asArgument)))
		}
		return rows
	}
}

func npyRows(l *lab) []row {
	rows := l.datasetLength()
	inputs := l.dataset(npySet("inputs.npy", rows, func(r *record) *line { return &r.givens }))
	labels := l.dataset(npySet("labels.npy", rows, func(r *record) *line { return &r.solution }))
	inputs.answers = inputs.boards
	work := describeSet("inputs.npy --answers labels.npy", inputs, "rows of bytes")
	return []row{l.setRow(work, inputs, l.cat(inputs, labels.path), "--answers", labels.path)}
}

func parquetRows(l *lab) (rows []row) {
	if l.lacks(l.python, "--python", "Parquet") {
		return nil
	}
	script := l.script("parquet_files.py")
	if l.data == "" {
		l.prepare(l.python, script, "write", l.dataset(sourcedSet).path)
	}
	for _, kind := range []named{{"strings.parquet", "rows of strings"}, {"lists.parquet", "rows of lists of 64-bit integers"}} {
		file := l.correctFile(kind.name, l.datasetLength(), format{answered: true})
		pyarrow := l.process("pyarrow, reading the two columns", command{
			argv: []string{l.python, script, "read"}, file: file, selfTimed: true,
			verify: linesVerifier(fmt.Sprint(file.boards, " puzzle solution")),
		})
		rows = append(rows, l.setRow(describeSet(kind.name, file, kind.value), file, pyarrow))
	}
	return rows
}

func gzipRows(l *lab) []row {
	rows := l.datasetLength()
	if l.data == "" {
		rows /= 4 // packing is far slower than unpacking
		l.prepare("gzip", "-6", "--keep", l.writeNamed(pairsSet.file, pairsSet.format, datasetRecords(rows)).path)
	}
	name := pairsSet.file + ".gz"
	file := l.correctFile(name, rows, pairsSet.format)
	gzip := l.process(code("gzip", "-t"), command{argv: []string{"gzip", "-t"}, file: file, verify: verifySuccess})
	return []row{l.setRow(describeSet(name, file, "rows"), file, gzip)}
}

func flagRows(l *lab) []row {
	file := l.dataset(linesSet)
	sorting := []string{"env", "LC_ALL=C", "sort", "-u", "-S2G"}
	sort := l.muted(code(sorting[1:]...), command{argv: sorting, file: file, verify: file.verifySorted})
	listing := []string{"check", "--all", "--output", "json"}
	all := l.muted(code(listing...), command{argv: l.sudokuArgv(listing...), file: file, verify: file.verifyEachBoard})
	return []row{
		l.setRow(code(linesSet.file, "--duplicates"), file, sort, "--duplicates"),
		newRow(code(linesSet.file, strings.Join(listing[1:], " ")), all, l.cat(file)),
	}
}

func describeSet(name string, file *dataFile, records string) string {
	return fmt.Sprintf("%s: %s %s", code(name), grouped(file.boards), records)
}

// datasetLength is the number of rows of the data sets, be they new or reused.
func (l *lab) datasetLength() int {
	rows := l.scaled(datasetRows)
	if l.data != "" {
		l.step(func() error {
			info, err := os.Stat(filepath.Join(l.data, linesSet.file))
			if err == nil {
				rows = int(info.Size() / (cells + 1))
			}
			return err
		})
	}
	return rows
}

// dataset writes a data set, or finds it under --data.
func (l *lab) dataset(d dataset) *dataFile {
	rows := l.datasetLength() / d.shorter
	if _, err := os.Stat(filepath.Join(l.data, d.file)); l.data != "" && err == nil {
		return l.correctFile(d.file, rows, d.format)
	}
	return l.writeNamed(d.file, d.format, datasetRecords(rows))
}

// correctFile describes a data set that another program wrote.
func (l *lab) correctFile(name string, boards int, format format) *dataFile {
	d := &dataFile{path: l.dataPath(name), boards: boards, verdicts: map[string]int{ok: boards}}
	if l.data != "" {
		d.path = filepath.Join(l.data, name)
	}
	if format.write != nil {
		d.lines = strings.Count(format.head+format.tail, "\n") + boards*strings.Count(string(format.write(nil, 1, &record{puzzle: l.seeds[0]})), "\n")
	}
	d.expect(format)
	l.inputs = append(l.inputs, d.path)
	l.step(func() error {
		file, err := os.Open(d.path)
		if err != nil {
			return err
		}
		return errors.Join(file.Sync(), file.Close())
	})
	return d
}
