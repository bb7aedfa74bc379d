package rules_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"example.com/sudoku/internal/read"
)

const (
	small  = `"puzzle":"12..34..2.4.4..1"`
	jigsaw = "jigsaw:1112312233423444"
)

// rulesIn returns the rules of a text's first record, or what is said in their place.
func rulesIn(document string, opts read.Options) string {
	for r := read.New(strings.NewReader(document), "", opts); ; {
		switch event, err := r.Read(); {
		case err != nil:
			return "refused: " + err.Error()
		case event.Record == nil:
		case event.Record.Err != nil:
			return "malformed: " + event.Record.Err.Message
		case event.Record.Undecided != "":
			return "undecided"
		default:
			return event.Record.Rules.String()
		}
	}
}

func checkRules(t *testing.T, form string, cases map[string][]string) {
	t.Helper()
	for want, all := range cases {
		for _, fields := range all {
			got := rulesIn(fmt.Sprintf(form, fields), read.Options{})
			if kind, part, _ := strings.Cut(want, ": "); got != want && (part == "" || !strings.HasPrefix(got, kind) || !strings.Contains(got, part)) {
				t.Errorf("%s: got %s, want %s", fields, got, want)
			}
		}
	}
}

func TestNamesOfRules(t *testing.T) {
	checkRules(t, "{%s,"+small+"}", map[string][]string{
		"classic": {
			`"type":"easy"`, `"type":"extra hard"`, `"type":"X-Wing"`, `"type":"newspaper"`, `"kind":"hidden single"`, `"type":"4 x 4"`, `"type":"broken diagonal"`,
			`"variant":"A"`, `"variant":"v2"`, `"variant":3`, `"variant":"Mini Sudoku 4x4"`, `"variant":"none"`, `"variant":null`, `"variants":[]`,
			`"rules":["row","column","box"]`, `"rules":"Normal sudoku rules apply."`, `"constraints":[]`,
			`"diagonal":false`, `"killer":0`, `"symmetry":{"diagonal":true}`, `"diagonal":[1,2,3,4]`,
			`"cages":[]`, `"cages":0`, `"cages":"[]"`, `"cages":{}`, `"kropki":false`, `"kropki":{"black":[],"white":[]}`,
		},
		"diagonal": {
			`"variant":"X"`, `"Type":"Sudoku-X"`, `"puzzle_type":"xsudoku"`, `"variant":"diagonal_hard"`, `"type":"X 4x4"`, `"constraints":[{"type":"diagonal"}]`,
			`"diagonal":true`, `"is_diagonal":1`, `"options":{"isDiagonal":"yes"}`,
		},
		"diagonal,windoku": {`"rules":["X","hyper"]`, `"variant":"Hyper X"`, `"variant":"X","type":"NRC"`},
		"undecided": {
			`"rules":"Fill the grid so that each row, column and 2 x 2 region has every digit once."`,
			`"variant":"X","rules":"No digit may repeat on the two diagonals."`,
			`"rules":"Auch auf den Diagonalen steht jede Ziffer nur einmal."`, `"variant":"対角線にも同じ数字は入りません"`,
			`"variant":"killer"`, `"type":"Thermo Sudoku"`, `"kind":"kropki"`, `"variant":"unheard"`, `"rules":"unheard"`,
			`"variant":{"name":"killer"}`, `"rules":{"thermo":true}`, `"variant":"XV"`, `"type":"extra regions"`, `"variant":["X","anti-knight"]`, `"variant":"jigsaw"`, `"constraints":[{"type":"arrow"}]`,
			`"rules":"Normal sudoku rules apply. Digits cannot repeat on the marked diagonals."`,
			`"rules":"Normal sudoku rules apply. Adjacent digits on a line differ by 2."`,
			`"killer":true`, `"anti_knight":true`, `"antiKing":true`, `"non-consecutive":true`, `"thermo":true`, `"jigsaw":true`,
			`"cages":[{"sum":3}]`, `"kropki":true`, `"variant":"killer","regions":"1111222233334445"`,
		},
	})
}

func TestNamedRulesSettleOnlyASentence(t *testing.T) {
	for _, c := range []struct{ fields, flag, want string }{
		{`"rules":"Jede Ziffer steht einmal in jeder Zeile."`, "classic", "classic"},
		{`"rules":"No digit may repeat on the two diagonals."`, "diagonal", "diagonal"},
		{`"variant":"X"`, "classic", "diagonal"},
		{`"variant":"killer"`, "classic", "undecided"},
		{`"cages":[{"sum":3}]`, "classic", "undecided"},
	} {
		var opts read.Options
		if err := opts.AddNames(c.flag); err != nil {
			t.Fatal(err)
		}
		if got := rulesIn("{"+c.fields+","+small+"}", opts); got != c.want {
			t.Errorf("%s with --rules %s: got %s, want %s", c.fields, c.flag, got, c.want)
		}
	}
}

func TestMapsOfRegions(t *testing.T) {
	checkRules(t, "{%s,"+small+"}", map[string][]string{
		"classic": {
			`"region":"EU"`, `"regions":"EU"`, `"regions":4`, `"regions":["North America","Europe","Asia"]`, `"regions":"United Kingdom and Ireland"`,
			`"regions":"1122112233443344"`, `"variant":"jigsaw","regions":"aabb aabb ccdd ccdd"`,
			`"regions":[[[0,0],[0,1],[1,0],[1,1]],[[0,2],[0,3],[1,2],[1,3]],[[2,0],[2,1],[3,0],[3,1]],[[2,2],[2,3],[3,2],[3,3]]]`,
		},
		jigsaw: {
			`"regions":"1112312233423444"`, `"regions":"aaab/cabb/ccdb/cddd"`, `"variant":"` + jigsaw + `"`, `"regions":["AAAB","CABB","CCDB","CDDD"]`,
			`"regions":[[0,0,0,1],[2,0,1,1],[2,2,3,1],[2,3,3,3]]`, `"regions":"[[0,0,0,1],[2,0,1,1],[2,2,3,1],[2,3,3,3]]"`,
			`"regions":"['AAAB', 'CABB', 'CCDB', 'CDDD']"`, `"regions":[[0,1,2,5],[3,6,7,11],[4,8,9,12],[10,13,14,15]]`,
			`"regions":[["red","red","red","tan"],["blue","red","tan","tan"],["blue","blue","pink","tan"],["blue","pink","pink","pink"]]`,
			`"regions":[{"cells":[1,2,3,6]},{"cells":[4,7,8,12]},{"cells":[5,9,10,13]},{"cells":[11,14,15,16]}]`,
			`"regions":[["r1c1","r1c2","r1c3","r2c2"],["r1c4","r2c3","r2c4","r3c4"],["r2c1","r3c1","r3c2","r4c1"],["r3c3","r4c2","r4c3","r4c4"]]`,
		},
		"undecided":                         {`"regions":[[[0,0],[0,1],[0,2],[1,1]],[[0,3],[1,2],[1,3],[2,3]],[[1,0],[2,0],[2,1],[3,0]],[[2,2],[3,1],[3,2],[3,3]]]`},
		"malformed: region 'a' has 5 cells": {`"regions":"aaaacabbccdbcddd"`},
		"malformed: region '1' has 5 cells": {`"regions":[[0,1,2,5,3],[6,7,11],[4,8,9,12],[10,13,14,15]]`},
		"malformed: again in region 2":      {`"regions":[[0,1,2,5],[5,6,7,11],[4,8,9,12],[10,13,14,15]]`},
		"malformed: has 15 cells":           {`"regions":"111231223342344"`},
		"malformed: has 2 cells":            {`"regions":"12 ","type":"jigsaw"`},
		"malformed: the board has 16":       {`"regions":"` + strings.Repeat("123456", 6) + `"`},
	})
}

func TestALevelReplacesTheSameFieldOfItsPack(t *testing.T) {
	checkRules(t, `{"variant":"X","levels":[{%s,`+small+`}]}`, map[string][]string{
		"diagonal":           {`"id":1`, `"type":"normal"`, `"variant":"B"`},
		"classic":            {`"variant":"classic"`},
		"windoku":            {`"variant":"hyper"`},
		"diagonal," + jigsaw: {`"regions":"1112312233423444"`},
	})
}

func TestIpuzKindsAndZones(t *testing.T) {
	kind := func(name string) string {
		return `"kind":["http://ipuz.org/sudoku#1","http://ipuz.org/sudoku/` + name + `#1"]`
	}
	const plain = `"kind":["http://ipuz.org/sudoku#1"]`
	zones := func(labels string, first int) string {
		var list []map[string][][2]int
		for _, label := range "1234" {
			var cells [][2]int
			for i, l := range labels {
				if l == label {
					cells = append(cells, [2]int{i%4 + first, i/4 + first})
				}
			}
			if cells != nil {
				list = append(list, map[string][][2]int{"cells": cells})
			}
		}
		text, _ := json.Marshal(list)
		return `,"zones":` + string(text)
	}
	checkRules(t, `{%s,"puzzle":[[1,2,0,0],[3,4,0,0],[2,0,4,0],[4,0,0,1]]}`, map[string][]string{
		"classic":                     {plain, kind("wordoku"), plain + zones("1122112233443344", 1), plain + `,"boxes":false` + zones("1122112233443344", 0)},
		"diagonal":                    {kind("diagonalsudoku"), plain + zones("1..2.12..21.2..1", 1), plain + zones("1..2.12..21.2..1", 0), plain + `,"variant":"X"`},
		"windoku":                     {kind("hypersudoku"), plain + `,"zones":[{"rect":[2,2,3,3]}]`, kind("hypersudoku") + `,"zones":[{"rect":[1,1,2,2]}]`},
		jigsaw:                        {kind("jigsawsudoku") + zones("1112312233423444", 1), plain + `,"boxes":false` + zones("1112312233423444", 0)},
		"jigsaw:1111222233443344":     {kind("jigsawsudoku") + zones("1111222233443344", 1)},
		"undecided":                   {kind("jigsawsudoku"), `"kind":["http://ipuz.org/sudoku#1","http://example.com/thermo#1"]`},
		"malformed: '1' has 5":        {kind("jigsawsudoku") + zones("1111312233423444", 1)},
		"refused: killersudoku":       {kind("killersudoku")},
		"refused: latinsquare":        {kind("latinsquare")},
		`refused: rules with "zones"`: {plain + zones("1....1....1....1", 1), plain + zones("1112312233423444", 1)},
		`refused: rules with "cages"`: {plain + `,"cages":[{"value":3,"cells":[[1,1],[2,1]]}]`},
		`refused: rules with "boxes"`: {plain + `,"boxes":false`},
	})
}
