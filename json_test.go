package sudoku_test

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"

	"example.com/sudoku"
	"example.com/sudoku/internal/testkit"
)

func encodeJSON(tb testing.TB, value any) string {
	tb.Helper()
	data, err := json.Marshal(value)
	if err != nil {
		tb.Fatal(err)
	}
	return string(data)
}

// jsonForms writes a board's cells in each form that UnmarshalJSON documents.
func jsonForms(tb testing.TB, b testkit.Board) []string {
	var lines []string
	var characters [][]string
	for _, row := range b.Rows() {
		lines, characters = append(lines, string(row)), append(characters, strings.Split(string(row), ""))
	}
	return []string{
		encodeJSON(tb, b.String()),
		encodeJSON(tb, lines),
		encodeJSON(tb, characters),
		encodeJSON(tb, slices.Concat(characters...)),
		encodeJSON(tb, b.Ints()),
		encodeJSON(tb, slices.Concat(b.Ints()...)),
		"[" + encodeJSON(tb, lines[0]) + "," + encodeJSON(tb, b.Ints()[1:])[1:],
		strings.ReplaceAll(encodeJSON(tb, characters), `"."`, `null`),
		strings.ReplaceAll(encodeJSON(tb, characters), `"."`, `""`),
		strings.ReplaceAll(encodeJSON(tb, characters), `"."`, `"0"`),
	}
}

func TestBoardReadsEveryJSONForm(t *testing.T) {
	var board sudoku.Board // reused, so that a cell left over from the last board shows
	for _, c := range testkit.Cases() {
		for _, form := range jsonForms(t, c.Board) {
			if err := json.Unmarshal([]byte(form), &board); err != nil || encodeJSON(t, board) != `"`+c.Text+`"` {
				t.Fatalf("%s: got %v, %v", form, board, err)
			}
		}
	}
}

func TestGridJSONKeepsTheShape(t *testing.T) {
	rng := testkit.Rand(9)
	for _, shape := range testkit.Shapes() {
		b := testkit.Random(rng, shape)
		want := asGrid(t, b)
		opening, forms := `{"box":"`+want.Shape().String()+`","cells":`, jsonForms(t, b)
		if got := encodeJSON(t, want); got != opening+forms[0]+"}" {
			t.Fatalf("%v %v was written as %s", shape, b, got)
		}
		for _, form := range forms {
			var got sudoku.Grid
			if err := json.Unmarshal([]byte(opening+form+"}"), &got); err != nil || got != want {
				t.Fatalf("%v %s: got %v, %v", shape, form, got, err)
			}
		}
	}
}

func TestBoardJSONRefusals(t *testing.T) {
	withSecondRow := func(row string) string {
		return `["1........",` + row + strings.Repeat(`,"........."`, 7) + "]"
	}
	tests := map[string]refusal{
		`7`:                                   unplaced(sudoku.ErrValue),
		`{"board":"1"}`:                       unplaced(sudoku.ErrValue),
		`""`:                                  {sudoku.ErrDimensions, -1, -1, 0},
		`"12x"`:                               {sudoku.ErrValue, 0, 2, 2},
		`[]`:                                  unplaced(sudoku.ErrDimensions),
		"[0" + strings.Repeat(",0", 79) + "]": unplaced(sudoku.ErrDimensions),
		"[0" + strings.Repeat(",0", 81) + "]": unplaced(sudoku.ErrDimensions),
		withSecondRow(`null`):                 {sudoku.ErrValue, 1, -1, -1},
		withSecondRow(`123456789`):            {sudoku.ErrValue, 1, -1, -1},
		withSecondRow(`[1,2]`):                {sudoku.ErrDimensions, 1, -1, -1},
		withSecondRow(`"1234 6789"`):          {sudoku.ErrDimensions, 1, -1, -1},
		withSecondRow(`"123456789."`):         {sudoku.ErrDimensions, 1, -1, -1},
		withSecondRow(`"123x56789"`):          {sudoku.ErrValue, 1, 3, -1},
	}
	for _, cell := range []string{`10`, `-1`, `261`, `1.5`, `1.00000000000000000001`, `1e400`, `"12"`, `"A"`, `" "`, `"５"`, `true`, `[1]`, `{}`} {
		tests[withSecondRow("[0,0,"+cell+",0,0,0,0,0,0]")] = refusal{sudoku.ErrValue, 1, 2, -1}
		tests["["+strings.Repeat("0,", 80)+cell+"]"] = refusal{sudoku.ErrValue, 8, 8, -1}
	}
	for text, want := range tests {
		board := sudoku.MustParse(classicText)
		want.check(t, json.Unmarshal([]byte(text), &board))
		if board.String() != classicText {
			t.Errorf("the refused %s changed the board to %v", text, board)
		}
	}
}

func TestGridJSONRefusals(t *testing.T) {
	for text, want := range map[string]refusal{
		`"1234341221434321"`:                       unplaced(sudoku.ErrShape),
		`{"cells":"1234341221434321"}`:             unplaced(sudoku.ErrShape),
		`{"box":"1x1","cells":"1"}`:                unplaced(sudoku.ErrShape),
		`{"box":"2x2"}`:                            unplaced(sudoku.ErrValue),
		`{"box":"2x3","cells":"1234341221434321"}`: {sudoku.ErrDimensions, -1, -1, 16},
		`{"box":"2x2","cells":"1234541221434321"}`: {sudoku.ErrValue, 1, 0, 4},
	} {
		want.check(t, json.Unmarshal([]byte(text), new(sudoku.Grid)))
	}
}

func TestNullAndBrokenJSONChangeNothing(t *testing.T) {
	board := sudoku.MustParse(classicText)
	grid := board.Grid()
	for _, target := range []json.Unmarshaler{&board, &grid} {
		if err := target.UnmarshalJSON([]byte("null")); err != nil {
			t.Errorf("%T: null gave %v", target, err)
		}
		for _, text := range []string{"", "[", encodeJSON(t, target) + " 1"} {
			var syntax *json.SyntaxError
			if err := target.UnmarshalJSON([]byte(text)); !errors.As(err, &syntax) {
				t.Errorf("%T: %q gave %v", target, text, err)
			}
		}
	}
	if board.String() != classicText || grid.String() != classicText {
		t.Errorf("got %v and %v", board, grid)
	}
}
