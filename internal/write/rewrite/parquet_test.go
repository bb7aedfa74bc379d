package rewrite_test

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"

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
		saysOnlyWhatIsTrue(t, name, out.String())
	}
}

// saysOnlyWhatIsTrue holds the dictionaries and the footer of a file to its pages.
func saysOnlyWhatIsTrue(t *testing.T, name, file string) {
	var footer format.FileMetaData
	end := len(file) - 8
	if err := thrift.Unmarshal(new(thrift.CompactProtocol), []byte(file[end-int(binary.LittleEndian.Uint32([]byte(file[end:]))):end]), &footer); err != nil {
		t.Fatal(name, err)
	}
	raw, err := stored.OpenRaw(sectionOf(file))
	if err != nil {
		t.Fatal(name, err)
	}
	for leaf := range raw.Leaves() {
		var listed []string
		used := map[string]bool{}
		for group := range raw.Groups {
			chunk, err := raw.Chunk(group, leaf)
			if err != nil {
				t.Fatal(name, err)
			}
			for i := 0; chunk.Dictionary != nil && i < chunk.Dictionary.Len; i++ {
				listed = append(listed, string(chunk.Dictionary.Bytes(i)))
			}
			nulls := 0
			for page, err := range chunk.Pages(false) {
				if err != nil {
					t.Fatal(name, err)
				}
				for i := range page.Values.Len {
					used[string(page.Values.Bytes(i))] = true
				}
				nulls += page.Entries - page.Values.Len
			}
			c := footer.RowGroups[group].Columns[leaf]
			said := c.MetaData.Statistics
			if chunk.Lists == 0 && said.NullCount != int64(nulls) || len(said.Min)+len(said.MinValue) > 0 || c.MetaData.BloomFilterOffset+c.ColumnIndexOffset > 0 {
				t.Errorf("%s: %v has %d nulls, and says %+v", name, chunk.Path, nulls, c)
			}
		}
		if i := slices.IndexFunc(listed, func(value string) bool { return !used[value] }); i >= 0 {
			t.Errorf("%s: no row has %q, which is in a dictionary", name, listed[i])
		}
	}
}

func TestParquetInAnArchiveIsFilteredAsItIsOutside(t *testing.T) {
	for _, name := range []string{"arrow-snappy", "nested"} {
		file := parquetFile(t, name)
		want, err := filter(t, inputsOf(file, file), pipeline.Options{}, rewrite.FilterOptions{})
		got, again := filter(t, inputsOf(zipped(t, file, string(packed(file)))), pipeline.Options{}, rewrite.FilterOptions{})
		if err != nil || again != nil || got != want || len(rowsIn(t, got)) == 0 {
			t.Errorf("%s: %d bytes, want %d: %v %v", name, len(got), len(want), err, again)
		}
	}
}

func TestParquetIsNotWrittenToATerminal(t *testing.T) {
	filtered, err := filter(t, inputsOf(parquetFile(t, "duckdb")), pipeline.Options{}, rewrite.FilterOptions{ToTerminal: true})
	converted, again := convert(t, classic, pipeline.Options{}, rewrite.ConvertOptions{Form: rewrite.Parquet, ToTerminal: true})
	if filtered+converted != "" || !errors.Is(err, rewrite.ErrRefused) || !errors.Is(again, rewrite.ErrRefused) {
		t.Errorf("got %q, %v, %v", filtered+converted, err, again)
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
