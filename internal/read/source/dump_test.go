package source

import (
	"bytes"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"

	"example.com/sudoku"
	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/dataset"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/text"
)

// A result is a part read to its end. Tables and sheets are written much like JSON Lines.
type result struct {
	Part
	text string
	err  error // from the iteration or from reading
}

func (r result) name() string { return r.Member + r.Sheet }

func openPath(path string, opts Options) iter.Seq2[*Part, error] {
	return func(yield func(*Part, error) bool) {
		for file := range Files(path, opts) {
			for part, err := range file.Parts {
				if !yield(part, err) {
					return
				}
			}
		}
	}
}

func readStream(name string, r io.Reader, opts Options) iter.Seq2[*Part, error] {
	return Stream(name, r, opts).Parts
}

func collect(parts iter.Seq2[*Part, error]) (results []result) {
	for part, err := range parts {
		r := result{Part: *part, err: err}
		switch {
		case err != nil:
		case part.Unread != "":
			r.text = "unread: " + part.Unread + "\n"
		case part.Table != nil:
			r.text, r.err = dumpTable(part.Table)
		case part.Rows != nil:
			r.text, r.err = dumpSheet(part.Rows)
		default:
			data, err := io.ReadAll(part.Text)
			r.text, r.err = string(data), err
		}
		results = append(results, r)
	}
	return results
}

func dumpValue(v row.Value) string {
	items := make([]string, len(v.Items))
	for i, item := range v.Items {
		if items[i] = dumpValue(item); item.Name != "" {
			items[i] = item.Name + ":" + items[i]
		}
	}
	switch {
	case v.Kind == row.Null:
		return "null"
	case v.Kind == row.Text:
		return strconv.Quote(string(v.Text))
	case v.Kind == row.Word:
		return string(v.Text)
	case v.Kind == row.List:
		return "[" + strings.Join(items, ",") + "]"
	case v.Kind == row.Object:
		return "{" + strings.Join(items, ",") + "}"
	case v.Board.Err != nil:
		return "<" + v.Board.Err.Error() + ">"
	case bytes.IndexByte(v.Board.Signs, cells.Odd) >= 0:
		if _, err := new(cells.Settings).Decode(v.Board, ""); err != nil {
			return "<" + err.Message + ">"
		}
	}
	return "<" + signsText(v.Board.Signs) + ">"
}

// signsText writes an empty cell as a dot, and 10 as a colon.
func signsText(signs []byte) string {
	written := bytes.Clone(signs)
	for i, sign := range signs {
		if sign == cells.Empty {
			written[i] = '.'
		} else if ten := cells.SignOfNumber(10); sign >= ten {
			written[i] = ':' + sign - ten
		}
	}
	return string(written)
}

// dumpColumn takes all the work before it does any, and does it last page first.
func dumpColumn(c dataset.Column, number int) (values []string, err error) {
	var work []func() (dataset.Page, error)
	for err == nil {
		var decode func() (dataset.Page, error)
		if decode, err = c.Next(); err == nil {
			work = append(work, decode)
		}
	}
	pages := make([]dataset.Page, len(work))
	for i, decode := range slices.Backward(work) {
		page, failure := decode()
		if pages[i] = page; failure != nil {
			pages, err = pages[:i], failure
		}
	}
	var kept []row.Value
	for _, page := range pages {
		for row := range page.Rows() {
			at := text.Position{Line: len(kept) + 1, Column: number}
			kept = append(kept, page.Value(row, at))
			checkRow(page, row, &kept[len(kept)-1], at)
		}
		page.Release()
	}
	for _, v := range kept {
		values = append(values, dumpValue(v))
	}
	return values, err
}

// checkRow holds a page's fast view of a row to its value.
func checkRow(page dataset.Page, n int, v *row.Value, at text.Position) {
	want := v.Text
	if v.Kind == row.Cells {
		want = v.Board.Signs
	} else if v.Kind != row.Text {
		want = nil
	}
	var got []byte
	if all, starts := page.Boards(9); starts != nil && starts[n] != dataset.NoBoard {
		got = all[starts[n]:][:81]
	} else if starts == nil && all != nil {
		got = all[81*n:][:81]
	}
	padding := v.Kind == row.Null && bytes.Count(got, []byte{cells.Odd}) == 81
	if !v.Pinned || v.At != at || len(want) > page.Longest() || (got != nil || len(want) == 81) && !bytes.Equal(got, want) && !padding {
		panic(fmt.Sprintf("row %v is %+v, but Boards has %q and Longest is %d", at, v, got, page.Longest()))
	}
}

// dumpTable gives the rows that all columns have.
func dumpTable(table *dataset.Table) (dump string, failure error) {
	var rows []string
	for i, c := range table.Columns {
		values, err := dumpColumn(c, i+1)
		if !dataset.IsEnd(err) && failure == nil {
			failure = err
		}
		if i == 0 {
			rows = make([]string, len(values))
		}
		if len(rows) != len(values) && failure == nil {
			panic("columns differ in length without an error")
		}
		rows = rows[:min(len(rows), len(values))]
		for row := range rows {
			rows[row] += " " + strings.TrimPrefix(c.Name()+":", ":") + values[row]
		}
	}
	var b strings.Builder
	for _, row := range rows {
		b.WriteString(row[1:] + "\n")
	}
	return b.String(), failure
}

func dumpSheet(sheet dataset.Sheet) (string, error) {
	var dump strings.Builder
	var queue row.Queue
	var header *row.Header
	settings, _ := cells.NewSettings(sudoku.Shape{}, "")
	err := sheet.Next(&queue, settings)
	for err == nil {
		err = sheet.Next(&queue, settings)
	}
	for _, item := range queue.Items {
		if line := item.Skipped; line != nil {
			_, _ = fmt.Fprintf(&dump, "%v %d %s\n", line.Kind, line.Line, line.Text)
			continue
		}
		if item.Row.Header != nil && item.Row.Header != header {
			header = item.Row.Header
			dump.WriteString("table\n")
		}
		if item.Row.Format == "grid" {
			_, _ = fmt.Fprintf(&dump, "%v %s", item.Row.At, item.Row.Label.Text)
		}
		dump.WriteString(dumpValue(item.Row.Value) + "\n")
	}
	if dataset.IsEnd(err) {
		err = nil
	}
	return dump.String(), err
}
