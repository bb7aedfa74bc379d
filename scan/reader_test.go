package scan_test

import (
	"errors"
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"

	"example.com/sudoku"
	"example.com/sudoku/internal/testkit"
	"example.com/sudoku/scan"
)

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		text  string
		kind  error
		words string
	}{
		{"", scan.ErrNoBoard, "empty"},
		{"Just a title\n\n", scan.ErrNoBoard, "no board"},
		{"version https://git-lfs.github.com/spec/v1\noid sha256:00\n", scan.ErrUnsupported, "git lfs pull"},
		{"\x89PNG\r\n\x1a\n" + classic, scan.ErrNoBoard, "image"},
		{"%PDF-1.7\n" + classic, scan.ErrNoBoard, "PDF"},
		{"\x80\x04\x95" + classic, scan.ErrNoBoard, "pickle"},
		{"\x7fELF\x02\x01\x01\x00\x00\x00", scan.ErrNoBoard, "binary"},
	} {
		records, err := read(c.text)
		if wantKind(t, err, c.kind, c.words); len(records) > 0 {
			t.Errorf("%q gave records", c.text)
		}
	}
}

// endless repeats a text for ever.
type endless struct {
	text string
	at   int
}

func (e *endless) Read(p []byte) (int, error) {
	for n := 0; n < len(p); {
		copied := copy(p[n:], e.text[e.at:])
		n, e.at = n+copied, (e.at+copied)%len(e.text)
	}
	return len(p), nil
}

func TestLimits(t *testing.T) {
	for _, c := range []struct{ start, repeated, words string }{
		{"", "12345", "16 MiB"},
		{`{"note": "`, "abc", "16 MiB"},
		{"", "[", "64 levels"},
		{"", `{"a":`, "64 levels"},
		{"<opensudoku><game ", "abc", "16 MiB"},
		{"id,puzzle\n1,\"", "abc\n", "16 MiB"},
	} {
		source := io.MultiReader(strings.NewReader(classic+"\n"+c.start), &endless{text: strings.Repeat(c.repeated, 1000)})
		records, err := readAll(scan.NewReader(source))
		if wantKind(t, err, scan.ErrLimit, c.words); len(records) != 1 {
			t.Errorf("%q: got %d records before the limit, want 1", c.start, len(records))
		}
	}
	if records, err := read(strings.Repeat("[", 64) + `"` + classic + `"` + strings.Repeat("]", 64)); err != nil || len(records) != 1 {
		t.Errorf("at the limit of nesting: %d records, %v", len(records), err)
	}
}

func TestEndlessInputStreamsInFlatMemory(t *testing.T) {
	pairs := randomPairs(testkit.Rand(1), testkit.Classic(), 1)
	for _, s := range shapes() {
		if !strings.Contains("list of strings,list of arrays,keyed,list of objects,gapless,opensudoku,wide table", s.name) {
			continue
		}
		r := scan.NewReader(io.MultiReader(strings.NewReader(s.head), &endless{text: s.write(pairs[0], 1) + s.join}))
		heapAfter := func(records int) int64 {
			for range records {
				if record, err := r.Read(); err != nil || content(record) != pairs[0].content(s.answers) {
					t.Fatalf("%s: %s, %v", s.name, describe(record), err)
				}
			}
			var stats runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&stats)
			return int64(stats.HeapAlloc)
		}
		if first, later := heapAfter(500), heapAfter(5000); later-first > 400<<10 {
			t.Errorf("%s: the heap grew from %d to %d bytes", s.name, first, later)
		}
		runtime.KeepAlive(r)
	}
}

func TestAColumnTooLongToWaitForItsAnswersStreams(t *testing.T) {
	puzzles := "[" + strings.Repeat(`"`+classic+`",`, 100_000) + `"` + classic + `"]`
	records, err := read(`{"puzzles":` + puzzles + `,"solutions":["` + solution + `"]}`)
	if err != nil || len(records) != 100_002 || content(records[100_001]) != solution {
		t.Errorf("got %d records and %v, want the puzzles and then the solution", len(records), err)
	}
}

func TestSourceErrorDropsOnlyThePartialLine(t *testing.T) {
	broken := errors.New("broken")
	records, err := readAll(scan.NewReader(io.MultiReader(strings.NewReader(classic+"\n"+classic[:50]), iotest.ErrReader(broken))))
	if len(records) != 1 || !errors.Is(err, broken) {
		t.Errorf("got %d records and %v", len(records), err)
	}
}

func TestLiveInputIsAnsweredBeforeMoreComes(t *testing.T) {
	for _, s := range shapes() {
		synctest.Test(t, func(t *testing.T) {
			source, feed := io.Pipe()
			r := scan.NewReader(source)
			r.Live = true
			got := make(chan string, 10)
			go func() {
				for record, err := r.Read(); err == nil; record, err = r.Read() {
					got <- content(record)
				}
			}()
			defer feed.Close()
			send := func(text string) {
				for line := range strings.Lines(text) {
					_, _ = io.WriteString(feed, line)
					time.Sleep(time.Second)
				}
			}
			send(s.head)
			for i, p := range randomPairs(testkit.Rand(2), testkit.Classic(), 3) {
				if send(s.write(p, i+1) + s.join); strings.HasPrefix(s.head, "{") && s.name != "keyed" {
					continue // a later key may bring the answers
				}
				if len(got) != 1 {
					t.Errorf("%s: %d records came when board %d was complete:\n%s", s.name, len(got), i+1, s.write(p, i+1))
					for len(got) > 0 {
						t.Log(<-got)
					}
					return
				}
				if record := <-got; record != p.content(s.answers) {
					t.Fatalf("%s: board %d is %s", s.name, i+1, record)
				}
			}
		})
	}
}

func TestOverrides(t *testing.T) {
	const seven = "1234567234567134567124567123567123467123457123456"
	table := "a,b,c\n" + solution + ",x," + classic + "\n"
	for _, c := range []struct {
		set        func(*scan.Reader)
		text, want string
	}{
		{func(r *scan.Reader) { r.Shape = sudoku.Shape{BoxRows: 1, BoxCols: 7} }, seven, "1:1 line " + seven},
		{func(r *scan.Reader) { r.Shape = sudoku.Shape{BoxRows: 3, BoxCols: 2} }, classic, "board has 81 cells, want 36"},
		{func(r *scan.Reader) { r.Shape = sudoku.Shape{BoxRows: 9, BoxCols: 9} }, classic, "error"},
		{func(r *scan.Reader) { r.Shape = sudoku.Shape{BoxRows: 1, BoxCols: 5} }, "1" + strings.Repeat(".", 24), "1:1 line 1...."},
		{func(r *scan.Reader) { r.Symbols = "0123" }, "0123..3..0......", "1234..4..1......"},
		{func(r *scan.Reader) { r.Symbols = "WORDS" }, classic, "5 symbols need a --box"},
		{func(r *scan.Reader) { r.Symbols = "ABCA" }, classic, `"A" stands twice`},
		{func(r *scan.Reader) { r.Symbols = "SUDOKANIR" }, "KD" + strings.Repeat(".", 79), "line 53......."},
		{func(r *scan.Reader) { r.PuzzleField, r.AnswerField = "C", "a" }, table, classic + " answer " + solution},
		{func(r *scan.Reader) { r.PuzzleField, r.AnswerField = "3", "1" }, table, classic + " answer " + solution},
		{func(r *scan.Reader) { r.PuzzleField = "d" }, table, `there is no field "d"`},
		{func(r *scan.Reader) { r.AnswerField = scan.NoAnswers }, classic + " " + solution[1:], "line " + classic + "\n"},
		{func(r *scan.Reader) { r.PuzzleField = "end" }, `{"puzzle":"` + classic + `","x":{"end":"` + solution + `"}}`, "1:1 json " + solution + "\n"},
		{func(r *scan.Reader) { r.AnswerField = "key" }, `{"puzzle":"` + classic + `"}`, `there is no field "key"`},
		{func(r *scan.Reader) { r.Format = scan.Grid }, classic, "not in the grid format"},
		{func(r *scan.Reader) { r.Format = "hdf" }, classic, "unknown format"},
	} {
		r := scan.NewReader(strings.NewReader(c.text))
		c.set(r)
		if got := transcript(r); !strings.Contains(got, c.want) {
			t.Errorf("%q: got %q, want %q in it", c.text, got, c.want)
		}
	}
}

func TestResponses(t *testing.T) {
	for text, want := range map[string]string{
		`{"puzzle":"P","solution":"S","response":"a\n\"b\" \ud83d\ude00"}`:                                `response "a\n\"b\" 😀" P`,
		`{"answer":"S","completion":"text","question":"Solve this: P please"}`:                            `response "text" P`,
		`{"puzzle":"P","response":null}`:                                                                  `response "" P`,
		`{"doc":{"puzzle":"P"},"result":{"response":"text"}}`:                                             `response "text" P`,
		`{"puzzle":"P","messages":[{"role":"user","content":"q"},{"role":"assistant","content":"text"}]}`: `response "text" P`,
		`{"puzzle":"P","answer":"S","llm_output":"text"}`:                                                 `response "text" P`,
		`{"puzzle":"P","choices":[{"message":{"content":"text","reasoning_content":"S"}}]}`:               `response "text" P`,
		`{"puzzle":"P","answer":"S","attempt":"So: P"}`:                                                   "cannot tell which field is the response",
		`"I give up."`:        `response "I give up." malformed`,
		`{"response":"text"}`: `response "text" malformed`,
		"puzzle,response\nP,\"one\n\"\"two\"\", three\"\n": `response "one\n\"two\", three" P`,
		"puzzle,response\nP,\n":                            `response "" P`,
		"response\n\"one\ntwo\"\n":                         `response "one\ntwo" malformed`,
	} {
		r := scan.NewReader(strings.NewReader(strings.NewReplacer("P", classic, `"S"`, `"`+solution+`"`).Replace(text)))
		r.Responses = true
		if got := strings.ReplaceAll(transcript(r), classic, "P"); !strings.Contains(got, want) || strings.Count(got, "\n") != 1 {
			t.Errorf("%s: got %q, want %q in it", text, got, want)
		}
	}
}

func TestDashInAStringIsNoQuoteWhereverAReadEnds(t *testing.T) {
	text := "{\n" + `"id": "a – b", "puzzle": "` + classic + `"}`
	want := transcript(scan.NewReader(strings.NewReader(text)))
	r := scan.NewReader(iotest.OneByteReader(strings.NewReader(text)))
	if r.Live = true; transcript(r) != want || !strings.Contains(want, `id "a – b" `+classic) {
		t.Errorf("byte by byte differs from %q", want)
	}
}

func TestZeroValuesDoNotPanic(t *testing.T) {
	_, err := new(scan.Reader).Read()
	wantKind(t, err, scan.ErrOption, "NewReader")
	var board scan.Board
	if got := board.Symbol(7) + board.Position(sudoku.Cell{Row: -1}).String(); got != "70:0" {
		t.Errorf("got %q", got)
	}
}

func BenchmarkRead(b *testing.B) {
	pairs := randomPairs(testkit.Rand(1), testkit.Classic(), 2000)
	for _, s := range shapes() {
		text := s.text(pairs)
		b.Run(s.name, func(b *testing.B) {
			for b.Loop() {
				r, n := scan.NewReader(strings.NewReader(text)), 0
				for record, err := r.Read(); err == nil && record.Err == nil; record, err = r.Read() {
					n++
				}
				if n != len(pairs) {
					b.Fatalf("read %d boards of %d", n, len(pairs))
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(pairs)), "ns/board")
		})
	}
}

func ExampleReader() {
	r := scan.NewReader(strings.NewReader(`id,puzzle
a,83..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79
b,53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..7
`))
	for {
		record, err := r.Read()
		if err != nil {
			break // io.EOF, or the input cannot be read on
		}
		if record.Err != nil {
			fmt.Println(record.ID, record.Err)
			continue
		}
		for _, conflict := range record.Puzzle.Grid.Conflicts() {
			fmt.Println(record.ID, record.Puzzle.Position(conflict.Cells[1]), conflict)
		}
	}
	// Output:
	// a 2:30 8 appears twice in column 1: r1c1, r4c1
	// a 2:23 8 appears twice in box 1: r1c1, r3c3
	// b 3:3: board has 80 cells, want 81
}
