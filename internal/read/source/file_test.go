package source

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"
)

func writeFile(t *testing.T, path string, data []byte) string {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	must(t, os.WriteFile(path, data, 0o600))
	return path
}

// A pipe to tee makes its file before anything is written.
func TestAFileThatWasEmptyWhenListedIsPassedOver(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "clean.txt")
	if err := os.WriteFile(path, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	files := slices.Collect(Files(folder, Options{}))
	if err := os.WriteFile(path, []byte("written later"), 0o600); err != nil || len(files) != 1 {
		t.Fatal(err, files)
	}
	for part, err := range files[0].Parts {
		if text, _ := io.ReadAll(part.Text); len(text) > 0 || err != nil {
			t.Errorf("got %q, %v", text, err)
		}
	}
}

func TestRegularFileIsReadFromItsOffset(t *testing.T) {
	f, err := os.Open(writeFile(t, filepath.Join(t.TempDir(), "f"), []byte("skip\nrest\n")))
	must(t, err)
	defer func() { must(t, f.Close()) }()
	_, err = f.Seek(5, io.SeekStart)
	must(t, err)

	results := collect(readStream("-", f, Options{}))
	wantParts(t, results, "", "rest\n")
	part := results[0].Part
	if part.File != "-" || part.Live || part.Found || part.Locate != nil || part.Random == nil {
		t.Fatalf("part = %+v", part)
	}
	if random, _ := io.ReadAll(part.Random); string(random) != "rest\n" {
		t.Errorf("Random holds %q", random)
	}
	if done, total := part.Progress(); done != 5 || total != 5 {
		t.Errorf("Progress = %d, %d", done, total)
	}
	wantParts(t, collect(readStream("-", f, Options{})), "", "")
}

func TestProgressOfContainersReachesTheEnd(t *testing.T) {
	for _, name := range []string{"boards.csv.gz", "flat.npy", "arrow-zstd.parquet"} {
		part := collect(openPath(filepath.Join("testdata", name), Options{}))[0]
		done, total := part.Progress()
		if done != total || total != int64(len(fixture(t, name))) || part.Random != nil {
			t.Errorf("%s: Progress = %d, %d; Random = %v", name, done, total, part.Random)
		}
	}
}

func TestMissingFile(t *testing.T) {
	r := collect(openPath("no-such-file", Options{}))[0]
	if r.File != "no-such-file" || !errors.Is(r.err, fs.ErrNotExist) || strings.Contains(r.err.Error(), r.File) {
		t.Errorf("got %q, %v", r.File, r.err)
	}
}

func TestFileThatShrinks(t *testing.T) {
	path := writeFile(t, filepath.Join(t.TempDir(), "f"), bytes.Repeat([]byte(solved), 100))
	for part, err := range openPath(path, Options{}) {
		must(t, err)
		must(t, os.Truncate(path, 10))
		if _, err := io.ReadAll(part.Text); err == nil || !strings.Contains(err.Error(), "shrank") {
			t.Errorf("error = %v", err)
		}
	}
}

func TestFolder(t *testing.T) {
	root := t.TempDir()
	for _, name := range []string{"b", "a/z", ".git/HEAD", "c"} {
		writeFile(t, filepath.Join(root, name), []byte(name))
	}
	for link, target := range map[string]string{"a/loop": root, "again": "a", "broken": "nowhere", "d": "b"} {
		if err := os.Symlink(target, filepath.Join(root, link)); err != nil {
			t.Skip("no symbolic links:", err)
		}
	}
	var got []string
	for _, r := range collect(openPath(root, Options{})) {
		if r.err != nil {
			r.text = "error"
		}
		if !r.Found {
			t.Errorf("%s is not Found", r.File)
		}
		got = append(got, filepath.ToSlash(strings.TrimPrefix(r.File, root))+"="+r.text)
	}
	if want := []string{"/.git=", "/a/z=a/z", "/b=b", "/broken=error", "/c=c", "/d=b"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// The runtime panics if an iterator goes on after its loop has been left.
func TestLeavingTheLoopAtEveryPart(t *testing.T) {
	root := t.TempDir()
	for _, name := range []string{"nested.zip", "set.tar.gz", "openpyxl.xlsx"} {
		writeFile(t, filepath.Join(root, name), fixture(t, name))
	}
	writeFile(t, filepath.Join(root, "cut.zip"), fixture(t, "nested.zip")[:5000])
	for stop := range collect(openPath(root, Options{})) {
		seen := 0
		for part, err := range openPath(root, Options{}) {
			if seen == stop {
				if part == nil {
					t.Errorf("no part with error %v", err)
				}
				break
			}
			seen++
		}
		if seen != stop {
			t.Errorf("saw %d parts, want %d", seen, stop)
		}
	}
}

// wantAtOnce checks that sent gives want while its pipe is still open.
func wantAtOnce(t *testing.T, sent []byte, want string) {
	t.Helper()
	r, w := io.Pipe()
	go func() { _, _ = w.Write(sent) }()
	timer := time.AfterFunc(10*time.Second, func() { _ = w.Close() })
	for part, err := range readStream("-", iotest.OneByteReader(r), Options{}) {
		must(t, err)
		got := make([]byte, len(want))
		_, err = io.ReadFull(part.Text, got)
		if err != nil || string(got) != want || !part.Live {
			t.Errorf("got %q, %v, Live %v; want %q", got, err, part.Live, want)
		}
	}
	if !timer.Stop() {
		t.Errorf("%q was held back until the pipe closed", want)
	}
	must(t, r.Close())
}

func TestShortLinesPassAtOnce(t *testing.T) {
	lines := []string{"\n", "5\n", "5\x00\n\x00", "\x00\x00\x00\x00\n"}
	for _, signature := range signatures {
		for n := range len(signature.magic) {
			lines = append(lines, signature.magic[:n]+"\n", signature.magic[:n]+"\r")
		}
	}
	for _, line := range lines {
		wantAtOnce(t, []byte(line), line)
	}
}

func TestGzipLinesPassAtOnce(t *testing.T) {
	wantAtOnce(t, gzipped(t, []byte("1\n")), "1\n")

	var flushed bytes.Buffer
	w := gzip.NewWriter(&flushed)
	_, err := io.WriteString(w, "1\n")
	must(t, errors.Join(err, w.Flush()))
	wantAtOnce(t, flushed.Bytes(), "1\n")
}

func TestOtherBytesPassThrough(t *testing.T) {
	for _, text := range []string{
		"", "P", "PAR1 puzzles\n", "BZh9 title\n", "7z\n", "\x89PNG\r\n\x1a\n", "%PDF-1.7",
		strings.Repeat("m", tarMagicOffset) + "ustard\n",
	} {
		wantParts(t, readBytes([]byte(text), Options{}), "", text)
	}
}

func TestReadErrorsKeepTheirIdentity(t *testing.T) {
	errGone := errors.New("the client left")
	for _, name := range []string{"boards.csv", "boards.csv.gz", "boards.csv.zst", "boards.csv.bz2", "set.zip", "flat.npy", "duckdb.parquet"} {
		for _, n := range []int{0, 1, 300} {
			results := collect(readStream("-", io.MultiReader(bytes.NewReader(fixture(t, name)[:n]), iotest.ErrReader(errGone)), Options{}))
			if err := results[len(results)-1].err; !errors.Is(err, errGone) || err.Error() != errGone.Error() {
				t.Errorf("%s after %d bytes: %v", name, n, err)
			}
		}
	}
	wantError(t, collect(readStream("-", iotest.ErrReader(io.ErrUnexpectedEOF), Options{})), "cut off")
}
