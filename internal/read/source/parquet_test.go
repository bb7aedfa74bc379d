package source

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"example.com/sudoku/internal/read/text"
)

func TestParquetWritersAndEncodings(t *testing.T) {
	for sides, names := range map[[2]string][]string{
		{` tier:"easy"`, " rating:1.5"}: {
			"arrow-none", "arrow-snappy", "arrow-gzip", "arrow-brotli", "arrow-lz4", "arrow-zstd", "arrow-checksums", "arrow-delta",
		},
		{}: {"arrow-binary", "duckdb", "duckdb-v2"},
	} {
		want := eachRecord(t, func(r board) string {
			return fmt.Sprintf("id:%s%s puzzle:%q solution:%q%s", r.id, sides[0], r.puzzle, r.solution, sides[1])
		})
		for _, name := range names {
			results := readFixture(t, name+".parquet", Options{})
			wantParts(t, results, "", want)
			if results[0].Locate(text.Position{Line: 12, Column: 3}) != (Place{Row: 12}) {
				t.Error("line 12 is not row 12")
			}
		}
	}
}

func listsDump(t *testing.T) string {
	t.Helper()
	return eachRecord(t, func(r board) string {
		return fmt.Sprintf("flat:<%s> nested:<%[1]s> rows:[%s] floats:<%[1]s>", r.puzzle, joinRows(r.puzzle, ",", strconv.Quote))
	})
}

func TestParquetLists(t *testing.T) {
	wantParts(t, readFixture(t, "arrow-lists.parquet", Options{}), "", listsDump(t))
	wantParts(t, readFixture(t, "duckdb-lists.parquet", Options{}), "", eachRecord(t, func(r board) string { return "flat:<" + r.puzzle + ">" }))
}

func TestParquetNullsStructsAndEscapes(t *testing.T) {
	puzzle := puzzleLines(t)[:81]
	const id = `id:"00000000-0000-0000-0000-00000000000`
	wantParts(t, readFixture(t, "awkward.parquet", Options{}), "",
		id+`0" puzzle:null grid:null extra.tier:null extra.response:null number:5.346789126721953E+80`+"\n"+
			id+`1" puzzle:"oops" grid:[] extra.tier:"a" extra.response:"say \"é\"\n\\\t" number:4.0E+80`+"\n"+
			id+`2" puzzle:"" grid:[null,[],[1,null]] extra.tier:"b" extra.response:null number:null`+"\n"+
			id+`3" puzzle:"`+puzzle+`" grid:<`+puzzle+`> extra.tier:"c" extra.response:"x" number:1.5`+"\n")
	wantParts(t, readFixture(t, "late.parquet", Options{}), "", strings.Repeat("puzzle:null\n", 5000)+`puzzle:"`+puzzle+"\"\n")
}

func TestParquetShiftedTokens(t *testing.T) {
	results := readFixture(t, "shifted.parquet", Options{})
	wantError(t, results, "--shifted-tokens")
	if results[0].text != "" {
		t.Errorf("misread before the error: %s", results[0].text)
	}
	wantParts(t, readFixture(t, "shifted.parquet", Options{ShiftedTokens: true}), "", eachRecord(t, func(r board) string {
		return fmt.Sprintf("id:%s inputs:<%s>", r.id, r.puzzle)
	}))
}

func TestParquetGivesTheRowsBeforeADamagedPage(t *testing.T) {
	data := fixture(t, "arrow-none.parquet")
	lastPuzzle := strings.Fields(puzzleLines(t))[19]
	data[bytes.Index(data, []byte(lastPuzzle))-1] = 0x7f // its length
	results := readBytes(data, Options{})
	wantError(t, results, "Parquet file is corrupt")
	if rows := strings.Count(results[0].text, "\n"); rows != 16 {
		t.Errorf("%d rows, want the 16 of the first two row groups", rows)
	}
}
