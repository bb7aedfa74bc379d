package read_test

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"example.com/sudoku"
	"example.com/sudoku/internal/read"
	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/plan"
	"example.com/sudoku/internal/read/text"
	"example.com/sudoku/internal/testkit/formattest"
)

func describe(r *plan.Record) string {
	if r.Err != nil {
		return "malformed"
	}
	name := func(b *cells.Board) string {
		return strings.TrimPrefix(formattest.Shorten(strings.ReplaceAll(b.Grid.String(), ".", "0")), "$")
	}
	words := r.Format + ":" + name(&r.Puzzle)
	if r.HasAnswer {
		words += "+" + name(&r.Answer)
	}
	if r.ID != "" && r.Format != "line" && r.Format != "grid" {
		words += "#" + r.ID
	}
	return words
}

// recordsOf describes each record, and the error unless it is the end. It checks that
// each given digit stands in the lines where its position says.
func recordsOf(t *testing.T, source io.Reader, lines []string) string {
	t.Helper()
	var all []string
	for r := read.New(source, "", read.Options{}); ; {
		switch event, err := r.Read(); {
		case errors.Is(err, io.EOF):
			return strings.Join(all, " ")
		case errors.Is(err, text.ErrCutOff):
			return strings.Join(append(all, "cut off"), " ")
		case err != nil:
			return strings.Join(append(all, err.Error()), " ")
		case event.Unread != nil:
			all = append(all, "unread")
		case event.Record != nil:
			all = append(all, describe(event.Record))
			checkPlaces(t, &event.Record.Puzzle, lines)
			checkPlaces(t, &event.Record.Answer, lines)
		}
	}
}

func checkPlaces(t *testing.T, b *cells.Board, lines []string) {
	t.Helper()
	for i, digit := range b.Grid.AppendDigits(nil) {
		at := b.Position(sudoku.Cell{Row: i / 9, Col: i % 9})
		if digit != 0 && []rune(lines[at.Line-1])[at.Column-1] != '0'+rune(digit) {
			t.Errorf("cell %d is not at %v", i, at)
			return
		}
	}
}

// checkTexts reads each case whole, and with CRLF a byte at a time.
func checkTexts(t *testing.T, cases []formattest.Case) {
	for _, c := range cases {
		t.Run(c[0], func(t *testing.T) {
			written := formattest.Expand(c[1])
			slowly := iotest.OneByteReader(strings.NewReader(strings.ReplaceAll(written, "\n", "\r\n")))
			for n, source := range []io.Reader{strings.NewReader(written), slowly} {
				if got := recordsOf(t, source, strings.Split(written, "\n")); got != c[2] {
					t.Fatalf("reading %d:\ngot  %s\nwant %s", n+1, got, c[2])
				}
			}
		})
	}
}

func TestShapesOfXML(t *testing.T) {
	checkTexts(t, []formattest.Case{
		{"elements", "<book><entry><problem>$P</problem><solved>$S</solved></entry><entry><problem>$S</problem></entry></book>", "xml:P+S xml:S"},
		{"one record", "<sudoku>\n<id>é</id><puzzle lang='é'>$P</puzzle>\n<solution lang='x'>$S</solution>\n</sudoku>\n", "xml:P+S#é"},
		{"no root", "<game id=\"1\" data=\"$P\"/>\n<game id='a&amp;b' data='$S'/>\n", "xml:P#1 xml:S#a&b"},
		{"list", "<puzzles>\n<puzzle>$P</puzzle>\n<puzzle/>\n<puzzle>$S</puzzle>\n</puzzles>", "xml:P malformed xml:S"},
		{"list with ids", "<all><puzzle id='1'>$P</puzzle><puzzle id='2'>$S</puzzle></all>", "xml:P#1 xml:S#2"},
		{"two lists", "<all><puzzles><p>$P</p><p>$P</p></puzzles><solutions><p>$S</p><p>$S</p></solutions></all>", "xml:P+S xml:P+S"},
		{"by turns", "<all><puzzle n='1'>$P</puzzle><solution>$S</solution><puzzle n='2'>$P</puzzle><solution>$S</solution></all>", "xml:P+S xml:P+S"},
		{"same name within", "<all><puzzle><puzzle>$P</puzzle><solution>$S</solution></puzzle><puzzle><puzzle>$P</puzzle><solution>$S</solution></puzzle></all>", "xml:P+S xml:P+S"},
		{"groups", "<all><set><g v='$P'/><g v='$S'/></set><set><g v='$P'/></set><set><g v='$S'/><g v='$S'/></set></all>", "xml:P xml:S xml:P xml:S xml:S"},
		{"rows", "<level><puzzle>$P9«<row>@</row>\n»</puzzle><solution>$S,«<row n='^'>@</row>»</solution></level>", "xml:P+S"},
		{"rows with a name", "<all><board id='x'>$P9«<row>@</row>»</board><board id='y'>$S9«<row>@</row>»</board></all>", "xml:P#x xml:S#y"},
		{"lost row", "<all><board>$P9«<row>@</row>»<row>123456789</row></board><board>$S9«<row>@</row>»</board></all>", "malformed xml:S"},
		{"cells", "<board>$P1«<cell value=\"@\"/>»</board>", "xml:P"},
		{"cells as text", "<board>$P1«<c>@</c>\n»</board>", "xml:P"},
		{"placed cells", "<board>$P1«<cell col='~' row='^'>@</cell>»</board>", "xml:P"},
		{"placed by elements", "<board>$P1«<cell><row>^</row><col>~</col><value>@</value></cell>»</board>", "xml:P"},
		{"placed twice", "<board>$P1«<cell col='~' row='^' value='@'/>»<cell col='1' row='1' value='4'/></board>", "malformed"},
		{"grid as text", "<level><grid>\n$P,«  @\n»</grid><solution><![CDATA[\n$S9«@\n»]]></solution></level>", "xml:P+S"},
		{"entities", "<level><grid>$P9«@&#10;»</grid></level>", "xml:P"},
		{"comments", "<!-- é -->\n<all><!-- <p>$S</p> --><p><!-- é -->$P</p></all>", "xml:P"},
		{"cut off", "<all><g v='$P'/>\n<g v='$S'/>\n<g v='53", "xml:P xml:S cut off"},
		{"versions", "<opensudoku><game data='version: 1&#10;$P1«@|1,2,|0|»'/><game data='version: 2&#10;$P1«@|12||0|»'/><game data='version: 3\n$P1«@|12|0|»'/></opensudoku>", "xml:P xml:P xml:P"},
		{"current versions", "<opensudoku2><folder><game cells_data='version: 4&#10;$P1«@|1|2|0|»' command_stack='$S'/><game cells_data='version: 5&#10;$P1«@|1|2|3|0|»'/></folder></opensudoku2>", "xml:P xml:P"},
		{"games without data", "<opensudoku><game/><game data=''/><game data='version: 4&#10;$P1«@|1|0|»'/><game data='$P'/></opensudoku>", "malformed malformed malformed xml:P"},
		{"lines of boards", "<?xml version='1.0'?>\n<puzzles>\n$P\n$S\n</puzzles>", "xml:P xml:S"},
		{"prose", "Here:\n<answer>\n$S9«@\n»</answer>\n<details>\n<pre>\n$P9«@\n»</pre>", "grid:S grid:P"},
		{"prose in elements", "<reply>\n<think>I start from this one:\n$P\nand then I arrive at\n$S\n</think></reply>", "xml:P xml:S"},
		{"icon", "<svg>\n<polygon points='$P9«1.5,2 3,4.25 17,8 »'/>\n</svg>", "no board found"},
		{"settings", "<project><puzzle>true</puzzle><version>1.2.3</version></project>", "no board found"},
	})
}

func TestShapesOfYAML(t *testing.T) {
	checkTexts(t, []formattest.Case{
		{"list of maps", "# pack\n- id: é # first\n  puzzle: $P\n\n  solution: !!str $S\n-\n  id: 2\n  puzzle: $S\n", "yaml:P+S#é yaml:S#2"},
		{"lost puzzle", "levels:\n- id: 1\n  puzzle: $P\n- id: 2\n- id: 3\n  puzzle: $S\n", "yaml:P#1 malformed yaml:S#3"},
		{"map of maps", "easy:\n  puzzle: $P\n  solution: $S\nvery hard:\n  puzzle: $P\n  solution: $S\n", "yaml:P+S#easy yaml:P+S#very hard"},
		{"packs of levels", "packs:\n- name: a\n  levels:\n  - grid: $P\n  - grid: $S\n- name: b\n  levels:\n  - grid: $P\n", "yaml:P yaml:S yaml:P"},
		{"keys at the top", "name: x\nstart: $P\nend: $S\n", "yaml:P+S#x"},
		{"documents", "---\nid: 1\npuzzle: $P\nsolution: $S\n---\nid: 2\npuzzle: $P\nsolution: $S\n...\n", "yaml:P+S#1 yaml:P+S#2"},
		{"block scalars", "puzzle: |\n$P,«  @\n»solution: >- # full\n$S9«  @\n»", "yaml:P+S"},
		{"row strings", "puzzle:\n$P9«- '@'\n»solution:\n$S9«  - @\n»", "yaml:P+S"},
		{"flow rows", "levels:\n- puzzle:\n$P,«  - [@]\n»  solution: [\n$S,«    [@], # row\n»  ]\n", "yaml:P+S"},
		{"flow maps", "levels:\n  - {id: a, puzzle: $P, solution: \"$S\"}\n  - {id: b, puzzle: $S}\n", "yaml:P+S#a yaml:S#b"},
		{"cell on a line", "puzzle:\n$P1«- @\n»", "yaml:P"},
		{"escapes", "- id: 1\n  puzzle: \"$P9«@\\n\\\n    »\"\n", "yaml:P#1"},
		{"folded quotes", "- id: 1\n  puzzle: '$P9«@\n\n    »'\n", "yaml:P#1"},
		{"two lists", "puzzles:\n- $P\n- $P\nsolutions:\n- $S\n- $S\n", "yaml:P+S yaml:P+S"},
		{"two flow lists", "puzzles: [$P,\n  $P]\nsolutions: [$S, $S]\n", "yaml:P+S yaml:P+S"},
		{"wrapped flow map", "- {id: a, puzzle: $P9«@\n    », solution: '$S9«@\n\n    »'}\n", "yaml:P+S#a"},
		{"anchors", "- puzzle: $P\n  solution: &full $S\n- puzzle: $P\n  solution: *full\n", "yaml:P+S yaml:P+S"},
		{"lines of boards", "puzzles: |\n  $P\n  $S\n", "yaml:P yaml:S"},
		{"labels", "Puzzle: $P\nSolution: $S\nPuzzle: $P\nSolution: $S\n", "line:P+S line:P+S"},
		{"Markdown list", "Puzzles:\n- $P\n", "line:P"},
		{"front matter", "---\ntitle: Mine\ntags:\n  - easy\n---\n$P\n", "line:P"},
		{"indented grid", "puzzle:\n$P9«  @\n»", "grid:P"},
		{"workflow", "jobs:\n  go: [1.20, 1.21, 1.22, 1.23]\n  steps:\n  - uses: actions/checkout@0123456789012345678901234567890123abcdef\n  - note: not 00000000-0000-0000-0000-000000000000\n", "no board found"},
		{"only a damaged board", "- id: 1\n  data: $P0\n", "malformed"},
		{"no board", "jobs:\n  test:\n    puzzle: true\n    run: |\n      go test\n", "no board found"},
	})
}

func TestShapesOfTOML(t *testing.T) {
	checkTexts(t, []formattest.Case{
		{"array of tables", "title = 'x'\n[[level]] # one\nid = \"é\"\npuzzle = $P\nsolution = \"$S\" # full\n[[level]]\nid = 2\n[[level]]\nid = 3\npuzzle = '$S'\n", "toml:P+S#é malformed toml:S#3"},
		{"named tables", "[levels.easy]\npuzzle = \"$P\"\nsolution = \"$S\"\n[levels.\"hard\"]\npuzzle = \"$S\"\n", "toml:P+S#easy toml:S#hard"},
		{"parts of a table", "[[level]]\npuzzle = \"$P\"\n[level.meta]\nstars = 3\n[level.solution]\ngrid = \"$S\"\n", "toml:P+S"},
		{"a table for each side", "[puzzle]\ngrid = \"$P\"\n[solution]\ngrid = \"$S\"\n", "toml:P+S"},
		{"keys at the top", "# pack\nname = \"x\"\nstart = \"$P\"\nend = \"$S\"\n", "toml:P+S#x"},
		{"long strings", "[[level]]\npuzzle = \"\"\"\n$P,«@\n»\"\"\"\nsolution = '''\n$S9«  @\n»'''\n", "toml:P+S"},
		{"joined lines", "[[level]]\npuzzle = \"\"\"\\\n$P9«  @\\\n»  \"\"\"\n", "toml:P"},
		{"arrays", "[[level]]\npuzzle = [\n$P,«[@], # row\n»]\nsolution = [$S9«\"@\", »]\n", "toml:P+S"},
		{"inline tables", "[pack]\nlevels = [\n{id = 1, puzzle = \"$P\", solution = \"$S\"},\n{id = 2, puzzle = \"$S\"},\n]\n", "toml:P+S#1 toml:S#2"},
		{"two lists", "[pack]\npuzzles = [\"$P\", \"$P\"]\nsolutions = [\"$S\", \"$S\"]\n", "toml:P+S toml:P+S"},
		{"sections", "[Puzzle]\n$P9«@\n»", "grid:P"},
		{"INI", "[game]\nlevel = easy\nstart = $P\n", "line:P"},
		{"source code", "first = \"$P\"\nsecond = \"$S\"\nprint(first)\n", "line:P+S"},
		{"no board", "[package]\nname = \"sudoku\"\n[dependencies]\npuzzle = \"1.2\"\n", "no board found"},
	})
}

func TestYAMLAsLibrariesWriteIt(t *testing.T) {
	checkTexts(t, []formattest.Case{
		{"a line for each cell", "- puzzle:\n" + strings.ReplaceAll(formattest.Expand("$P,«  - - @\n»"), ", ", "\n    - "), "yaml:P"},
		{"folded long strings", "- puzzle: >-\n    $P\n  solution: >-\n    $S\n", "yaml:P+S"},
		{"sorted keys", "- answer: '$S'\n  id: 1\n  puzzle: '$P'\n", "yaml:P+S#1"},
	})
}

func TestXMLIsAnsweredWhileItsPipeStaysOpen(t *testing.T) {
	const record = "<level puzzle='$P' solution='$S'/>\n"
	pipe, writer := io.Pipe()
	defer pipe.Close()
	defer time.AfterFunc(10*time.Second, func() { writer.CloseWithError(errors.New("no answer on an open pipe")) }).Stop()
	r := read.NewLive(read.New(pipe, "", read.Options{}))
	defer r.Close()
	for n, written := range []string{"<?xml version='1.0'?><levels>\n" + record, record, record} {
		go func() { _, _ = io.WriteString(writer, formattest.Expand(written)) }()
		event, err := r.Read()
		for err == nil && (event.Record == nil || event.Record.Index <= n) {
			event, err = r.Read()
		}
		if err != nil || describe(event.Record) != "xml:P+S" {
			t.Fatalf("record %d: got %+v, %v", n+1, event.Record, err)
		}
	}
}

// Any text is read to its end, and alike in any chunks.
func FuzzDocuments(f *testing.F) {
	for _, seed := range []string{
		"<all><p id='1'>$P</p><b>$S9«<r>@</r>»</b></all>", "- p: &a $P\n  s: |\n$S9«    @\n»- *a\n", "[[l]]\np = '$P'\ns = [$S,«[@],»]\n",
	} {
		f.Add(formattest.Expand(seed))
	}
	f.Fuzz(func(t *testing.T, written string) {
		for _, name := range []string{"xml", "yaml", "toml"} {
			var counts [2]int
			for i, source := range []io.Reader{strings.NewReader(written), iotest.OneByteReader(strings.NewReader(written))} {
				r := read.New(source, "", read.Options{Format: name})
				for events := 0; ; events++ {
					if _, err := r.Read(); err != nil {
						break
					} else if events > 1_000_000+4*len(written) {
						t.Fatalf("reading as %s makes no progress", name)
					}
				}
				counts[i] = r.Records()
			}
			if counts[0] != counts[1] {
				t.Errorf("as %s, the numbers of records differ: %v", name, counts)
			}
		}
	})
}
