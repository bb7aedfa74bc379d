package web

import (
	"encoding/json"

	"example.com/sudoku/internal/check/pipeline"
	"example.com/sudoku/internal/write/report"
)

// mostNotes bounds each list, since a body may be nothing but short comments.
const mostNotes = 1000

// notes tell how a body was read.
type notes struct {
	skipped    []skippedText
	passedOver []notePlace
	fields     []gradedFields
}

type notePlace struct {
	File   string `json:"file"`
	Member string `json:"member,omitempty"`
	Sheet  string `json:"sheet,omitempty"`
	Line   int    `json:"line,omitempty"`
}

type skippedText struct {
	notePlace
	Kind string `json:"kind"`
	Text string `json:"text"`
}

type gradedFields struct {
	notePlace
	Harness  string   `json:"harness,omitempty"`
	Puzzles  []string `json:"puzzles,omitempty"`
	Response string   `json:"response,omitempty"`
	ID       string   `json:"id,omitempty"`
}

func (n *notes) add(note *pipeline.Note, kind report.Kind) {
	at := func(line int) notePlace {
		return notePlace{note.Origin.File, note.Origin.Member, note.Origin.Sheet, line}
	}
	if s := note.Skipped; s != nil && len(n.skipped) < mostNotes {
		n.skipped = append(n.skipped, skippedText{at(s.Line), s.Kind.String(), report.SkippedText(s)})
	}
	if note.PassedOver != "" && len(n.passedOver) < mostNotes {
		n.passedOver = append(n.passedOver, at(0))
	}
	if p := note.Roles; p != nil && kind == report.Grades && p.NamesFields() && len(n.fields) < mostNotes {
		n.fields = append(n.fields, gradedFields{at(p.Line), p.Harness, p.Puzzles, p.Response, p.ID})
	}
}

// appendList appends a member to an open object, unless it would be empty.
func appendList[T any](dst []byte, name string, items []T) []byte {
	if len(items) == 0 {
		return dst
	}
	list, _ := json.Marshal(items) // they hold only strings and numbers
	return append(append(dst, `,"`+name+`":`...), list...)
}
