package main

import (
	"fmt"
	"strconv"
)

func gradeRows(l *lab) (rows []row) {
	var rivals []*contender
	for _, tagged := range []bool{true, false} {
		outcomes := map[string]int{}
		file := l.seededFile(responses(tagged, outcomes), 20_000, clean)
		if tagged && !l.lacks(l.python, "--python", "the Python grader") {
			rivals = append(rivals, l.process("Ten lines of Python, on the tagged file", command{
				argv: []string{l.python, l.script("grader.py")}, file: file, verify: linesVerifier(strconv.Itoa(outcomes[correct])),
			}))
		}
		grade := l.sudoku(file, asArgument, gradeVerifier(file.boards, outcomes), "grade", "-q")
		work := "The same with no tags"
		if tagged {
			work = fmt.Sprintf("%s, %s responses of 4 KB with `<answer>` tags", grade.name, grouped(file.boards))
		}
		rows = append(rows, newRow(work, grade, rivals...))
	}
	return rows
}
