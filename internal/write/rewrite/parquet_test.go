package rewrite_test

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"example.com/sudoku/internal/check/pipeline"
	"example.com/sudoku/internal/read/dataset"
	stored "example.com/sudoku/internal/read/dataset/parquet"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/text"
	"example.com/sudoku/internal/testkit"
	"example.com/sudoku/internal/write/rewrite"
	"example.com/sudoku/internal/write/rewrite/parquet"
)

func parquetFile(t *testing.T, name string) string {
	data, err := os.ReadFile("../../read/source/testdata/" + name + ".parquet")
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func sectionOf(file string) *io.SectionReader {
	return io.NewSectionReader(strings.NewReader(file), 0, int64(len(file)))
}

func describe(v *row.Value) string {
	if v.Kind == row.Cells {
		return string(v.Board.Signs)
	}
	said := fmt.Sprintf("%s %d %q(", v.Name, v.Kind, v.Text)
	for i := range v.Items {
		said += describe(&v.Items[i])
	}
	return said + ")"
}

// rowsIn returns all the values of each row.
func rowsIn(t *testing.T, file string) (rows []string) {
	table, err := stored.Open(sectionOf(file), dataset.Options{Budget: new(dataset.Budget)}, new(atomic.Int64))
	if err != nil {
		t.Fatal(err)
	}
	for _, column := range table.Columns {
		row := 0
		for decode, err := column.Next(); !dataset.IsEnd(err); decode, err = column.Next() {
			var page dataset.Page
			if err == nil {
				page, err = decode()
			}
			if err != nil {
				t.Fatal(err)
			}
			for i := range page.Rows() {
				if row == len(rows) {
					rows = append(rows, "")
				}
				rows[row] += column.Name() + describe(new(page.Value(i, text.Position{})))
				row++
			}
		}
	}
	return rows
}

func TestParquetKeepsEveryValueOfTheOtherRows(t *testing.T) {
	rng := testkit.Rand(1)
	for _, name := range strings.Fields(`arrow-binary arrow-brotli arrow-checksums arrow-delta arrow-gzip arrow-lists arrow-lz4
		arrow-none arrow-snappy arrow-zstd awkward duckdb duckdb-lists duckdb-v2 late nested no-boards`) {
		file := parquetFile(t, name)
		var out strings.Builder
		var want []string
		w := parquet.NewCopier(&out)
		for _, dropsOf10 := range []int{5, 0, 10, 9} {
			var dropped parquet.Rows
			for i, row := range rowsIn(t, file) {
				if rng.IntN(10) < dropsOf10 {
					dropped.Add(int64(i))
				} else {
					want = append(want, row)
				}
			}
			if _, err := w.Add(t.Context(), sectionOf(file), dropped); err != nil {
				t.Fatal(name, err)
			}
		}
		if err := w.Close(t.Context()); err != nil {
			t.Fatal(name, err)
		}
		if got := rowsIn(t, out.String()); !slices.Equal(got, want) {
			t.Errorf("%s: %s", name, firstDifference(got, want))
		}
	}
}

func TestDamagedParquetGivesAnErrorOrSoundRows(t *testing.T) {
	rng, written := testkit.Rand(1), 0
	for _, name := range []string{"arrow-none", "arrow-lz4", "arrow-delta", "nested"} {
		file := parquetFile(t, name)
		whole := slices.DeleteFunc(recordsOf(t, file, pipeline.Options{}), func(r string) bool { return strings.HasPrefix(r, "malformed") })
		first := strings.Split(whole[0], " | ")[2]
		for range *seeds {
			damaged := []byte(file)
			damaged[4+rng.IntN(len(damaged)-4)] = byte(rng.Uint32())
			out, err := filter(t, inputsOf(string(damaged)), pipeline.Options{Against: inputsOf(first)}, rewrite.FilterOptions{})
			if err != nil && !errors.Is(err, rewrite.ErrRefused) {
				t.Errorf("%s: %v", name, err)
			} else if err == nil && out != "" {
				written += len(rowsIn(t, out))
			}
		}
	}
	if written == 0 {
		t.Error("no row was written")
	}
}
