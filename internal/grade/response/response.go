// Package response finds the final answer in a model's free text, and the
// puzzle in a prompt. Which board is taken never depends on whether it is right.
//
// The search runs from the end. It parts the text into passages, which are the
// lines that are dense with cells, reads the common shapes itself, and hands
// the other passages to the general reader.
package response

import (
	"errors"
	"strings"

	"example.com/sudoku"
	"example.com/sudoku/internal/read/cells"
)

// A Mode says where the final answer may stand.
type Mode string

// The modes. The zero value means Auto.
const (
	// Auto takes the last answer tag, or else the last board in the text, be it
	// fenced, boxed or bare. What follows a model's marked reasoning is searched first.
	Auto Mode = "auto"
	// Tag takes only the last closed answer tag.
	Tag Mode = "tag"
)

var (
	errEmpty    = errors.New("the response is empty")
	errNoBoard  = errors.New("the response holds no board")
	errNoTag    = errors.New("the response has no closed answer tag")
	errEmptyTag = errors.New("the last answer tag holds no board")
	errEmptyBox = errors.New(`the last \boxed{} holds no board`)
	errEcho     = errors.New("the response only repeats the puzzle")
	errHedged   = errors.New("the final answer offers several different boards")
	errAmended  = errors.New("the final answer has further cells that disagree with its board")
	errTooMuch  = errors.New("too much of the text is almost a board")

	errCutOff      = errors.New("the response is cut off in its final answer")
	errCutTag      = errors.New("the response is cut off in its last answer tag")
	errCutFence    = errors.New("the response is cut off in its last code fence")
	errCutThinking = errors.New("the response is cut off in its reasoning")
)

// FinalAnswer returns the board that a response gives as its answer, in time
// that is linear in the text. Neither the board nor the error refers to the text.
//
// A copy of the puzzle is no answer. A final answer that is damaged, is cut off
// or offers several boards is an error, and never makes an earlier draft count.
func FinalAnswer(text string, puzzle *cells.Board, mode Mode) (sudoku.Grid, error) {
	s := searchFor(text, puzzle)
	return s.finalAnswer(mode)
}

func (s *search) finalAnswer(mode Mode) (sudoku.Grid, error) {
	if s.text = strings.TrimSpace(s.text); s.text == "" {
		return sudoku.Grid{}, errEmpty
	}
	var answer find
	if tags := s.findTags(); mode == Tag {
		answer = s.onlyInTag(&tags)
	} else {
		answer = s.anywhere(&tags)
	}
	if s.unread > readingBudget {
		answer.err = errTooMuch
	}
	if answer.err != nil {
		return sudoku.Grid{}, answer.err
	}
	return answer.grid, nil
}

func (s *search) onlyInTag(tags *tags) find {
	switch {
	case !tags.closed.exists():
		return find{err: errNoTag}
	case tags.open.exists() && !s.isMention(tags.open) && s.holdsCells(tags.open):
		return find{err: errCutTag}
	}
	return s.inClosedTag(tags.closed)
}

func (s *search) anywhere(tags *tags) find {
	answer := s.after(tags.conclusion, tags)
	if answer.isAbsent() && tags.conclusion > 0 {
		answer = s.after(0, tags)
		answer.tagged = false // a tag in the reasoning is a draft like any other
	}
	switch {
	case answer.err != nil:
	case tags.stillThinking && !answer.tagged && s.holdsWords(span{answer.to, len(s.text)}):
		answer.err = errCutThinking
	case s.isCutOffAfter(&answer):
		answer.err = errCutOff
	case s.isAlternative(&answer):
		answer.err = errHedged
	}
	return answer
}

// after searches the text from an offset to its end.
func (s *search) after(from int, tags *tags) find {
	if tags.open.exists() && tags.open.from > from {
		mention := s.isMention(tags.open)
		switch answer := s.lastBoard(tags.open, !mention); {
		case !answer.isAbsent():
			return answer
		case !mention:
			return find{err: errCutTag}
		}
	}
	if tags.closed.exists() && tags.closed.from > from {
		return s.inClosedTag(tags.closed)
	}
	rest := span{from, len(s.text)}
	if answer := s.inBlocks(rest); !answer.isAbsent() {
		return answer
	}
	return s.lastBoard(rest, false)
}

func (s *search) inClosedTag(content span) find {
	answer := s.lastBoard(content, true)
	if errors.Is(answer.err, errNoBoard) {
		answer.err = errEmptyTag
		if few, ok := s.lastPassage(content); ok {
			if finds := s.readGenerally(few); len(finds) > 0 && finds[len(finds)-1].err != nil {
				answer.err = finds[len(finds)-1].err
			}
		}
	}
	answer.span, answer.tagged = content, true
	return answer
}
