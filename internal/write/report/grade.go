package report

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"example.com/sudoku/internal/check/judge"
	"example.com/sudoku/internal/check/pipeline"
	"example.com/sudoku/internal/grade/stats"
)

// NewGrades returns a Reporter of one line a response, then the rates.
func NewGrades(streams Streams) Reporter { return &gradeReporter{newOutput(streams)} }

type gradeReporter struct{ output }

func (g *gradeReporter) Result(result *judge.Result) error {
	f := findings{text: g.buffer(), result: result}
	f.atRecord(result.Grading.Outcome.String())
	switch result.Grading.Outcome {
	case judge.NoAnswer, judge.BadPuzzle, judge.OtherRules:
		f.text = appendEscaped(append(f.text, ": "...), gradeMessage(result))
	case judge.HasBlanks:
		f.add(": ").blanks(result.Cells)
	case judge.ChangedGiven:
		f.add(": ").cells(result.Cells, longestList)
	case judge.HasConflict:
		conflicts := result.Faults.Conflicts
		if f.add(": ").conflict(&result.Puzzle, &conflicts[0]); len(conflicts) > 1 {
			f.text = appendCount(append(f.text, "; and "...), len(conflicts)-1, "more conflict")
		}
	}
	f.end()
	return g.write(f.text)
}

// gradeMessage says why there is no answer, or why the puzzle is bad.
func gradeMessage(result *judge.Result) string {
	switch result.Verdict {
	case judge.Malformed:
		return result.Err.Message
	case judge.Conflict:
		return string(new(findings).add("in the puzzle, ").conflict(&result.Puzzle, &result.Conflicts[0]).text)
	case judge.Unsolvable:
		return "the puzzle has no solution"
	}
	return result.Grading.Message
}

func (g *gradeReporter) Finish(s *pipeline.Summary, interrupted bool) error {
	if s.Boards == 0 {
		return g.Flush()
	}
	text := appendCounts(appendCount(g.buffer(), s.Boards, "record"), s.Outcomes[:], func(i int) string { return judge.Outcome(i).String() })
	text = appendRemarks(text, s, interrupted)
	if !s.HasRates() {
		return g.finish(append(text, "no rates, since they would not be of exactly the samples in the log\n"...))
	}
	text = appendRate(text, "solve rate", s.Outcomes[judge.Correct], s.Graded())
	if text = appendRate(text, "blank-cell accuracy", s.Right, s.Blanks); s.Unmeasured > 0 {
		text = append(appendCount(append(text, "it leaves out "...), s.Unmeasured, "sample"), " whose puzzle is not proved to have one solution\n"...)
	}
	if low, high, ok := stats.Interval(s.Tallies); ok {
		text = fmt.Appendf(appendCount(text, len(s.Tallies), "puzzle"), "; 95%% interval of the solve rate: %.1f%% to %.1f%%\n", 100*low, 100*high)
	}
	for _, pass := range passAtK(&s.Scores) {
		text = fmt.Appendf(text, "pass@%d: %.1f%%\n", pass.K, 100*pass.Rate)
	}
	return g.finish(appendGroups(text, s))
}

// appendGroups appends a table of the groups' solve rates, with bars.
func appendGroups(dst []byte, s *pipeline.Summary) []byte {
	if len(s.Groups) == 0 {
		return dst
	}
	var passes []stats.Pass // as many as any group has
	for _, group := range s.Groups {
		if own := passAtK(group); len(own) > len(passes) {
			passes = own
		}
	}
	head := []string{Escape(s.By), "puzzles", "graded", "solve rate", "95% interval"}
	for _, pass := range passes {
		head = append(head, fmt.Sprintf("pass@%d", pass.K))
	}
	var out bytes.Buffer
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	_, _ = io.WriteString(table, strings.Join(head, "\t")+"\t\n") // a buffer takes everything
	for _, name := range s.GroupNames() {
		label := name
		if s.By != "file" { // paths differ at their ends
			label = shorten(name)
		}
		_, _ = io.WriteString(table, strings.Join(groupRow(label, s.Groups[name], len(passes)), "\t")+"\n")
	}
	_ = table.Flush()
	for line := range strings.Lines("\n" + out.String()) {
		dst = append(append(dst, strings.TrimRight(line, " \n")...), '\n')
	}
	return dst
}

// groupRow has a dash for each figure that a group has too few samples for.
func groupRow(name string, group *pipeline.Scores, passes int) []string {
	const barWidth = 20
	row := []string{Escape(name), strconv.Itoa(len(group.Tallies)), strconv.Itoa(group.Graded())}
	low, high, ok := stats.Interval(group.Tallies)
	if !ok {
		return slices.Concat(row, slices.Repeat([]string{"-"}, 2+passes), []string{""})
	}
	rate := float64(group.Outcomes[judge.Correct]) / float64(group.Graded())
	row = append(row, percent(rate), fmt.Sprintf("%.1f to %.1f", 100*low, 100*high))
	known := stats.PassAtK(group.Tallies)
	for i := range passes {
		if row = append(row, "-"); i < len(known) {
			row[len(row)-1] = percent(known[i].Rate)
		}
	}
	filled := int(math.Round(barWidth * rate))
	return append(row, strings.Repeat("█", filled)+strings.Repeat("░", barWidth-filled))
}

func percent(rate float64) string { return fmt.Sprintf("%.1f%%", 100*rate) }

func appendRate(dst []byte, name string, part, whole int) []byte {
	if whole == 0 {
		return fmt.Appendf(dst, "%s: none\n", name)
	}
	return fmt.Appendf(dst, "%s: %.1f%% (%d of %d)\n", name, 100*float64(part)/float64(whole), part, whole)
}
