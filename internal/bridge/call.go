package bridge

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/sudoku"
	"example.com/sudoku/internal/check/judge"
	"example.com/sudoku/internal/check/pipeline"
	"example.com/sudoku/internal/engine/match"
	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/find"
	"example.com/sudoku/internal/read/plan"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/rules"
	"example.com/sudoku/internal/read/text"
)

// A call is what lasts from one request to the next, and makes records of boards.
type call struct {
	Options
	config  judge.Config
	texts   *find.Finder
	numbers *cells.Settings // which have no use for the user's symbols
	blank   int64
	sizes   uint32 // a bit for each that has been read
	run     cells.Run
}

func newCall(opts Options, op byte) (*call, error) {
	settings, err := cells.NewSettings(opts.Shape, opts.Symbols)
	if err != nil {
		return nil, err
	}
	c := &call{Options: opts, texts: find.New(settings)}
	c.numbers, _ = cells.NewSettings(opts.Shape, "") // the shape has just passed
	if opts.Unpacking.ShiftedTokens {
		c.blank = 1
	}
	c.config.Checks, c.config.HintShapes = opts.Checks, opts.Shape == sudoku.Shape{}
	if op == opSolve {
		c.config.Require, c.config.Task = judge.Unique, judge.Solving
	}
	if opts.Match != "" {
		mode := match.Mode(slices.Index(pipeline.Matches(), opts.Match))
		c.config.Repeats = judge.NewRepeats(mode, op != opRemember, cmp.Or(opts.Budget, judge.DefaultBudget))
	}
	return c, nil
}

func (c *call) close() {
	if c.config.Repeats != nil {
		c.config.Repeats.Close()
	}
}

// checkSize refuses an array whose boards have no boxes, or not those that were named.
func (c *call) checkSize(l layout) error {
	switch {
	case l.Size == 0 || c.numbers.IsSize(int(l.Size)):
		return nil
	case c.numbers.Fixed():
		return fmt.Errorf("the boards are %dx%[1]d, but box=%q makes them %dx%[3]d", l.Size, c.Shape, c.Shape.Size())
	}
	return fmt.Errorf(`a %dx%[1]d board has no usual shape of boxes; name it with box="RxC"`, l.Size)
}

// rulesFor returns the rules that the flags give a board.
func (c *call) rulesFor(board *cells.Board) (_ sudoku.Rules, undecided string, _ *text.Error) {
	return (*rules.Declared)(nil).For(c.Chosen, board.Grid.Shape(), text.Position{})
}

func (c *call) raw(col *column, n int) cells.RawBoard {
	if col.Kind != texts {
		return col.numbers(n, c.blank, &c.run)
	}
	return *c.texts.Expected(&row.Value{Kind: row.Text, Text: col.boards[n]})
}

// numerals are the signs of the numbers from 1 up.
var numerals = func() string {
	signs := make([]byte, cells.MaxSize)
	for i := range signs {
		signs[i] = cells.SignOfNumber(int64(i + 1))
	}
	return string(signs)
}()

// decode leaves out the cells' positions, since a finding names only the board.
func (c *call) decode(col *column, b *cells.RawBoard, symbols string) (cells.Board, *text.Error) {
	if b = new(b.Pinned(text.Position{})); col.Kind != texts {
		return c.numbers.Decode(b, numerals[:b.Size])
	}
	return c.texts.Decode(b, symbols)
}

// setPuzzle starts a record. As in a file of lines, a small board after those of
// 9x9 may be one that was cut off.
func (c *call) setPuzzle(r *plan.Record, col *column, b *cells.RawBoard) {
	if r.Puzzle, r.Err = c.decode(col, b, ""); r.Err != nil {
		return
	}
	if col.Kind == texts && c.sizes&(1<<cells.ClassicSize) != 0 && c.sizes&(1<<b.Size) == 0 && c.texts.CouldBeCutOff(b) {
		r.Err = text.Malformed(b.Start, "board has %d cells, want %d; if it is a %dx%[3]d board, check it apart", len(b.Signs), cells.ClassicCells, b.Size)
		return
	}
	c.sizes |= 1 << b.Size
	r.Rules, r.Undecided, r.Err = c.rulesFor(&r.Puzzle)
}

// setAnswer adds an answer to a whole puzzle. An empty one is malformed.
func (c *call) setAnswer(r *plan.Record, col *column, b *cells.RawBoard) {
	if size := r.Puzzle.Grid.Size(); b.Err == nil && b.Size != size {
		r.Err = text.Malformed(b.Start, "answer has %d cells, want %d", len(b.Signs), size*size)
		return
	}
	b.Shape = r.Puzzle.Grid.Shape()
	answer, err := c.decode(col, b, r.Puzzle.Alphabet())
	if err != nil {
		// A sparse puzzle may not show all of its alphabet.
		if inferred, again := c.decode(col, b, ""); again == nil && inferred.Alphabet()[0] == r.Puzzle.Alphabet()[0] {
			answer, err = inferred, nil
		}
	}
	if r.Answer, r.HasAnswer = answer, err == nil; err == nil {
		return
	} else if rest, ok := strings.CutPrefix(err.Message, "board "); ok {
		r.Err = text.Malformed(err.Position, "answer %s", rest)
	} else {
		r.Err = text.Malformed(err.Position, "answer: %s", err.Message)
	}
}
