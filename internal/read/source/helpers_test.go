package source

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// readBytes reads data as if from a pipe.
func readBytes(data []byte, opts Options) []result {
	return collect(readStream("in", struct{ io.Reader }{bytes.NewReader(data)}, opts))
}

func fixture(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// readFixture checks that a fixture reads the same from its file and from a pipe.
func readFixture(t *testing.T, name string, opts Options) []result {
	t.Helper()
	results := collect(openPath(filepath.Join("testdata", name), opts))
	if piped := readBytes(fixture(t, name), opts); describe(piped) != describe(results) {
		t.Errorf("%s from a pipe:\n%s\nfrom the file:\n%s", name, describe(piped), describe(results))
	}
	return results
}

func describe(results []result) string {
	var b strings.Builder
	for _, r := range results {
		b.WriteString("== " + r.name() + "\n" + r.text)
		if r.err != nil {
			b.WriteString("error: " + r.err.Error() + "\n")
		}
	}
	return b.String()
}

// wantParts takes each part's member or sheet, then its text.
func wantParts(t *testing.T, got []result, namesAndTexts ...string) {
	t.Helper()
	var want []result
	for i := 0; i < len(namesAndTexts); i += 2 {
		want = append(want, result{Part: Part{Member: namesAndTexts[i]}, text: namesAndTexts[i+1]})
	}
	if describe(got) != describe(want) {
		t.Errorf("got:\n%s\nwant:\n%s", describe(got), describe(want))
	}
}

func firstError(results []result) error {
	for _, r := range results {
		if r.err != nil {
			return r.err
		}
	}
	return nil
}

func wantError(t *testing.T, results []result, words string) {
	t.Helper()
	if err := firstError(results); err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("error = %v, want one with %q", err, words)
	}
}

// A board is a row of boards.csv, from which the other fixtures are made.
type board struct{ id, puzzle, solution string }

// eachRecord returns one line for each board.
func eachRecord(t testing.TB, line func(board) string) string {
	t.Helper()
	var b strings.Builder
	for _, row := range strings.Fields(string(fixture(t, "boards.csv")))[1:] {
		fields := strings.Split(row, ",")
		b.WriteString(line(board{fields[0], fields[1], fields[2]}) + "\n")
	}
	return b.String()
}

func puzzleLines(t testing.TB) string {
	t.Helper()
	return eachRecord(t, func(r board) string { return r.puzzle })
}

func joinRows(board, separator string, format func(string) string) string {
	var rows []string
	for ; board != ""; board = board[9:] {
		rows = append(rows, format(board[:9]))
	}
	return strings.Join(rows, separator)
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func gzipped(t testing.TB, data []byte) []byte {
	t.Helper()
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	_, err := w.Write(data)
	must(t, err)
	must(t, w.Close())
	return b.Bytes()
}

// zipped takes each member's name, then its content.
func zipped(t testing.TB, method uint16, namesAndTexts ...string) []byte {
	t.Helper()
	var b bytes.Buffer
	archive := zip.NewWriter(&b)
	for i := 0; i < len(namesAndTexts); i += 2 {
		w, err := archive.CreateHeader(&zip.FileHeader{Name: namesAndTexts[i], Method: method})
		must(t, err)
		_, err = io.WriteString(w, namesAndTexts[i+1])
		must(t, err)
	}
	must(t, archive.Close())
	return b.Bytes()
}

const solved = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
