package pipeline

import (
	"errors"
	"io"
	"path"
	"strings"

	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/fastpath"
	"example.com/sudoku/internal/read/names"
	"example.com/sudoku/internal/read/source"
	"example.com/sudoku/internal/read/text"
)

const (
	// A file that cannot be read at all is worth a refusal if it has one of these.
	puzzleExtensions = ".txt .csv .tsv .json .jsonl .ndjson .sdk .sdm .sdx .ss .sudoku .ipuz .opensudoku " +
		".xml .yaml .yml .toml .dat .parquet .arrow .npy .npz .xlsx .zip .gz .zst .bz2"

	// fewOtherLines is how many titles and comments a file of damaged boards may have.
	fewOtherLines = 20

	// patience is how many records and skipped lines wait for a file to show a board.
	patience = 4096
)

var (
	errNoPuzzleFile = &text.Error{Message: "none of its numbers make a Sudoku", Err: text.ErrNoBoard}
	errLateBoard    = errors.New("its first Sudoku comes after many other numbers; " +
		"name the file to check it, or leave it out with --exclude")
)

// A probation passes over a file in a folder or an archive that holds no board. Such
// places are full of other numbers in rows, so it holds the items back until one is a
// sure Sudoku, or the file proves to be little else than damaged ones. It changes none.
type probation struct {
	fastpath.Source
	name string

	held                        []fastpath.Item
	records, boardSized, others int
	passed                      bool
}

func newProbation(source fastpath.Source, part *source.Part) *probation {
	return &probation{Source: source, name: strings.ToLower(part.Name())}
}

func (p *probation) Next() (item fastpath.Item, err error) {
	for !p.passed {
		if item, err = p.Source.Next(); err == nil {
			p.hold(item)
		} else if p.passed = p.holdsLittleElse(); !p.passed {
			return item, p.explain(err)
		}
		if p.passed && p.records > patience {
			return fastpath.Item{}, errLateBoard
		} else if p.passed {
			p.AllowRuns()
		}
	}
	if len(p.held) == 0 {
		return p.Source.Next()
	}
	item, p.held = p.held[0], p.held[1:]
	return item, nil
}

func (p *probation) hold(item fastpath.Item) {
	switch r := item.Record; {
	case r != nil:
		p.records++
		// Hexadecimal data comes in the lengths and the signs of the larger boards.
		if size := r.NearSize(); size == cells.ClassicSize || size != 0 && p.isNamedLikePuzzles() {
			p.boardSized++
		}
		// A few numbers among many lines make a small board by chance.
		isSure := p.IsSure(r) && (!r.MayBeChance() || p.others <= fewOtherLines)
		p.passed = isSure || p.records == patience && p.holdsLittleElse()
	case item.Unread != nil:
		p.passed = !item.Unread.Settled
	case item.Skipped != nil:
		p.others += 1 + item.Skipped.Lines
		if n := len(p.held); n >= patience && p.held[n-1].Skipped != nil {
			p.held[n-1].Skipped.Lines += 1 + item.Skipped.Lines
			return
		}
	}
	if p.records <= patience {
		p.held = append(p.held, item)
	}
}

func (p *probation) holdsLittleElse() bool {
	allowed := p.boardSized
	if p.isNamedLikePuzzles() {
		allowed = fewOtherLines + 2*p.boardSized
	}
	return p.boardSized > 0 && p.others+p.records-p.boardSized <= allowed
}

func (p *probation) isNamedLikePuzzles() bool {
	extension := path.Ext(p.name)
	return extension == "" || names.Among(puzzleExtensions, extension)
}

// explain returns what ends a file that has shown no board.
func (p *probation) explain(err error) error {
	_, isOfText := errors.AsType[*text.Error](err)
	switch {
	case errors.Is(err, text.ErrUnsupported) && p.isNamedLikePuzzles():
		return err
	case err == io.EOF, errors.Is(err, text.ErrOption) && !p.HasSure(), errors.Is(err, text.ErrUnsupported): //nolint:errorlint // see ignoreEOF
		return errNoPuzzleFile
	case isOfText && p.records > 0 && errors.Is(err, text.ErrNoBoard):
		return errNoPuzzleFile
	}
	return err
}
