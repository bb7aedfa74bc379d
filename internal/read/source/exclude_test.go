package source

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"io"
	"path/filepath"
	"strings"
	"testing"
)

func excluding(t *testing.T, patterns string) (opts Options) {
	t.Helper()
	for pattern := range strings.FieldsSeq(patterns) {
		must(t, opts.AddExclude(pattern))
	}
	return opts
}

func TestExcludeLeavesOutFilesAndMembersAlike(t *testing.T) {
	folder := t.TempDir()
	var tarFile bytes.Buffer
	var members []string
	archive := tar.NewWriter(&tarFile)
	for _, name := range []string{"a.md", "b.txt", "docs/c.txt", "docs/old/d.md", "mydocs/e.txt"} {
		content := strings.TrimSuffix(filepath.Base(name), filepath.Ext(name))
		writeFile(t, filepath.Join(folder, name), []byte(content))
		members = append(members, name, content)
		must(t, archive.WriteHeader(&tar.Header{Name: name, Size: 1}))
		_, err := io.WriteString(archive, content)
		must(t, err)
	}
	must(t, archive.Close())
	for patterns, want := range map[string]string{
		"": "abcde", "*.md": "bce", "docs": "abe", "docs/": "abe", "./docs": "abe", "docs/**": "abe", "docs/*.txt": "abde",
		"old": "abce", "*.md b.txt": "ce", "*.{md,txt}": "", "doc": "abcde",
	} {
		opts := excluding(t, patterns)
		for kind, results := range map[string][]result{
			"folder": collect(openPath(folder, opts)),
			"zip":    readBytes(zipped(t, zip.Deflate, members...), opts),
			"tar":    readBytes(tarFile.Bytes(), opts),
		} {
			got := ""
			for _, r := range results {
				got += r.text
			}
			if err := firstError(results); got != want || err != nil {
				t.Errorf("a %s without %q: got %q and %v, want %q", kind, patterns, got, err, want)
			}
		}
	}
}

func TestExcludeLeavesOutSheets(t *testing.T) {
	wantParts(t, readFixture(t, "shared.xlsx", excluding(t, "Tab*")), "Table", "", "Far", "100:26 <"+solved+">\n")
}

func TestExcludeSparesWhatTheUserNamed(t *testing.T) {
	path := writeFile(t, filepath.Join(t.TempDir(), "docs", "a.md"), []byte("a"))
	wantParts(t, collect(openPath(path, excluding(t, "*.md"))), "", "a")
}

func TestExcludeRefusesABadPattern(t *testing.T) {
	for _, pattern := range []string{"", ".", "[a", "{a,b"} {
		if new(Options).AddExclude(pattern) == nil {
			t.Errorf("%q was taken", pattern)
		}
	}
}

func TestPyTorchFilesAreRefusedByName(t *testing.T) {
	model := zipped(t, zip.Store, "boards/data.pkl", "\x80\x02}.", "boards/data/0", solved)
	wantError(t, readBytes(model, Options{}), "PyTorch")
	wantError(t, readBytes(model, Options{}), "numpy.save")
	found := readBytes(zipped(t, zip.Deflate, "boards.pt", string(model)), Options{})
	if len(found) != 1 || found[0].err != nil || !strings.Contains(found[0].Unread, "PyTorch") {
		t.Errorf("in an archive, got:\n%s", describe(found))
	}
}

func TestExcludeSparesTheNamedFolder(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "old", "pack")
	writeFile(t, filepath.Join(folder, "a.txt"), []byte("a"))
	writeFile(t, filepath.Join(folder, "old", "b.txt"), []byte("b"))
	wantParts(t, collect(openPath(folder, excluding(t, "old"))), "", "a", "", "")
}
