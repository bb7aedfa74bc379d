package tester

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"example.com/sudoku"
)

// patient has a timeout that no busy machine reaches.
var patient = Options{Cells: Auto, Timeout: 5 * time.Minute}

func need(t *testing.T, programs ...string) {
	if _, err := findProgram(programs...); err != nil && os.Getenv("CI") == "" {
		t.Skip(err)
	}
}

func write(t *testing.T, path, text string) string {
	if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
		t.Fatal(err)
	}
	return path
}

// wantLine checks that a result's line has the parts between the stars, in order.
func wantLine(t *testing.T, r Result, want string) {
	t.Helper()
	rest := strings.TrimPrefix(r.Line(), r.Name)
	for part := range strings.SplitSeq(": "+want, "*") {
		var found bool
		if _, rest, found = strings.Cut(rest, part); !found {
			t.Fatalf("got  %swant %s", r.Line(), want)
		}
	}
}

// Each archive's comment is the body of a right validator, which stands for BODY
// in its files. A file's first line is what to expect, after any flags.
func TestFiles(t *testing.T) {
	for language, programs := range map[string][]string{"python": pythons, "javascript": {"node"}, "go": {"go"}} {
		archive, err := txtar.ParseFile(filepath.Join("testdata", language+".txtar"))
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range archive.Files {
			t.Run(file.Name, func(t *testing.T) {
				t.Parallel()
				need(t, programs...)
				want, source, _ := strings.Cut(string(file.Data), "\n")
				source = strings.ReplaceAll(source, "BODY\n", string(archive.Comment))
				if strings.HasPrefix(file.Name, "windows") {
					source = "\ufeff" + strings.ReplaceAll(source, "\n", "\r\n")
				}
				opts := patient
				if rest, ok := strings.CutPrefix(want, "--function "); ok {
					opts.Function, want, _ = strings.Cut(rest, " ")
				}
				if rest, ok := strings.CutPrefix(want, "--cells ints "); ok {
					opts.Cells, want = Ints, rest
				}
				path := write(t, filepath.Join(t.TempDir(), "my homework", file.Name), source)
				wantLine(t, File{Path: path}.Test(t.Context(), opts), want)
			})
		}
	}
}

func TestMissingInterpreter(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	for name, program := range map[string]string{"a.py": pythons[0], "a.js": "node", "a.go": "go"} {
		r := File{Path: write(t, filepath.Join(t.TempDir(), name), "")}.Test(t.Context(), patient)
		wantLine(t, r, "error: it needs "+program+", which is not on the PATH")
	}
}

func TestLiterals(t *testing.T) {
	board := sudoku.MustParse("5" + strings.Repeat(".", 79) + "7")
	for want, s := range map[[2]string]syntax{
		{`[["5",".",`, `".","7"]]`}:         {quote: `"`},
		{`[[5,0,`, `0,7]]`}:                 {quote: `"`, ints: true},
		{`[][]byte{{'5','.',`, `'.','7'}}`}: {quote: `'`, goType: "[][]byte"},
		{`500`, `007`}:                      {isLine: true, ints: true},
	} {
		if got := s.literal(board); !strings.HasPrefix(got, want[0]) || !strings.HasSuffix(got, want[1]) {
			t.Errorf("got %s, want %s...%s", got, want[0], want[1])
		}
	}
}
