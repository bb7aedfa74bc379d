package parquet

import (
	"bytes"
	"fmt"
	"io"
	"sync/atomic"
	"testing"

	writer "github.com/parquet-go/parquet-go"

	"example.com/sudoku/internal/read/dataset"
	"example.com/sudoku/internal/read/text"
)

func TestADictionaryLastsAsLongAsAnyOfItsPages(t *testing.T) {
	type record struct {
		Name string `parquet:"name,dict"`
	}
	const groups, groupSize = 20, 500
	nameOf := func(row int) string { return fmt.Sprintf("row %05d", row) }
	var file bytes.Buffer
	w := writer.NewGenericWriter[record](&file, writer.MaxRowsPerRowGroup(groupSize), writer.PageBufferSize(256))
	for row := range groups * groupSize {
		if _, err := w.Write([]record{{nameOf(row)}}); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	section := io.NewSectionReader(bytes.NewReader(file.Bytes()), 0, int64(file.Len()))
	table, err := Open(section, dataset.Options{Budget: new(dataset.Budget)}, new(atomic.Int64))
	if err != nil {
		t.Fatal(err)
	}

	// Only some pages are kept, so that later groups take the memory of the others.
	kept := map[int]dataset.Page{}
	for n, row := 0, 0; row < groups*groupSize; n++ {
		decode, err := table.Columns[0].Next()
		if err != nil {
			t.Fatal(err)
		}
		page, err := decode()
		if err != nil {
			t.Fatal(err)
		}
		first := row
		if row += page.Rows(); n%11 == 0 {
			kept[first] = page
		} else {
			page.Release()
		}
	}
	for first, page := range kept {
		if v := page.Value(0, text.Position{}); v.String() != nameOf(first) {
			t.Errorf("row %d is %q", first, v.String())
		}
	}
}
