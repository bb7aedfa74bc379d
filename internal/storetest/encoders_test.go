package storetest

import (
	"encoding/json"
	"encoding/xml"
	"testing"

	goccy "github.com/goccy/go-yaml"
	"go.yaml.in/yaml/v3"

	"example.com/sudoku"
	"example.com/sudoku/internal/testkit"
)

const (
	puzzle = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
	solved = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
)

// boards has those whose text looks like a number, or like the end of a YAML document.
func boards() []sudoku.Board {
	return []sudoku.Board{{}, sudoku.MustParse(puzzle), sudoku.MustParse(solved), sudoku.MustParse("." + solved[1:])}
}

func grids(t *testing.T) []sudoku.Grid {
	rng, all := testkit.Rand(1), []sudoku.Grid{{}}
	for _, shape := range testkit.Shapes() {
		grid, err := sudoku.NewGrid(sudoku.Shape(shape), testkit.Random(rng, shape).Digits)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, grid)
	}
	return all
}

type game struct {
	Rules sudoku.Rules `xml:"rules,attr"`
	Board sudoku.Board `xml:"board"`
	Grid  sudoku.Grid  `xml:"grid"`
	Start sudoku.Grid  `xml:"start,attr"`
}

func TestEncoders(t *testing.T) {
	var example game
	example.Board = sudoku.MustParse(puzzle)
	for _, err := range []error{
		example.Rules.UnmarshalText([]byte("x, jigsaw:aaabcabbccdbcddd")),
		example.Grid.UnmarshalText([]byte("2x2:12..34..........")),
		example.Start.UnmarshalText([]byte("1x4:1...............")),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	games := []game{example}
	for i, grid := range grids(t) {
		games = append(games, game{Board: boards()[i%len(boards())], Grid: grid, Start: grid})
	}

	const inYAML = "rules: diagonal,jigsaw:1112312233423444\nboard: " + puzzle + "\ngrid: 2x2:12..34..........\nstart: 1x4:1...............\n"
	for name, codec := range map[string]struct {
		marshal   func(any) ([]byte, error)
		unmarshal func([]byte, any) error
		example   string
	}{
		"yaml":  {yaml.Marshal, yaml.Unmarshal, inYAML},
		"goccy": {goccy.Marshal, goccy.Unmarshal, inYAML},
		"xml": {xml.Marshal, xml.Unmarshal, `<game rules="diagonal,jigsaw:1112312233423444" start="1x4:1..............."><board>` +
			puzzle + `</board><grid>2x2:12..34..........</grid></game>`},
		"json": {json.Marshal, json.Unmarshal, `{"Rules":"diagonal,jigsaw:1112312233423444","Board":"` + puzzle +
			`","Grid":{"box":"2x2","cells":"12..34.........."},"Start":{"box":"1x4","cells":"1..............."}}`},
	} {
		for _, want := range games {
			data, err := codec.marshal(want)
			if err != nil || want == example && string(data) != codec.example {
				t.Errorf("%s wrote %s, %v", name, data, err)
			}
			var got game
			if err := codec.unmarshal(data, &got); err != nil || got != want {
				t.Errorf("%s read %s as %v, %v", name, data, got, err)
			}
		}
	}
}
