package source

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"example.com/sudoku/internal/read/dataset"
)

func TestCompressionAndArchives(t *testing.T) {
	csv := string(fixture(t, "boards.csv"))
	for name, want := range map[string][]string{
		"boards.csv.gz":  {"", csv},
		"boards.csv.bz2": {"", csv},
		"boards.csv.zst": {"", csv},
		"set.zip":        {"set/a.csv", csv, "set/.git/HEAD", "", "__MACOSX/._a.csv", "", "set/b.gz", csv},
		"set.tar.gz":     {"set/a.csv", csv, "set/.git/HEAD", "", "set/b.gz", csv},
		"zip64.zip":      {"set/a.csv", csv, "set/b.gz", csv},
		"bzip2.zip":      {"set/a.csv", csv},
		"nested.zip":     {"set/a.csv", csv, "zip64.zip/set/a.csv", csv, "zip64.zip/set/b.gz", csv},
		"streamed.zip":   {"stored.csv", csv, "large.csv", csv, "deflated.csv", csv},
	} {
		t.Run(name, func(t *testing.T) {
			results := readFixture(t, name, Options{})
			wantParts(t, results, want...)
			wantParts(t, collect(readStream("-", iotest.OneByteReader(bytes.NewReader(fixture(t, name))), Options{})), want...)
			for _, r := range results {
				if r.Found != (r.Member != "") {
					t.Errorf("member %q: Found = %v", r.Member, r.Found)
				}
			}
		})
	}
}

func TestTarFromASlowPipe(t *testing.T) {
	unpacked, err := gzipCodec.reader(bytes.NewReader(fixture(t, "set.tar.gz")))
	must(t, err)
	data, err := io.ReadAll(unpacked)
	must(t, err)
	if got := collect(readStream("-", io.MultiReader(bytes.NewReader(data[:20]), iotest.OneByteReader(bytes.NewReader(data[20:]))), Options{})); len(got) != 3 || firstError(got) != nil {
		t.Errorf("got:\n%s", describe(got))
	}
	for end := tarBlock; end <= len(bytes.TrimRight(data, "\x00")); end += tarBlock / 2 {
		wantError(t, readBytes(data[:end], Options{}), "cut off")
	}
}

func TestWhatFollowsAStream(t *testing.T) {
	member := gzipped(t, []byte(solved))
	wantParts(t, readBytes(append(slices.Clip(member), 0, 0, 0), Options{}), "", solved)
	wantError(t, readBytes(append(slices.Clip(member), solved...), Options{}), "gzip data is corrupt")

	frame, csv := fixture(t, "boards.csv.zst"), string(fixture(t, "boards.csv"))
	skippable := []byte("\x50\x2a\x4d\x18\x01\x00\x00\x00x")
	wantParts(t, readBytes(slices.Concat(skippable, frame, frame), Options{}), "", csv+csv)
	for n := 1; n < 12; n++ {
		wantError(t, readBytes(slices.Concat(frame, frame[:n]), Options{}), "zstd data is cut off")
	}
}

func TestZipWithoutItsDirectory(t *testing.T) {
	for _, name := range []string{"set.zip", "zip64.zip", "streamed.zip", "nested.zip"} {
		data := fixture(t, name)
		// In nested.zip, what remains then ends with the directory of the inner archive.
		end := bytes.LastIndex(data, []byte("PK\x01\x02"))
		for range len(listMembers(t, data)) - 1 {
			end = bytes.LastIndex(data[:end], []byte("PK\x01\x02"))
		}
		got := readBytes(data[:end], Options{})
		wantError(t, got[len(got)-1:], "zip archive is cut off")
		if want := readBytes(data, Options{}); describe(got[:len(got)-1]) != describe(want) {
			t.Errorf("%s: got:\n%s\nwant:\n%s", name, describe(got), describe(want))
		}
	}
}

func listMembers(t *testing.T, data []byte) []*zip.File {
	t.Helper()
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	must(t, err)
	return archive.File
}

func TestCutOffDataGivesWhatItHolds(t *testing.T) {
	for _, name := range []string{"boards.csv.gz", "zip64.zip", "streamed.zip", "flat.npy"} {
		data := fixture(t, name)
		results := readBytes(data[:len(data)*9/10], Options{})
		wantError(t, results, "cut off")
		if lines := strings.Count(results[0].text, "\n"); lines < 10 {
			t.Errorf("%s: only %d lines", name, lines)
		}
	}
}

func tarred(t *testing.T, name, content string) []byte {
	t.Helper()
	var b bytes.Buffer
	archive := tar.NewWriter(&b)
	must(t, archive.WriteHeader(&tar.Header{Name: name, Size: int64(len(content))}))
	_, err := io.WriteString(archive, content)
	must(t, errors.Join(err, archive.Close()))
	return b.Bytes()
}

func TestWhatSurroundsAnArchive(t *testing.T) {
	first, zipFile := tarred(t, "a", solved), zipped(t, zip.Store, "a", solved)
	wantParts(t, readBytes(slices.Concat(first, make([]byte, 4096), tarred(t, "b", "2")), Options{}), "a", solved, "b", "2")
	wantParts(t, readFixture(t, "v7.tar", Options{}), "boards.csv", string(fixture(t, "boards.csv")))
	wantParts(t, readFixture(t, "segment.zip", Options{}), "boards.csv", string(fixture(t, "boards.csv")))
	for _, archive := range [][]byte{first, zipFile} {
		wantParts(t, readBytes(slices.Concat(archive, make([]byte, 100)), Options{}), "a", solved)
		results := readBytes(slices.Concat(archive, []byte(solved)), Options{})
		wantParts(t, results[:1], "a", solved)
		wantError(t, results[1:], "more data follows")
	}
}

func TestStoresOfDataAreNamedAsUnread(t *testing.T) {
	footer := string(fixture(t, "no-boards.parquet"))
	wantParts(t, readBytes(zipped(t, zip.Store, "a.h5", "\x89HDF\r\n", "a.pkl", "\x80\x04\x95", "set/_metadata", footer), Options{}),
		"a.h5", "unread: HDF5 files are not read; save the boards as .npy or Parquet\n", "a.pkl", "unread: Python pickles are not safe to open; save the boards as CSV, JSON Lines or .npy\n", "set/_metadata", "")
}

func TestRefusals(t *testing.T) {
	const office = "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
	for words, data := range map[string][]byte{
		"xz -d":     []byte("\xfd7zXZ\x00\x00"),
		"lz4 -d":    []byte("\x04\x22\x4d\x18"),
		"7z x":      []byte("7z\xbc\xaf\x27\x1c"),
		"unrar":     []byte("Rar!\x1a\x07\x01\x00"),
		"Feather":   []byte("FEA1\x00\x00\x00\x00"),
		".xls)":     []byte(office),
		"old Excel": zipped(t, zip.Store, "Book.XLS", office),
		".xlsb":     zipped(t, zip.Store, "xl/workbook.bin", ""),
		".ods":      zipped(t, zip.Store, "mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
		"--long=31": fixture(t, "wide-window.zst"),
	} {
		wantError(t, readBytes(data, Options{}), words)
	}
	wantParts(t, readBytes(zipped(t, zip.Store, "Thumbs.db", office), Options{}), "Thumbs.db", "")

	results := readFixture(t, "encrypted.zip", Options{})
	wantError(t, results[:1], "encrypted")
	wantParts(t, results[1:], "set/b.gz", string(fixture(t, "boards.csv")))
}

func wantTooLarge(t *testing.T, results []result) {
	t.Helper()
	if err := firstError(results); !errors.Is(err, ErrTooLarge) {
		t.Errorf("error = %v, want ErrTooLarge", err)
	}
}

func TestNestingLimit(t *testing.T) {
	data := []byte(solved)
	for range maxDepth {
		data = gzipped(t, data)
	}
	wantParts(t, readBytes(data, Options{}), "", solved)
	wantTooLarge(t, readBytes(gzipped(t, data), Options{}))
}

func TestMaxUnpacked(t *testing.T) {
	text := strings.Repeat(solved+"\n", 1000)
	size := int64(len(text))
	wantParts(t, readBytes(gzipped(t, []byte(text)), Options{MaxUnpacked: size}), "", text)
	wantTooLarge(t, readBytes(gzipped(t, []byte(text)), Options{MaxUnpacked: size - 1}))

	results := readBytes(zipped(t, zip.Deflate, "a", text, "b", text, "c", text, "d", text), Options{MaxUnpacked: size + 10})
	wantParts(t, results[:1], "a", text)
	wantTooLarge(t, results[1:])
	if len(results) > 3 {
		t.Errorf("%d parts: reading went on past the limit", len(results))
	}

	for _, name := range containers {
		t.Run(name, func(t *testing.T) {
			wantTooLarge(t, readBytes(fixture(t, name), Options{MaxUnpacked: 1000}))
			wantTooLarge(t, collect(openPath(filepath.Join("testdata", name), Options{MaxUnpacked: 1000})))
			must(t, firstError(readBytes(fixture(t, name), Options{MaxUnpacked: 1 << 20})))
		})
	}
}

func TestSpooling(t *testing.T) {
	text := strings.Repeat(solved+"\n", maxSpoolInMemory/80)
	data := zipped(t, zip.Store, "a", text)
	temporary := t.TempDir()
	setTemporary := func(dir string) {
		t.Setenv("TMPDIR", dir)
		t.Setenv("TMP", dir)
	}
	setTemporary(temporary)
	if got := readBytes(data, Options{}); len(got) != 1 || got[0].text != text || got[0].err != nil {
		t.Errorf("%d parts, error %v", len(got), firstError(got))
	}
	if left, _ := os.ReadDir(temporary); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}

	setTemporary(filepath.Join(temporary, "missing"))
	wantError(t, readBytes(data, Options{}), "temporary file")
	must(t, firstError(readBytes(data, Options{MaxUnpacked: 1 << 30})))
}

type panickingReader struct{}

func (panickingReader) Read([]byte) (int, error) { panic("index out of range") }

func TestOnlyDecodersPanicsAreRecovered(t *testing.T) {
	if _, err := io.ReadAll(dataset.Guarded("gzip data", panickingReader{})); err == nil || !strings.Contains(err.Error(), "gzip data is corrupt") {
		t.Errorf("error = %v", err)
	}
	defer func() {
		if recover() != "the caller's" {
			t.Error("the caller's panic was swallowed")
		}
	}()
	for _, err := range openPath(filepath.Join("testdata", "set.tar.gz"), Options{}) {
		must(t, err)
		panic("the caller's")
	}
}
