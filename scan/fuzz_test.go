package scan_test

import (
	"strings"
	"testing"

	"example.com/sudoku"
	"example.com/sudoku/internal/testkit"
	"example.com/sudoku/scan"
)

func FuzzAuto(f *testing.F)  { fuzzFormat(f, "") }
func FuzzLine(f *testing.F)  { fuzzFormat(f, scan.Line) }
func FuzzGrid(f *testing.F)  { fuzzFormat(f, scan.Grid) }
func FuzzTable(f *testing.F) { fuzzFormat(f, scan.Table) }
func FuzzJSON(f *testing.F)  { fuzzFormat(f, scan.JSON) }
func FuzzXML(f *testing.F)   { fuzzFormat(f, scan.XML) }
func FuzzYAML(f *testing.F)  { fuzzFormat(f, scan.YAML) }
func FuzzTOML(f *testing.F)  { fuzzFormat(f, scan.TOML) }

var packSeeds = []string{
	"levels:\n  - id: a # first\n    puzzle: \"" + classic + "\"\n    solution: '" + solution + "'\n  - {id: b, puzzle: " + classic + "}\n",
	"---\nname: small\npuzzle: |\n  1.3.\n  .4.2\n  2.4.\n  .3.1\nsolution:\n  - [1, 2, 3, 4]\n  - [3, 4, 1, 2]\n  - [2, 1, 4, 3]\n  - [4, 3, 2, 1]\n...\n",
	"[[level]]\nid = 1 # first\npuzzle = \"" + classic + "\"\nsolution = '" + solution + "'\n\n[[level]]\npuzzle = \"" + classic + "\"\n",
	"[levels.small]\npuzzle = \"\"\"\n1.3.\n.4.2\n2.4.\n.3.1\n\"\"\"\nsolution = [\n  [1, 2, 3, 4], [3, 4, 1, 2],\n  [2, 1, 4, 3], [4, 3, 2, 1],\n]\n",
}

// fuzzFormat starts from the fixtures and shapes that hold the format.
func fuzzFormat(f *testing.F, format scan.Format) {
	var seeds []string
	for _, archive := range fixtureFiles(f) {
		for i := 0; i < len(archive.Files); i += 2 {
			seeds = append(seeds, string(archive.Files[i].Data))
		}
	}
	for _, s := range shapes() {
		seeds = append(seeds, s.text(randomPairs(testkit.Rand(1), testkit.Classic(), 2)))
	}
	seeds = append(seeds, packSeeds...)
	for i, seed := range seeds {
		if records, _ := read(seed); format == "" || len(records) > 0 && records[0].Format == format {
			f.Add(seed, uint8(i%2*i))
		}
	}
	f.Fuzz(func(t *testing.T, text string, options uint8) {
		configure := func(r *scan.Reader) *scan.Reader {
			r.Format, r.Responses = format, options&3 == 3
			if options&12 == 12 {
				r.Shape = sudoku.Shape{BoxRows: 3, BoxCols: 2 + int(options>>4&1)}
			}
			if options&96 == 96 {
				r.PuzzleField = "puzzle"
			}
			return r
		}
		records, _ := readAll(configure(scan.NewReader(strings.NewReader(text))))
		for i, record := range records {
			if record.Index != i+1 || record.Start.Line < 1 || record.Start.Column < 1 {
				t.Fatalf("record %d has index %d and starts at %v", i+1, record.Index, record.Start)
			}
			if record.HasAnswer && record.Answer.Grid.Shape() != record.Puzzle.Grid.Shape() {
				t.Fatalf("record %d has an answer of another shape", i+1)
			}
		}
		whole := transcript(configure(scan.NewReader(strings.NewReader(text))))
		if pieces := transcript(configure(scan.NewReader(&choppy{text, testkit.Rand(1), 9}))); pieces != whole {
			t.Fatalf("in pieces:\n%swhole:\n%s", pieces, whole)
		}
	})
}
