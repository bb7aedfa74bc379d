package tester

import (
	"encoding/json"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"

	"example.com/sudoku"
	"example.com/sudoku/internal/tester/suite"
)

type caseJSON struct {
	Board string `json:"board"`
	Valid bool   `json:"valid"`
	Group string `json:"group"`
}

func newCaseJSON(c suite.Case) caseJSON { return caseJSON{c.Board.String(), c.Valid, c.Group} }

// SuiteJSON returns the boards and their labels as JSON Lines.
func SuiteJSON() string {
	var lines strings.Builder
	for _, c := range suite.Cases() {
		lines.WriteString(jsonLine(newCaseJSON(c)))
	}
	return lines.String()
}

// JSON returns the result as a line of JSON.
func (r Result) JSON() string {
	type failureJSON struct {
		Outcome suite.Outcome `json:"outcome"`
		caseJSON
		Conflicts []sudoku.Conflict `json:"conflicts,omitempty"`
		Message   string            `json:"message,omitempty"`
		Finding   string            `json:"finding"`
		Literal   string            `json:"literal"`
	}
	var failures []failureJSON
	for _, f := range r.Failures {
		failures = append(failures, failureJSON{f.Outcome, newCaseJSON(f.Case), f.Board.Conflicts(), f.Message, r.finding(f), f.Literal})
	}
	file, command, message := r.Name, "", ""
	if r.isCommand {
		file, command = "", r.Name
	}
	if r.Err != nil {
		message = r.Err.Error()
	}
	return jsonLine(struct {
		Type     string        `json:"type"`
		File     string        `json:"file,omitempty"`
		Command  string        `json:"command,omitempty"`
		Function string        `json:"function,omitempty"`
		Verdict  string        `json:"verdict"`
		Message  string        `json:"message,omitempty"`
		Boards   int           `json:"boards"`
		Tested   int           `json:"tested"`
		Wrong    int           `json:"wrong"`
		Pattern  string        `json:"pattern,omitempty"`
		Failures []failureJSON `json:"failures,omitempty"`
		Notes    []string      `json:"notes,omitempty"`
	}{"validator", file, command, r.Function, r.Verdict(), message, len(suite.Cases()), r.Tested, r.Wrong, r.Pattern, failures, r.Notes})
}

// JSON returns the summary as a line of JSON.
func (s Summary) JSON() string {
	return jsonLine(struct {
		Type string `json:"type"`
		Summary
	}{"summary", s})
}

// jsonLine also escapes what JSON allows but a terminal would obey.
func jsonLine(value any) string {
	encoded, _ := json.Marshal(value) // these types always encode
	var line []byte
	for _, char := range string(encoded) {
		if unicode.IsGraphic(char) {
			line = append(line, string(char)...)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, char) {
			line = fmt.Appendf(line, `\u%04x`, unit)
		}
	}
	return string(line) + "\n"
}
