package parquet

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"

	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/dataset"
)

// An entry is a number or, if it is negative, a null.
type entry struct{ repetition, value int }

func encodePage(t *testing.T, header format.PageHeader, data []byte) []byte {
	t.Helper()
	header.CompressedPageSize, header.UncompressedPageSize = int32(len(data)), int32(len(data))
	encoded, err := thrift.Marshal(new(thrift.CompactProtocol), &header)
	if err != nil {
		t.Fatal(err)
	}
	return append(encoded, data...)
}

// dataPage writes each level, and each index into the dictionary, as a run of its own.
func dataPage(t *testing.T, entries []entry, encoding format.Encoding) []byte {
	t.Helper()
	var repetitions, definitions, values []byte
	if encoding == format.RLEDictionary {
		values = []byte{4}
	}
	for _, e := range entries {
		repetitions, definitions = append(repetitions, 2, byte(e.repetition)), append(definitions, 2, byte(2+min(e.value, 0)))
		if e.value >= 0 && encoding == format.Plain {
			values = append(values, byte(e.value), 0, 0, 0)
		} else if e.value >= 0 {
			values = append(values, 2, byte(e.value))
		}
	}
	header := format.PageHeader{Type: format.DataPage}
	header.DataPageHeader.Valid = true
	header.DataPageHeader.V = format.DataPageHeader{
		NumValues: int32(len(entries)), Encoding: encoding, RepetitionLevelEncoding: format.RLE, DefinitionLevelEncoding: format.RLE,
	}
	size := binary.LittleEndian.AppendUint32(nil, uint32(len(repetitions)))
	return encodePage(t, header, slices.Concat(size, repetitions, size, definitions, values))
}

func readSigns(column dataset.Column) (rows []string, err error) {
	for {
		decode, err := column.Next()
		if err != nil {
			return rows, err
		}
		page, err := decode()
		if err != nil {
			return rows, err
		}
		signs, starts := page.Boards(9)
		for row := range page.Rows() {
			rows = append(rows, string(signs[starts[row]:][:81]))
		}
		page.Release()
	}
}

// Older writers end a page anywhere, and may give up their dictionary there.
func TestRowsThatSpanPages(t *testing.T) {
	root, _ := parseSchema([]schemaElement{
		{Children: 1}, {Name: "a", Repetition: format.Repeated, Children: 1}, {Name: "b", Repetition: format.Optional, Type: format.Int32},
	})
	list := root.children[0]
	list.children = list.children[0].children
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 300 {
		var entries []entry
		want := make([]string, 1+random.IntN(6))
		for i := range 81 * len(want) {
			e := entry{min(i%81, 1), random.IntN(10+round%2) - round%2}
			entries, want[i/81] = append(entries, e), want[i/81]+string(rune(cells.SignOfNumber(int64(e.value))))
		}
		header := format.PageHeader{Type: format.DictionaryPage}
		header.DictionaryPageHeader.Valid, header.DictionaryPageHeader.V.NumValues = true, 10
		var digits []byte
		for digit := range byte(10) {
			digits = append(digits, digit, 0, 0, 0)
		}
		data, encoding := append([]byte(magic), encodePage(t, header, digits)...), format.RLEDictionary
		for rest := entries; len(rest) > 0; {
			n := min(1+random.IntN(200), len(rest))
			if data, rest = append(data, dataPage(t, rest[:n], encoding)...), rest[n:]; random.IntN(4) == 0 {
				encoding = format.Plain
			}
		}
		read := func(data []byte, rows int) ([]string, error) {
			group := rowGroup{Rows: int64(rows), Chunks: make([]columnChunk, 1)}
			group.Chunks[0].Meta.DataOffset, group.Chunks[0].Meta.Values = int64(len(magic)), int64(len(entries))
			f := &file{io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))), dataset.Options{Budget: new(dataset.Budget)}, []rowGroup{group}, new(atomic.Int64)}
			return readSigns(f.columns(root, "")[0])
		}
		if got, err := read(data, len(want)); !dataset.IsEnd(err) || !slices.Equal(got, want) {
			t.Fatalf("round %d: got %q, %v; want %q", round, got, err, want)
		}
		if _, err := read(data, len(want)+1); !errors.Is(err, errColumnLength) {
			t.Fatalf("round %d: with a row missing: %v", round, err)
		}
		if got, err := read(data[:len(data)-1], len(want)); dataset.IsEnd(err) || !slices.Equal(got, want[:len(got)]) {
			t.Fatalf("round %d: cut off: got %q, %v", round, got, err)
		}
	}
}
