package source

import (
	"cmp"
	"io"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/sudoku/internal/read/dataset"
	"example.com/sudoku/internal/read/dataset/npy"
	"example.com/sudoku/internal/read/names"
	"example.com/sudoku/internal/read/text"
)

// A namedArray is a file or member that may be one column of a table.
type namedArray struct{ path, column string }

func isArrayPath(name string) bool { return strings.EqualFold(path.Ext(name), ".npy") }

func arrayStem(name string) string { return name[:len(name)-len(".npy")] }

// pairArrays finds the .npy files whose names differ only in a last or first
// word, which is a puzzle's in one and an answer's in the others. It maps each to
// its group, in which the puzzles come first.
func pairArrays(paths []string) map[string][]namedArray {
	paired := map[string][]namedArray{}
	isBreak := func(r rune) bool { return r < utf8.RuneSelf && !text.Letters[r] && !text.Digits[r] }
	for _, last := range [...]bool{true, false} {
		puzzles, answers := map[string][]namedArray{}, map[string][]namedArray{}
		for _, name := range paths {
			if !isArrayPath(name) || paired[name] != nil || hasHiddenElement(name) {
				continue
			}
			folder, stem := path.Split(arrayStem(name))
			word, rest := stem, ""
			if i := strings.LastIndexFunc(stem, isBreak); i >= 0 && last {
				word, rest = stem[i+1:], stem[:i+1]
			} else if i := strings.IndexFunc(stem, isBreak); i >= 0 {
				word, rest = stem[:i], stem[i:]
			}
			if key := folder + rest; strings.EqualFold(word, "x") || names.Of(word).Sense == names.Puzzle {
				puzzles[key] = append(puzzles[key], namedArray{name, word})
			} else if strings.EqualFold(word, "y") || names.Of(word).Sense == names.Answer {
				answers[key] = append(answers[key], namedArray{name, word})
			}
		}
		for key, group := range puzzles {
			if len(group) == 1 && len(answers[key]) > 0 {
				group = append(group, answers[key]...)
				for _, array := range group {
					paired[array.path] = group
				}
			}
		}
	}
	return paired
}

// groupMembers is pairArrays for a zip. The arrays of an .npz all belong
// together, unless they are several pairs, or too many to be columns.
func groupMembers(archive string, names []string) map[string][]namedArray {
	const mostColumns = 16
	if len(slices.Compact(slices.Sorted(slices.Values(names)))) < len(names) {
		return nil
	}
	groups := pairArrays(names)
	if len(names) > mostColumns || strings.EqualFold(path.Ext(archive), ".zip") {
		return groups
	}
	var all, pair []namedArray
	for _, name := range names {
		group := groups[name]
		if !isArrayPath(name) || strings.Contains(name, "/") || isHidden(name) || pair != nil && group != nil && group[0] != pair[0] {
			return groups
		}
		if all = append(all, namedArray{name, arrayStem(name)}); group != nil {
			pair = group
		}
	}
	for _, name := range names {
		groups[name] = all
	}
	return groups
}

// An openArray is a column, or two, in the making.
type openArray struct {
	*npy.Array
	part Part
	name string
}

// arrays yields a table for each length that the inputs' arrays of boards have.
func (w *walker) arrays(inputs []input, names []string) {
	var opened []openArray
	for i, in := range inputs {
		if in.sniff().kind != kindNpy {
			w.unpack(in)
			continue
		}
		header, err := npy.ReadHeader(in.stream)
		if err != nil {
			w.emit(in.part, err)
			continue
		}
		if in.random != nil {
			in.random = io.NewSectionReader(in.random, header.Size, in.random.Size()-header.Size)
		} else if header.NeedsRandomAccess() {
			finish := w.spool(&in)
			defer finish()
			if in.random == nil {
				continue
			}
		}
		opened = append(opened, openArray{npy.Open(header, in.stream, in.random, w.datasetOptions()), in.part, names[i]})
	}
	var tables [][]openArray
	for _, a := range opened {
		describes := func(b openArray) bool { return b.Refusal == "" && b.Rows > 1 && b.Rows == a.Numbers }
		joins := func(t []openArray) bool { return t[0].Rows == a.Rows && !t[0].Paired() && !a.Paired() }
		if a.part.Found && (a.Plain || a.Doubtful || slices.ContainsFunc(opened, describes)) {
			w.passOver(a.part)
		} else if a.Boardlike {
			w.emit(a.part, dataset.Failf("%s", a.Refusal))
		} else if a.Refusal != "" {
			w.leaveUnread(a.part, a.Refusal)
		} else if i := slices.IndexFunc(tables, joins); i >= 0 {
			tables[i] = append(tables[i], a)
		} else {
			tables = append(tables, []openArray{a})
		}
	}
	var firsts []Part
	for _, table := range tables {
		if w.emitArrays(table); !table[0].Paired() {
			firsts = append(firsts, table[0].part)
		}
	}
	w.refuseUnpaired(firsts, "the two differ in length; mend that")
}

// refuseUnpaired reports the arrays, read apart, whose names make them the answers to another.
func (w *walker) refuseUnpaired(arrays []Part, why string) {
	paths := make([]string, len(arrays))
	for i, part := range arrays {
		paths[i] = cmp.Or(part.Member, filepath.Base(part.File))
	}
	groups := pairArrays(paths)
	for i, part := range arrays {
		if group := groups[paths[i]]; group != nil && group[0].path != paths[i] {
			w.emit(part, dataset.Failf("these answers were not checked against %s, as %s, or --exclude them", group[0].path, why))
		}
	}
}

func (w *walker) emitArrays(arrays []openArray) {
	part := arrays[0].part
	part.Table = &dataset.Table{Format: "npy"}
	var homes []Place
	for _, a := range arrays {
		var home Place
		if a.part.File != part.File || a.part.Member != part.Member {
			home = Place{File: a.part.File, Member: a.part.Member}
		}
		for _, column := range a.Columns(a.name) {
			part.Table.Columns, homes = append(part.Table.Columns, column), append(homes, home)
		}
	}
	part.Locate = func(at text.Position) Place {
		place := homes[min(max(at.Column, 1), len(homes))-1]
		place.Row = int64(at.Line)
		return place
	}
	w.arrayTables++
	w.emit(part, nil)
}
