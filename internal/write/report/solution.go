package report

import (
	"example.com/sudoku"
	"example.com/sudoku/internal/check/judge"
	"example.com/sudoku/internal/check/pipeline"
	"example.com/sudoku/internal/read/cells"
)

// NewSolutions returns a Reporter of one solution a board, as a line or as a
// grid. A board with none gets its verdict in that place, so that the output
// stays aligned with the input; the findings go to Err.
func NewSolutions(streams Streams, asGrid bool) Reporter {
	return &solutionReporter{output: newOutput(streams), asGrid: asGrid}
}

type solutionReporter struct {
	output
	asGrid  bool
	started bool
}

// AppendPassing puts an empty line before every grid.
func (s *solutionReporter) AppendPassing(dst []byte, result *judge.Result) []byte {
	if s.asGrid {
		dst = append(dst, '\n')
	}
	switch {
	case len(result.Solutions) == 0:
		return append(append(dst, result.Verdict.String()...), '\n')
	case s.asGrid:
		return appendRows(dst, result.Solutions[0], &result.Puzzle)
	}
	return append(appendLine(dst, result.Solutions[0], &result.Puzzle), '\n')
}

// WritePassing drops the empty line before the first grid.
func (s *solutionReporter) WritePassing(output []byte) error {
	if s.asGrid && !s.started {
		output, s.started = output[1:], true
	}
	return s.write(output)
}

func (s *solutionReporter) Result(result *judge.Result) error {
	if err := s.WritePassing(s.AppendPassing(s.buffer(), result)); err != nil || result.Verdict == judge.OK {
		return err
	}
	if len(result.Solutions) == 0 {
		return s.aside(appendFindings(nil, result))
	}
	f := findings{result: result}
	if result.Verdict == judge.Multiple {
		f.atRecord("multiple solutions: this one is not the only one").end()
	} else {
		f.atRecord("this solution may not be the only one: " + judge.BudgetReason).end()
	}
	return s.aside(f.text)
}

func (s *solutionReporter) Finish(*pipeline.Summary, bool) error { return s.Flush() }

// appendRows appends a grid as rows of spaced cells.
func appendRows(dst []byte, grid sudoku.Grid, written *cells.Board) []byte {
	size := grid.Size()
	width := len(written.Symbol(size))
	for i, digit := range grid.AppendDigits(nil) {
		symbol := written.Symbol(int(digit))
		if len(symbol) < width {
			dst = append(dst, ' ')
		}
		if dst = append(dst, symbol...); (i+1)%size == 0 {
			dst = append(dst, '\n')
		} else {
			dst = append(dst, ' ')
		}
	}
	return dst
}
