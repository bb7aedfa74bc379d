package container

import (
	"bytes"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"

	"example.com/sudoku"
	"example.com/sudoku/internal/cells"
	"example.com/sudoku/internal/dataset"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/text"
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
	case v.Draft.Err != nil:
		return "<" + v.Draft.Err.Error() + ">"
	case bytes.IndexByte(v.Draft.Signs, cells.Odd) >= 0:
		if _, err := new(fakeSink).Settings().Decode(v.Draft, ""); err != nil {
			return "<" + err.Message + ">"
		}
	}
	return "<" + signsText(v.Draft.Signs) + ">"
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
func checkRow(page dataset.Page, row int, v *row.Value, at text.Position) {
	want := v.Text
	if v.Kind == row.Cells {
		want = v.Draft.Signs
	} else if v.Kind != row.Text {
		want = nil
	}
	var got []byte
	if all, starts := page.Boards(); starts != nil && starts[row] != dataset.NoBoard {
		got = all[starts[row]:][:81]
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

// A fakeSink writes down what a sheet gives it.
type fakeSink struct {
	record.Sink // for the questions that sheets do not ask
	strings.Builder
	header   *row.Header
	settings *cells.Settings
}

func (s *fakeSink) Add(row row.Row) {
	if row.Header != nil && row.Header != s.header {
		s.header = row.Header
		s.WriteString("table\n")
	}
	if row.Format == "grid" {
		_, _ = fmt.Fprintf(s, "%v %s", row.At, row.Label.Text)
	}
	s.WriteString(dumpValue(row.Value) + "\n")
}

func (s *fakeSink) Skip(line row.Skipped) {
	_, _ = fmt.Fprintf(s, "%v %d %s\n", line.Kind, line.Line, line.Text)
}

func (s *fakeSink) Settings() *cells.Settings {
	if s.settings == nil {
		s.settings, _ = cells.NewSettings(sudoku.Shape{}, "")
	}
	return s.settings
}

func (*fakeSink) HoldsBoard(v *row.Value) bool {
	return cells.Plain.Count(v.Text) >= cells.ShortestBoard
}

func (*fakeSink) Knows(name string) bool { return name == "puzzle" || name == "solution" }

func (*fakeSink) StandsAlone(string, *row.Value) bool { return true }

func dumpSheet(sheet dataset.Sheet) (string, error) {
	var sink fakeSink
	for {
		if err := sheet.Next(&sink); dataset.IsEnd(err) {
			return sink.String(), nil
		} else if err != nil {
			return sink.String(), err
		}
	}
}
