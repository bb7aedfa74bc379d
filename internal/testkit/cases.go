package testkit

import (
	_ "embed"
	"strings"
)

//go:embed cases.tsv
var casesTSV string

// A Case is a 9x9 board whose verdicts are known.
type Case struct {
	Text    string // 81 characters, '.' for a blank
	Board   Board
	Valid   bool
	Verdict string // when one solution is required: ok, conflict, unsolvable or multiple
	Note    string
}

// Cases returns the known boards. The first three are the classic exercise's examples.
func Cases() []Case {
	var cases []Case
	_, records, _ := strings.Cut(casesTSV, "\n")
	for record := range strings.Lines(records) {
		fields := strings.Split(strings.TrimSpace(record), "\t")
		cases = append(cases, Case{fields[0], Parse(Classic(), fields[0]), fields[1] == "true", fields[2], fields[3]})
	}
	return cases
}
