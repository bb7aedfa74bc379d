package rewrite_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"example.com/sudoku/internal/check/pipeline"
	"example.com/sudoku/internal/read/source"
	"example.com/sudoku/internal/testkit"
	"example.com/sudoku/internal/write/rewrite"
)

const conflict = "55" + "..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"

func rowsOf(board string) (rows string) {
	for ; board != ""; board = board[9:] {
		rows += board[:9] + "\n"
	}
	return rows
}

// A layout writes a header, records, and what stands between them.
type layout struct {
	header, between string
	record          func(n int, board string) string
}

var layouts = map[string]layout{
	"lines":   {"", "", func(_ int, b string) string { return b + "\n" }},
	"spaced":  {"# made by \u010a\u0a0d\n", "\n", func(n int, b string) string { return fmt.Sprintf("%d %s # note\n", n, b) }},
	"table":   {"id,puzzle,note\n", "", func(n int, b string) string { return fmt.Sprintf("%d,%s,x\n", n, b) }},
	"quoted":  {"id,puzzle,note\n", "", func(n int, b string) string { return fmt.Sprintf("%d,%s,\"é\n%d\"\n", n, b, n) }},
	"two":     {"a,b\n", "", func(_ int, b string) string { return "." + classic[1:] + "," + b + "\n" }},
	"json":    {"", "", func(n int, b string) string { return fmt.Sprintf(`{"n":%d,"puzzle":%q}`+"\n", n, b) }},
	"titled":  {"", "", func(n int, b string) string { return fmt.Sprintf("Grid %04d\n%s", n, rowsOf(b)) }},
	"grids":   {"", "\n", func(_ int, b string) string { return rowsOf(b) }},
	"gapless": {"", "", func(_ int, b string) string { return rowsOf(b) }},
}

// sorted returns a text, and the same with only its passing and only its failing records.
func (l layout) sorted(rng *rand.Rand, count int) (all, passing, failing string) {
	var texts [3]strings.Builder
	rate := pick(rng, []int{2, 30, 1000})
	for n := range count {
		board, side := classic, 1
		if rng.IntN(rate) == 0 {
			board, side = conflict, 2
		}
		for i := range texts {
			if n == 0 {
				texts[i].WriteString(l.header)
			}
			if i == 0 || i == side {
				texts[i].WriteString(l.record(n, board))
			}
			texts[i].WriteString(l.between)
		}
	}
	return texts[0].String(), texts[1].String(), texts[2].String()
}

func TestFilterKeepsEveryOtherByte(t *testing.T) {
	encodings := []encoding.Encoding{
		unicode.UTF8, unicode.UTF8, unicode.UTF8, unicode.UTF8BOM, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	}
	for name, l := range layouts {
		for seed := range uint64(*seeds / 12) {
			rng := testkit.Rand(seed + uint64(name[0])<<20 + uint64(len(name))<<30)
			count, lineEnd, code := pick(rng, []int{2, 40, 40, 300, 300, 1800}), pick(rng, []string{"\n", "\n", "\r\n", "\r"}), pick(rng, encodings)
			encode := func(text string) string {
				encoded, _ := code.NewEncoder().String("x" + strings.ReplaceAll(text, "\n", lineEnd))
				marked, _ := code.NewEncoder().String("x")
				twice, _ := code.NewEncoder().String("xx")
				return marked[:2*len(marked)-len(twice)] + encoded[len(marked):]
			}
			all, passing, failing := l.sorted(rng, count)
			opts := pipeline.Options{Jobs: 1 + rng.IntN(3), Quiet: rng.IntN(2) == 0, MaxFindings: rng.IntN(2)}
			for want, failing := range map[string]bool{encode(passing): false, encode(failing): true} {
				way, input := randomWay(t, rng, encode(all))
				if got, err := filter(t, []pipeline.Input{input}, opts, rewrite.FilterOptions{Failing: failing}); err != nil || got != want {
					t.Errorf("%s, seed %d, %s, %v, %q: %v %s", name, seed, way, code, lineEnd, err, firstDifference(strings.Split(got, "\n"), strings.Split(want, "\n")))
				}
			}
		}
	}
}

func randomWay(t *testing.T, rng *rand.Rand, text string) (string, pipeline.Input) {
	switch rng.IntN(3) {
	case 0:
		path := filepath.Join(t.TempDir(), "boards")
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		return "file", pipeline.Input{Name: path, Files: source.Files(path, source.Options{})}
	case 1:
		return "gzip", inputOf("gzip", bytes.NewReader(packed(text)))
	}
	if len(text) < 10<<10 {
		return "trickle", inputOf("trickle", iotest.OneByteReader(strings.NewReader(text)))
	}
	return "pipe", inputOf("pipe", iotest.HalfReader(strings.NewReader(text)))
}

func packed(text string) []byte {
	var b bytes.Buffer
	w, _ := gzip.NewWriterLevel(&b, gzip.BestSpeed)
	_, _ = io.WriteString(w, text)
	_ = w.Close()
	return b.Bytes()
}

func TestDuplicatesInRunsAreDropped(t *testing.T) {
	rng := testkit.Rand(1)
	var all, want string
	var seen []testkit.Board
	for range 1500 {
		if len(seen) > 0 && rng.IntN(3) == 0 {
			all += pick(rng, seen).Shuffle(rng).String() + "\n"
			continue
		}
		board := testkit.Puzzle(rng, testkit.Classic(), 30)
		seen, all, want = append(seen, board), all+board.String()+"\n", want+board.String()+"\n"
	}
	for _, opts := range []pipeline.Options{{}, {Quiet: true}, {MaxFindings: 3}, {Jobs: 1}} {
		opts.Match = "equivalent"
		if got, err := filter(t, inputsOf(all), opts, rewrite.FilterOptions{}); err != nil || got != want {
			t.Errorf("%+v: %v, %d bytes, want %d", opts, err, len(got), len(want))
		}
	}
}

func TestFilesAreJoined(t *testing.T) {
	const row = "1," + classic
	for _, c := range []struct{ first, second, want string }{
		{"id,puzzle\r\n" + row, "\ufeff# b\nid,puzzle\n" + row, "id,puzzle\r\n" + row + "\r\n# b\n" + row},
		{"id,puzzle\n" + row + "\n", "no,quiz\n" + row, "id,puzzle\n" + row + "\nno,quiz\n" + row},
		{"# id,puzzle\n" + row + "\n", "# id,puzzle\n" + row, "# id,puzzle\n" + row + "\n" + row},
		{"\ufeff" + conflict, "# b\n" + classic, "\ufeff# b\n" + classic},
	} {
		if got, err := filter(t, inputsOf(c.first, c.second), pipeline.Options{}, rewrite.FilterOptions{}); err != nil || got != c.want {
			t.Errorf("got %q, %v\nwant %q", got, err, c.want)
		}
	}
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(classic)
	if _, err := filter(t, inputsOf(classic, wide), pipeline.Options{}, rewrite.FilterOptions{}); !errors.Is(err, rewrite.ErrRefused) {
		t.Errorf("two encodings gave %v", err)
	}
}

func TestWhatWasNotJudgedIsNotWritten(t *testing.T) {
	cut := io.MultiReader(strings.NewReader(classic+"\n"+conflict[:50]), iotest.ErrReader(io.ErrUnexpectedEOF))
	if got, _ := filter(t, []pipeline.Input{inputOf("cut", cut)}, pipeline.Options{}, rewrite.FilterOptions{}); got != classic+"\n" {
		t.Errorf("got %q", got)
	}
}

func TestAPipeIsPassedOnAtOnce(t *testing.T) {
	source, typing := io.Pipe()
	reading, out := io.Pipe()
	timer := time.AfterFunc(time.Minute, func() { _ = out.Close() })
	defer timer.Stop()
	defer func() { _ = typing.Close() }()
	go func() {
		_, _ = pipeline.Check(t.Context(), []pipeline.Input{inputOf("pipe", source)}, pipeline.Options{}, rewrite.NewFilter(out, silent(), rewrite.FilterOptions{}))
	}()
	_, _ = io.WriteString(typing, conflict+"\n"+classic+"\n")
	got := make([]byte, len(classic)+1)
	if _, err := io.ReadFull(reading, got); err != nil || string(got) != classic+"\n" {
		t.Errorf("got %q, %v", got, err)
	}
}

// BenchmarkFilter times filter beside check, on lines of which one in a thousand fails.
func BenchmarkFilter(b *testing.B) {
	text := strings.Repeat(strings.Repeat(classic+"\n", 999)+conflict+"\n", 200)
	for name, sink := range map[string]pipeline.Sink{"check": silent(), "filter": rewrite.NewFilter(io.Discard, silent(), rewrite.FilterOptions{})} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				if _, err := pipeline.Check(b.Context(), inputsOf(text), pipeline.Options{}, sink); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestAPuzzleGoesWithTheSolutionBelowIt(t *testing.T) {
	right, wrong := classic+"\n"+solution+"\n", classic+"\n4"+solution[1:]+"\n"
	got, err := filter(t, inputsOf(right+wrong+conflict+"\n"+solution+"\n"+right), pipeline.Options{}, rewrite.FilterOptions{})
	if got != right+right || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestNoGapIsLeftAmongSolutionsThatStandApart(t *testing.T) {
	book := func(puzzle, answer string) string {
		return puzzle + "\n" + classic + "\nSolutions\n" + answer + "\n" + solution + "\n"
	}
	if got, err := filter(t, inputsOf(book(classic, solution)), pipeline.Options{}, rewrite.FilterOptions{}); got != book(classic, solution) || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
	for _, faulty := range []string{book(conflict, solution), book(classic, "4"+solution[1:])} {
		if got, err := filter(t, inputsOf(faulty), pipeline.Options{}, rewrite.FilterOptions{}); !errors.Is(err, rewrite.ErrRefused) {
			t.Errorf("got %q, %v", got, err)
		}
	}
}
