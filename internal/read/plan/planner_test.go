package plan_test

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"example.com/sudoku"
	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/find"
	"example.com/sudoku/internal/read/plan"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/text"
	"example.com/sudoku/internal/read/walk"
	"example.com/sudoku/internal/testkit/formattest"
)

// Besides $P and $S: another puzzle and its solution, and the first with two cells swapped.
var more = strings.NewReplacer(
	"$Q", relabelled(formattest.Puzzle), "$T", relabelled(formattest.Solution),
	"$W", "35"+formattest.Solution[2:],
)

func relabelled(board string) string {
	return strings.Map(func(sign rune) rune { return rune("0234567891"[sign-'0']) }, board)
}

func nameOf(b cells.Board) string {
	for _, name := range strings.Split("PSQTW", "") {
		if formattest.Expand(more.Replace("$"+name)) == strings.ReplaceAll(b.Grid.String(), ".", "0") {
			return name
		}
	}
	return b.Grid.String()
}

// table returns rows of texts under the names in the first line. Bars part the fields.
func table(lines ...string) (items []row.Item) {
	header, names := new(row.Header), strings.Split(lines[0], "|")
	for n, line := range lines[1:] {
		r := row.Row{Value: row.Value{Kind: row.Object, At: text.Position{Line: n + 2, Column: 1}}, Format: "table", Header: header}
		for i, field := range strings.Split(formattest.Expand(more.Replace(line)), "|") {
			r.Items = append(r.Items, row.Value{Kind: row.Text, Name: names[i], At: r.At.Right(100 * i), Text: []byte(field)})
		}
		items = append(items, row.Item{Row: &r})
	}
	return items
}

type outcome struct {
	roles   plan.Roles // the last
	records string
	err     *text.Error
}

func planned(opts plan.Options, items []row.Item) (o outcome) {
	settings, _ := cells.NewSettings(sudoku.Shape{}, "")
	p := plan.New(find.New(settings), opts)
	var words []string
	drain := func() {
		for event, ok := p.Next(); ok; event, ok = p.Next() {
			switch {
			case event.Roles != nil:
				o.roles = *event.Roles
			case event.Unread != nil && !event.Unread.Settled:
				words = append(words, "unread("+event.Unread.Field+")")
			case event.Record != nil:
				words = append(words, describe(event.Record))
			}
		}
	}
	p.Add(items...)
	drain()
	p.Finish()
	drain()
	o.records, o.err = strings.Join(words, " "), p.Err()
	return o
}

func describe(r *plan.Record) string {
	if r.Err != nil {
		return fmt.Sprint("malformed@", r.Start.Line)
	}
	words := nameOf(r.Puzzle)
	if r.HasAnswer {
		words += "+" + nameOf(r.Answer)
	}
	if r.ID != "" {
		words += "#" + r.ID
	}
	return words
}

func list(names ...string) []string { return names }

func TestColumnsGetTheirRoles(t *testing.T) {
	for name, c := range map[string]struct {
		lines   []string
		flags   walk.Options
		roles   plan.Roles
		records string
	}{
		"by name": {
			lines: list("ID|Solution|Puzzle|stars", "a|$S|$P|3"), records: "P+S#a",
			roles: plan.Roles{Puzzles: list("Puzzle"), Answers: list("Solution"), ID: "ID", Context: list("stars")},
		},
		"by content": {
			lines: list("lösung|rätsel", "$S|$P", "$T|$Q"), records: "P+S Q+T",
			roles: plan.Roles{Puzzles: list("rätsel"), Answers: list("lösung")},
		},
		"each answer goes to the puzzle that it fits": {
			lines: list("a|b|c|d", "$P|$Q|$T|$S"), records: "P+S#a Q+T#b",
			roles: plan.Roles{Puzzles: list("a", "b"), Answers: list("c", "d")},
		},
		"a further board": {
			lines: list("puzzle|saved", "$P|$Q"), records: "P Q#saved",
			roles: plan.Roles{Puzzles: list("puzzle"), Further: list("saved")},
		},
		"a long number is no small board": {
			lines: list("serial|puzzle", "1234341221434321|$P"), records: "P",
			roles: plan.Roles{Puzzles: list("puzzle"), Context: list("serial")},
		},
		"a model's output is not checked": {
			lines: list("puzzle|response", "$P|It is $S"), records: "unread(response) P",
			roles: plan.Roles{Puzzles: list("puzzle")},
		},
		"by flag": {
			lines: list("puzzle|b|c|d", "$P|$Q|$T|x"), flags: walk.Options{PuzzleField: "b", AnswerField: "c", IDField: "d"}, records: "Q+T#x",
			roles: plan.Roles{Puzzles: list("b"), Answers: list("c"), ID: "d"},
		},
		"no answers": {
			lines: list("puzzle|solution", "$P|$W"), flags: walk.Options{AnswerField: plan.NoAnswers}, records: "P",
			roles: plan.Roles{Puzzles: list("puzzle"), Context: list("solution")},
		},
	} {
		got := planned(plan.Options{Options: c.flags}, table(c.lines...))
		if c.roles.Line, c.roles.Format = 2, "table"; !reflect.DeepEqual(got.roles, c.roles) || got.records != c.records || got.err != nil {
			t.Errorf("%s:\ngot  %+v\nwant %+v %s", name, got, c.roles, c.records)
		}
	}
}

func TestDamageChangesNoRole(t *testing.T) {
	cut := formattest.Puzzle[1:]
	for _, header := range list("puzzle|solution", "x|y") {
		for want, lines := range map[string][]string{
			"malformed@2 Q+T":     list(cut+"|$S", "$Q|$T"),
			"malformed@2":         list(cut + "|$S"),
			"malformed@2 Q+T P+S": list("|$S", "$Q|$T", "$P|$S"),
			"Q+T malformed@3 P+S": list("$Q|$T", "$P|n/a yet", "$P|$S"),
			"Q+T P Q+T":           list("$Q|$T", "$P|", "$Q|$T"),
			"P+W Q+T":             list("$P|$W", "$Q|$T"),
			"P+T Q+S":             list("$P|$T", "$Q|$S"),
		} {
			if got := planned(plan.Options{}, table(append(list(header), lines...)...)); got.records != want {
				t.Errorf("under %s: got %s, want %s", header, got.records, want)
			}
		}
	}
}

func TestAnAnswerPastTheSampleIsChecked(t *testing.T) {
	lines := strings.Fields("x|y " + strings.Repeat("$P| ", 200) + "$P|$W")
	if got := planned(plan.Options{}, table(lines...)); got.records != strings.Repeat("P ", 200)+"P+W" {
		t.Errorf("got %s", got.records)
	}
}

func TestStrictWantsEveryAnswer(t *testing.T) {
	if got := planned(plan.Options{Strict: true}, table("puzzle|solution", "$Q|$T", "$P|")); got.records != "Q+T malformed@3" {
		t.Errorf("got %s", got.records)
	}
}

func TestAFlagMustNameAField(t *testing.T) {
	got := planned(plan.Options{Options: walk.Options{AnswerField: "key"}}, table("puzzle|solution", "$P|$S"))
	if got.err == nil || !errors.Is(got.err, text.ErrOption) || !strings.Contains(got.err.Message, "puzzle, solution") {
		t.Errorf("got %+v", got)
	}
}

func TestABoardInSkippedTextIsUnread(t *testing.T) {
	for kind, want := range map[row.SkipKind]string{row.Stray: "P unread()", row.Comment: "P"} {
		skipped := row.Item{Skipped: &row.Skipped{Kind: kind, Line: 3, Text: []byte(formattest.Expand("# $S1«<@>»"))}}
		if got := planned(plan.Options{}, append(table("puzzle", "$P"), skipped)); got.records != want {
			t.Errorf("%v: got %s, want %s", kind, got.records, want)
		}
	}
}
