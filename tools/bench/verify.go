package main

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
)

// A verifier judges a program's output and exit status.
type verifier func(output string, status int) error

func verifySuccess(_ string, status int) error { return verifyStatus(status, 0) }

func verifyStatus(got, want int) error {
	if got != want {
		return fmt.Errorf("exit status %d, want %d", got, want)
	}
	return nil
}

func (d *dataFile) verifyLineCount(output string, status int) error {
	if count, _, _ := strings.Cut(strings.TrimSpace(output), " "); count != strconv.Itoa(d.lines) {
		return fmt.Errorf("counted %q lines, want %d", count, d.lines)
	}
	return verifySuccess(output, status)
}

// counts reads a list such as "198 ok, 2 conflict".
func counts(list string) map[string]int {
	found := map[string]int{}
	for count := range strings.SplitSeq(list, ", ") {
		number, name, _ := strings.Cut(count, " ")
		found[name], _ = strconv.Atoi(number)
	}
	return found
}

// verifySummary holds the last line, such as "200 boards: 198 ok, 2 conflict;
// 200 answers checked", to what was planted.
func (d *dataFile) verifySummary(output string, status int) error {
	output = strings.TrimSuffix(output, "\n")
	summary := output[strings.LastIndexByte(output, '\n')+1:]
	parts := strings.Split(summary, "; ")
	total, verdicts, _ := strings.Cut(parts[0], ": ")
	if !strings.HasPrefix(total, fmt.Sprint(d.boards, " board")) || !maps.Equal(counts(verdicts), d.verdicts) {
		return fmt.Errorf("summary is %q, want %d boards with %v", summary, d.boards, d.verdicts)
	}
	var answers, skipped, leaked int
	for _, part := range parts[1:] {
		number, what, _ := strings.Cut(part, " ")
		switch count, _ := strconv.Atoi(number); {
		case what == "answers checked" || what == "answer checked":
			answers = count
		case what == "lines skipped" || what == "line skipped":
			skipped = count
		case strings.HasPrefix(what, "leaked"):
			leaked = count
		default:
			return fmt.Errorf("summary is %q, want no %q", summary, part)
		}
	}
	if answers != d.answers || leaked != d.leaked || skipped > d.titles {
		return fmt.Errorf("summary is %q, want %d answers checked, %d leaked and at most %d lines skipped", summary, d.answers, d.leaked, d.titles)
	}
	if d.verdicts[ok] < d.boards {
		return verifyStatus(status, 1)
	}
	return verifySuccess(output, status)
}

// findingsVerifier also wants a line for each planted fault, in order, and no other.
func (d *dataFile) findingsVerifier() verifier {
	// The oracle is slow, so it is asked once and not at each turn.
	wanted := make([][][]string, len(d.failing))
	for i, failing := range d.failing {
		wanted[i] = failing.findings()
	}
	return func(output string, status int) error {
		if err := d.verifySummary(output, status); err != nil {
			return err
		}
		for i, failing := range d.failing {
			for _, phrases := range wanted[i] {
				var finding string
				finding, output, _ = strings.Cut(output, "\n")
				lacks := func(phrase string) bool { return !strings.Contains(finding, phrase) }
				if !strings.HasPrefix(finding, fmt.Sprintf("%s:%d:", d.path, failing.line)) || slices.ContainsFunc(phrases, lacks) {
					return fmt.Errorf("finding is %q, want %q at line %d", finding, phrases, failing.line)
				}
			}
		}
		if _, extra, found := strings.Cut(output, d.path+":"); found {
			return fmt.Errorf("finding for a good board at %.80q", extra)
		}
		return nil
	}
}

// solutionVerifier wants each puzzle's solution, in order, at the end of a line.
// Lines that do not end in a full board are remarks.
func solutionVerifier(puzzles []puzzle) verifier {
	return func(output string, status int) error {
		solved := 0
		for text := range strings.Lines(output) {
			text = strings.TrimSpace(text)
			answer := text[max(0, len(text)-cells):]
			if len(answer) < cells || strings.Trim(answer, "123456789") != "" {
				continue
			}
			if solved < len(puzzles) && answer != puzzles[solved].solution.String() {
				return fmt.Errorf("solution %d is %s, want %v", solved+1, answer, puzzles[solved].solution)
			}
			solved++
		}
		if solved != len(puzzles) {
			return fmt.Errorf("%d solutions for %d puzzles", solved, len(puzzles))
		}
		return verifySuccess(output, status)
	}
}

// verifyEachBoard wants --all's JSON to pass each line of a correct file, in order.
func (d *dataFile) verifyEachBoard(output string, status int) error {
	input, err := os.ReadFile(d.path)
	if err != nil {
		return err
	}
	number := 0
	for board := range strings.FieldsSeq(string(input)) {
		number++
		var object string
		object, output, _ = strings.Cut(output, "\n")
		for _, member := range []string{`"line":` + strconv.Itoa(number) + ",", `"board":"` + board + `"`, `"verdict":"ok"`} {
			if !strings.Contains(object, member) {
				return fmt.Errorf("object %d is %q, want %s in it", number, object, member)
			}
		}
	}
	if want := fmt.Sprintf(`{"type":"summary","boards":%d,"verdicts":{"ok":%[1]d}`, d.boards); !strings.HasPrefix(output, want) {
		return fmt.Errorf("summary is %.200q, want %s", output, want)
	}
	return verifySuccess(output, status)
}

// verifySorted wants every line of a file that has no repeats, in rising order.
func (d *dataFile) verifySorted(output string, status int) error {
	count, last := 0, ""
	for text := range strings.Lines(output) {
		if count++; text <= last {
			return fmt.Errorf("line %d is out of order", count)
		}
		last = text
	}
	return d.verifyLineCount(strconv.Itoa(count), status)
}

// linesVerifier wants just these lines.
func linesVerifier(want ...string) verifier {
	return func(output string, status int) error {
		got := strings.Split(strings.TrimSuffix(output, "\n"), "\n")
		for i := range min(len(got), len(want)) {
			if got[i] != want[i] {
				return fmt.Errorf("line %d is %q, want %q", i+1, got[i], want[i])
			}
		}
		if len(got) != len(want) {
			return fmt.Errorf("%d lines, want %d", len(got), len(want))
		}
		return verifySuccess(output, status)
	}
}

// gradeVerifier holds the first line, such as "9 records: 7 correct, 2 no-answer", to what was planted.
func gradeVerifier(records int, outcomes map[string]int) verifier {
	return func(output string, status int) error {
		summary, _, _ := strings.Cut(output, "\n")
		total, list, _ := strings.Cut(summary, ": ")
		if total != fmt.Sprint(records, " records") || !maps.Equal(counts(list), outcomes) {
			return fmt.Errorf("summary is %q, want %d records with %v", summary, records, outcomes)
		}
		return verifySuccess(output, status)
	}
}
