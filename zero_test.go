package sudoku_test

import (
	"os"
	"testing"

	"example.com/sudoku"
	"example.com/sudoku/internal/testkit"
)

func TestNoMethodPanicsOnNilOrZero(t *testing.T) {
	record, err := os.ReadFile("internal/api/api.txt")
	if err != nil {
		t.Fatal(err)
	}
	board := sudoku.MustParse(classicText)
	turn, err := sudoku.RandomSymmetry(board.Grid().Shape(), testkit.Rand(1))
	if err != nil {
		t.Fatal(err)
	}
	samples := []any{
		turn,
		board, board.Grid(), mustGrid(t, "2x3:"+sixText), sudoku.Cell{Row: 1, Col: 2}, sudoku.Shape{BoxRows: 3, BoxCols: 3},
		sudoku.Window, sudoku.Unit(200), sudoku.Conflict{}, sudoku.AnswerCheck{}, sudoku.InputError{},
		mustRules(t, "windoku"), mustRules(t, "jigsaw"), mustRules(t, "jigsaw:"+fourMap), t.Context(), 2, classicText, fourMap,
	}
	// A decoder touches its receiver only after input that it accepts.
	for _, text := range []string{
		classicText, `"` + classicText + `"`, "null", "r1c1", "box", "diagonal", encodeJSON(t, turn),
		`{"unit":"box","index":1,"digit":8,"cells":["r1c1","r3c3"]}`,
	} {
		samples = append(samples, []byte(text))
	}
	for _, fault := range testkit.ZeroFaults(string(record), "sudoku", samples...) {
		t.Error(fault)
	}
}

func TestDecodingIntoNilIsAnError(t *testing.T) {
	unplaced(sudoku.ErrValue).check(t, (*sudoku.Board)(nil).UnmarshalText([]byte(classicText)))
	unplaced(sudoku.ErrValue).check(t, (*sudoku.Grid)(nil).Scan(classicText))
}
