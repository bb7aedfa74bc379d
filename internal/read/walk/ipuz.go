package walk

import (
	"slices"

	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/rules"
	"example.com/sudoku/internal/read/text"
)

var ipuzHeader = &row.Header{Dialect: "ipuz"}

// splitIpuz takes an ipuz document, which names its own kind, symbols and roles:
// its puzzle with the solution, then the player's saved state.
func (w *Walker) splitIpuz(r *Row) []part {
	declared, err := rules.OfIpuz(&r.Value)
	if w.err = err; err != nil {
		return nil
	}
	puzzle, solution, saved := w.ipuzBoard(r, "puzzle"), w.ipuzBoard(r, "solution"), w.ipuzBoard(r, "saved")
	if !puzzle.Present() {
		puzzle = cells.Lost(r.At, "record has no puzzle")
	}
	symbols := ""
	if charset := r.Member("charset").String(); charset != "" {
		var err error
		if symbols, err = cells.ParseSymbols(charset); err != nil {
			puzzle = cells.Lost(r.At, "charset: %v", err)
		}
	}
	record := func(at text.Position, name string, boards ...cells.RawBoard) part {
		inner := r.inner(row.Value{Kind: row.Object, At: at}, "ipuz "+name)
		inner.Header, inner.Declared, inner.Symbols, inner.isDone = ipuzHeader, declared.Within(r.Declared), symbols, true
		for i, b := range boards {
			if v := row.CellsValue(b); b.Present() {
				v.Name = []string{name, "solution"}[i]
				inner.Items = append(inner.Items, v)
			}
		}
		return single(inner)
	}
	if !saved.Present() || r.Member("puzzle") == nil {
		return []part{record(r.At, "puzzle", puzzle, solution)}
	}
	return []part{
		record(r.Member("puzzle").At, "puzzle", puzzle, solution),
		record(r.Member("saved").At, "saved", withGivens(saved, &puzzle)),
	}
}

// ipuzBoard reads a grid whose cells may be objects with a style, lists of pencil
// marks, or the document's own sign for a blank.
func (w *Walker) ipuzBoard(doc *Row, key string) cells.RawBoard {
	grid := doc.Member(key)
	if grid == nil || grid.IsEmpty() {
		return cells.RawBoard{}
	}
	blank := "0"
	if empty := doc.Member("empty"); empty != nil {
		blank = empty.String()
	}
	plain := *grid
	plain.Items = slices.Clone(grid.Items)
	if plain.Kind == row.List {
		plain.Board = nil
	}
	for r := range plain.Items {
		cellsOfRow := slices.Clone(plain.Items[r].Items)
		for i := range cellsOfRow {
			cell := cellsOfRow[i].AsCell()
			if cell == nil || cell.String() == blank && (cell.Kind == row.Word || doc.Member("empty") != nil) {
				cell = &row.Value{At: cellsOfRow[i].At}
			}
			cellsOfRow[i] = *cell
		}
		plain.Items[r].Items = cellsOfRow
	}
	return *w.Expected(&plain)
}

// withGivens completes a saved state that lists only the player's own entries.
func withGivens(saved cells.RawBoard, puzzle *cells.RawBoard) cells.RawBoard {
	if saved.Err != nil || saved.Size != puzzle.Size {
		return saved
	}
	merged, givens := saved.Cells(), puzzle.Cells()
	for i, sign := range givens.Signs {
		if merged.Signs[i] == cells.Empty || merged.Signs[i] == '.' {
			merged.Signs[i], merged.Positions[i] = sign, givens.Positions[i]
		}
	}
	return merged.Raw(saved.Size)
}
