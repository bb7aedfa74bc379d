package sudoku_test

import (
	"database/sql"
	"database/sql/driver"
	"encoding"
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"example.com/sudoku"
	"example.com/sudoku/internal/testkit"
)

// Programs have these forms on disk. No line here may change.
func TestStoredForms(t *testing.T) {
	board := sudoku.MustParse(classicText)
	grid := func(rows, cols int, digits ...byte) sudoku.Grid {
		return asGrid(t, testkit.New(rows, cols, append(digits, make([]byte, rows*cols*rows*cols-len(digits))...)))
	}
	jigsaw, err := sudoku.Rules{}.WithRegions("zzzy xzyy xxwy xwww")
	if err != nil {
		t.Fatal(err)
	}
	stripes := testkit.Empty(testkit.Shape{BoxRows: 2, BoxCols: 5}).Ints()
	for _, row := range stripes {
		copy(row, []int{9, 8, 7, 6, 5, 4, 3, 2, 1, 0})
	}
	striped, err := sudoku.Rules{}.WithRegionInts(stripes)
	if err != nil {
		t.Fatal(err)
	}
	turn, err := sudoku.NewSymmetry(true, []int{1, 0, 2, 3}, []int{2, 3, 0, 1}, []int{2, 3, 4, 1})
	if err != nil {
		t.Fatal(err)
	}
	dots := func(n int) string { return strings.Repeat(".", n) }
	pair := []sudoku.Cell{{}, {Row: 2, Col: 2}}

	for _, form := range []struct {
		value      any
		text, json string // json is the quoted text unless it is given
	}{
		{board, "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79", ""},
		{sudoku.Board{}, dots(81), ""},
		{board.Grid(), "3x3:" + classicText, `{"box":"3x3","cells":"` + classicText + `"}`},
		{sudoku.Grid{}, "3x3:" + dots(81), `{"box":"3x3","cells":"` + dots(81) + `"}`},
		{grid(2, 2, 1, 2, 0, 0, 3, 4), "2x2:12..34..........", `{"box":"2x2","cells":"12..34.........."}`},
		{grid(3, 2, 6), "3x2:6" + dots(35), `{"box":"3x2","cells":"6` + dots(35) + `"}`},
		{grid(5, 5, 9, 10, 25), "5x5:9AP" + dots(622), `{"box":"5x5","cells":"9AP` + dots(622) + `"}`},
		{sudoku.Cell{Row: 0, Col: 24}, "r1c25", ""},
		{sudoku.Row, "row", ""},
		{sudoku.Column, "column", ""},
		{sudoku.Box, "box", ""},
		{sudoku.Diagonal, "diagonal", ""},
		{sudoku.Window, "window", ""},
		{sudoku.Region, "region", ""},
		{sudoku.Rules{}, "classic", ""},
		{sudoku.Rules{}.WithDiagonals(), "diagonal", ""},
		{sudoku.Rules{}.WithWindows(), "windoku", ""},
		{mustRules(t, "squiggly"), "jigsaw", ""},
		{jigsaw, "jigsaw:1112312233423444", ""},
		{jigsaw.WithWindows().WithDiagonals(), "diagonal,windoku,jigsaw:1112312233423444", ""},
		{striped, "jigsaw:" + strings.Repeat("123456789A", 10), ""},
		{sudoku.Shape{BoxRows: 2, BoxCols: 3}, "", `{"BoxRows":2,"BoxCols":3}`},
		{sudoku.Conflict{Unit: sudoku.Box, Digit: 8, Cells: pair}, "", `{"unit":"box","index":1,"digit":8,"cells":["r1c1","r3c3"]}`},
		{sudoku.Conflict{Unit: sudoku.Region, Index: 1, Digit: 8, Cells: pair}, "", `{"unit":"region","index":2,"digit":8,"cells":["r1c1","r3c3"]}`},
		{turn, "", `{"transpose":true,"rows":[2,1,3,4],"columns":[3,4,1,2],"digits":[2,3,4,1]}`},
		{sudoku.Symmetry{}, "", `{"transpose":false,"rows":[1,2,3,4,5,6,7,8,9],"columns":[1,2,3,4,5,6,7,8,9],"digits":[1,2,3,4,5,6,7,8,9]}`},
		{sudoku.AnswerCheck{Blanks: pair}, "", `{"Changed":null,"Blanks":["r1c1","r3c3"],"Conflicts":null}`},
		{sudoku.Contradiction{Cells: pair, Irreducible: true, Reason: "why"}, "", `{"Cells":["r1c1","r3c3"],"Irreducible":true,"Reason":"why"}`},
	} {
		readsBack := func(how string, read func(target any) error) {
			target := reflect.New(reflect.TypeOf(form.value))
			if err := read(target.Interface()); err != nil || !reflect.DeepEqual(target.Elem().Interface(), form.value) {
				t.Errorf("%s of %v: got %v, %v", how, form.value, target.Elem(), err)
			}
		}
		if form.json == "" {
			form.json = `"` + form.text + `"`
		}
		if got := encodeJSON(t, form.value); got != form.json {
			t.Errorf("JSON is %s, want %s", got, form.json)
		}
		readsBack("JSON", func(target any) error { return json.Unmarshal([]byte(form.json), target) })
		if form.text == "" {
			continue
		}
		if got, err := form.value.(encoding.TextMarshaler).MarshalText(); string(got) != form.text || err != nil {
			t.Errorf("text is %s, %v; want %s", got, err, form.text)
		}
		readsBack("text", func(target any) error { return target.(encoding.TextUnmarshaler).UnmarshalText([]byte(form.text)) })
		if valuer, ok := form.value.(driver.Valuer); ok {
			if got, err := valuer.Value(); got != form.text || err != nil {
				t.Errorf("SQL value is %v, %v; want %s", got, err, form.text)
			}
			readsBack("SQL", func(target any) error { return target.(sql.Scanner).Scan(form.text) })
			readsBack("SQL bytes", func(target any) error { return target.(sql.Scanner).Scan([]byte(form.text)) })

			cells := form.text[strings.IndexByte(form.text, ':')+1:]
			appended, err := form.value.(encoding.TextAppender).AppendText(nil)
			if got := form.value.(interface{ String() string }).String(); got != cells || string(appended) != cells || err != nil {
				t.Errorf("String is %s and AppendText %s, %v; want %s", got, appended, err, cells)
			}
		}
	}
}

func TestBoardAndGridReadEachOther(t *testing.T) {
	want := sudoku.MustParse(classicText)
	forms := jsonForms(t, testkit.Parse(testkit.Classic(), classicText))
	for _, form := range append(forms, encodeJSON(t, want.Grid()), `"3x3:`+classicText+`"`) {
		var board sudoku.Board
		var grid sudoku.Grid
		if a, b := json.Unmarshal([]byte(form), &board), json.Unmarshal([]byte(form), &grid); a != nil || b != nil || board != want || grid != want.Grid() {
			t.Errorf("%s: got %v, %v and %v, %v", form, board, a, grid, b)
		}
	}
	board := want
	for _, other := range []sudoku.Grid{mustGrid(t, "1x9:"+classicText), mustGrid(t, "2x3:"+sixText)} {
		text, _ := other.MarshalText()
		unplaced(sudoku.ErrShape).check(t, json.Unmarshal([]byte(encodeJSON(t, other)), &board))
		unplaced(sudoku.ErrShape).check(t, board.Scan(text))
	}
	if board != want {
		t.Errorf("a refusal changed the board to %v", board)
	}
}

// Package json writes a key by MarshalText, but reads it by UnmarshalJSON.
func TestGridIsReadFromAKeyInJSON(t *testing.T) {
	want := map[sudoku.Grid]int{mustGrid(t, "3x2:"+sixText): 1, mustGrid(t, "2x3:"+sixText): 2}
	var got map[sudoku.Grid]int
	if err := json.Unmarshal([]byte(`{"3x2:`+sixText+`":1,"2x3:`+sixText+`":2}`), &got); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestGridTextRefusals(t *testing.T) {
	grid := mustGrid(t, " 2x3:\n"+sixText+"\n")
	for text, want := range map[string]refusal{
		"":                     unplaced(sudoku.ErrShape),
		sixText:                unplaced(sudoku.ErrShape), // 2x3 or 3x2?
		"6x6:" + sixText:       unplaced(sudoku.ErrShape),
		"2x2:":                 {sudoku.ErrDimensions, -1, -1, 4},
		"2x2:12345...........": {sudoku.ErrValue, 1, 0, 8},
		"x" + classicText[1:]:  {sudoku.ErrValue, 0, 0, 0},
	} {
		want.check(t, grid.UnmarshalText([]byte(text)))
		want.check(t, grid.Scan(text))
	}
	for _, src := range []any{nil, int64(7), 5.3e80} {
		unplaced(sudoku.ErrValue).check(t, grid.Scan(src))
		unplaced(sudoku.ErrValue).check(t, new(sudoku.Board).Scan(src))
	}
	if grid.String() != sixText {
		t.Errorf("a refusal changed the grid to %v", grid)
	}
}
