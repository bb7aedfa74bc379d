package main

import (
	"fmt"

	"example.com/sudoku"
	"example.com/sudoku/internal/testkit"
)

// A boardList has the minlex form of each board in a file.
type boardList struct {
	name  string
	file  *dataFile
	forms []string
}

// listBoards writes the boards in disguise. Their forms come from the library,
// before the disguise, and the peer is held to them too.
func (l *lab) listBoards(name string, count int, board func(i int) line) boardList {
	list, seen := boardList{name: grouped(count) + " " + name}, map[sudoku.Board]bool{}
	list.file = l.writeFile(lines, disguisedRecords(6, count, func(i int) (line, string) {
		plain, verdict := board(i), ok
		form, _, err := sudoku.MustParse(plain.String()).Canonical()
		if err != nil {
			panic(err) // every board here is valid
		}
		if seen[form] {
			verdict = duplicate
		}
		seen[form], list.forms = true, append(list.forms, form.String())
		return plain, verdict
	}))
	return list
}

func (l *lab) puzzleLists() []boardList {
	lists := []boardList{l.listBoards("seeded puzzles", l.scaled(200_000), l.nthPuzzle)}
	var puzzles []puzzle
	for _, c := range l.corpora {
		puzzles = append(puzzles, c.puzzles...)
	}
	if len(puzzles) > 0 {
		lists = append(lists, l.listBoards("puzzles of the public sets", len(puzzles), func(i int) line { return puzzles[i].givens }))
	}
	return lists
}

func (l *lab) againstMinlex(lists []boardList, ours func(boardList) *contender) (rows []row) {
	alone := l.lacks(l.minlex, "--minlex", "the minlex program")
	for _, list := range lists {
		side := ours(list)
		r := newRow(side.name+", "+list.name, side)
		if !alone {
			r.rivals = append(r.rivals, l.process("minlex", command{argv: []string{l.minlex}, file: list.file, verify: linesVerifier(list.forms...)}))
		}
		rows = append(rows, r)
	}
	return rows
}

func equivalentRows(l *lab) []row {
	return l.againstMinlex(l.puzzleLists(), func(list boardList) *contender {
		return l.check(list.file, asArgument, "-q", "--match", "equivalent", "-j", "1")
	})
}

func canonicalRows(l *lab) []row {
	rng := testkit.Rand(7)
	full := l.listBoards("full grids", l.scaled(30_000), func(int) line { return lineOf(testkit.Solved(rng, testkit.Classic())) })
	return l.againstMinlex(append(l.puzzleLists(), full), func(list boardList) *contender {
		return l.sudoku(list.file, asArgument, linesVerifier(list.forms...), "convert", "--canonical", "-j", "1")
	})
}

func duplicateRows(l *lab) (rows []row) {
	for _, boards := range []int{million, 10 * million} {
		file := l.seededFile(lines, boards, planting(1e-3, duplicate))
		check := l.check(file, asArgument, "-q", "--duplicates")
		rows = append(rows, newRow(fmt.Sprintf("%s, %s lines", check.name, grouped(file.boards)), check))
	}
	return rows
}

func leakRows(l *lab) []row {
	return []row{leakRow(l, 1, "different puzzles"), leakRow(l, 1000, "each puzzle in 1,000 disguises")}
}

// leakRow looks for test rows among ten times as many training rows. One test
// puzzle in ten is a training puzzle in other disguises.
func leakRow(l *lab, disguises int, remark string) row {
	testRows := l.scaled(400_000)
	testPuzzles := max(2, testRows/disguises)
	trainPuzzles := 10 * testPuzzles
	train := l.writeFile(lines, disguisedRecords(8, 10*testRows, func(i int) (line, string) { return l.nthPuzzle(i % trainPuzzles), ok }))
	test := l.writeFile(lines, disguisedRecords(9, testRows, func(i int) (line, string) {
		n := i % testPuzzles
		if n%10 == 0 {
			return l.nthPuzzle(10 * n), duplicate
		}
		return l.nthPuzzle(trainPuzzles + n), ok
	}))
	test.leaked = test.verdicts[duplicate]
	// The time and the memory are for the rows of both files.
	both := &dataFile{path: test.path, boards: train.boards + test.boards}
	check := l.sudoku(both, asArgument, test.verifySummary, "check", "-q", "--match", "equivalent", "--against", train.path)
	return newRow(fmt.Sprintf("`check -q --match equivalent`, %s rows `--against` %s, %s", grouped(test.boards), grouped(train.boards), remark), check)
}
