package sudoku_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/sudoku"
	"example.com/sudoku/internal/testkit"
)

// plainText is the slow twin of the text parsers: it returns what they should
// write back, or false for text they should refuse.
func plainText(text string, size int) (string, bool) {
	cells := strings.ReplaceAll(strings.Join(strings.Fields(text), ""), "0", ".")
	return cells, len(cells) == size*size && strings.Trim(cells, ".123456789ABCDEFGHIJKLMNOP"[:size+1]) == ""
}

func checkAcceptance(t *testing.T, err error, acceptable bool) {
	t.Helper()
	var inputErr *sudoku.InputError
	if acceptable && err != nil || !acceptable && !errors.As(err, &inputErr) {
		t.Fatalf("got error %v; the input is acceptable: %t", err, acceptable)
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range testkit.Cases() {
		f.Add(c.Text)
		f.Add(c.Text[:40] + "\u00a0\n" + c.Text[41:])
	}
	f.Fuzz(func(t *testing.T, text string) {
		board, err := sudoku.Parse(text)
		want, ok := plainText(text, 9)
		checkAcceptance(t, err, ok)
		if !ok {
			return
		}
		if board.String() != want {
			t.Fatalf("got %v, want %s", board, want)
		}
		checkEngines(t, testkit.Parse(testkit.Classic(), want))
	})
}

func FuzzParseGrid(f *testing.F) {
	f.Add("2x2", "12.. 0034 .... 4..4")
	f.Add("1x5", "12345 23451 34512 45123 5123A")
	f.Add("3x4", testkit.Solved(testkit.Rand(10), testkit.Shape{BoxRows: 3, BoxCols: 4}).String())
	f.Fuzz(func(t *testing.T, box, text string) {
		shape, err := sudoku.ParseShape(box)
		if err != nil {
			unplaced(sudoku.ErrShape).check(t, err)
			return
		}
		grid, err := sudoku.ParseGrid(shape, text)
		want, ok := plainText(text, shape.Size())
		checkAcceptance(t, err, ok)
		if !ok {
			return
		}
		if grid.String() != want || grid.Shape() != shape {
			t.Fatalf("got %v %v, want %v %s", grid.Shape(), grid, shape, want)
		}
		checkEngines(t, testkit.Parse(testkit.Shape(shape), want))
	})
}

func FuzzFromRows(f *testing.F) {
	for _, c := range testkit.Cases() {
		f.Add(bytes.Join(c.Board.Rows(), []byte("/")))
	}
	wellFormed := regexp.MustCompile(`^([.1-9]{9}/){8}[.1-9]{9}$`)
	f.Fuzz(func(t *testing.T, joined []byte) {
		rows := bytes.Split(joined, []byte("/"))
		board, err := sudoku.FromRows(rows)
		checkAcceptance(t, err, wellFormed.Match(joined))
		if err == nil && !slices.EqualFunc(board.Rows(), rows, bytes.Equal) {
			t.Fatalf("got %v", board)
		}
	})
}

func FuzzUnmarshalJSON(f *testing.F) {
	for _, form := range jsonForms(f, testkit.Parse(testkit.Classic(), classicText)) {
		f.Add([]byte(form))
	}
	f.Add([]byte(`{"box":"2x2","cells":[[1,null,"",0],"12..","....",["4",3,2,1]]}`))
	f.Add([]byte(`{"unit":"box","index":1,"digit":8,"cells":["r1c1","r3c3"]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		checkRereading[sudoku.Board](t, data)
		checkRereading[sudoku.Grid](t, data)
		checkRereading[sudoku.Conflict](t, data)
	})
}

// checkRereading requires that what is refused changes nothing, and that what
// is read survives being written and read again.
func checkRereading[T any](t *testing.T, data []byte) {
	var zero, first, second T
	err := json.Unmarshal(data, &first)
	if reflect.DeepEqual(first, zero) {
		return
	}
	if err != nil {
		t.Fatalf("got %v together with the error %v", first, err)
	}
	if err := json.Unmarshal([]byte(encodeJSON(t, first)), &second); err != nil || !reflect.DeepEqual(first, second) {
		t.Fatalf("%v came back as %v, %v", first, second, err)
	}
}
