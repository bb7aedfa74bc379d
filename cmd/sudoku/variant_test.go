package main

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/sudoku/internal/testkit"
)

// A level is a board under some rules, and what a plain search says of it.
type level struct {
	variant, regions string
	board            testkit.Board
	valid, unique    string // the verdicts under each requirement
	solutions        []testkit.Board
}

// levelsOf returns boards of every mix of units, in runs that the fast path can take.
// The solved board must fit them all.
func levelsOf(rng *rand.Rand, shape testkit.Shape, solved string) (levels []level) {
	const run = 24
	for _, v := range testkit.Variants(shape) {
		solution := testkit.Parse(shape, solved).Relabel(rng)
		l := level{variant: strings.TrimSpace(map[bool]string{true: "X"}[v.Diagonals] + map[bool]string{true: " hyper"}[v.Windows])}
		v = v.Bend(rng, solution)
		for _, region := range v.Regions {
			l.regions += string(rune('a' + region))
		}
		for n := range run {
			cells := len(solution.Digits)
			switch l.board = solution.Keep(rng, cells/3+rng.IntN(cells/4)); n % 3 {
			case 1:
				l.board = v.Disturb(rng, l.board)
			case 2: // a slip that only the plain units forbid, or that only the others do
				l.board = testkit.Variant{Shape: shape}.Disturb(rng, l.board)
			}
			l.solutions = v.Solutions(l.board, 2)
			l.valid, l.unique = "ok", []string{"unsolvable", "ok", "multiple"}[len(l.solutions)]
			if len(v.Conflicts(l.board)) > 0 {
				l.valid, l.unique = "conflict", "conflict"
			}
			levels = append(levels, l)
		}
	}
	return levels
}

func TestVariantVerdictsAgreeWithBacktracking(t *testing.T) {
	rng := testkit.Rand(14)
	levels := slices.Concat(
		levelsOf(rng, testkit.Classic(), "531749286276358941489261573815472639964835712327196854648523197193687425752914368"),
		levelsOf(rng, testkit.Shape{BoxRows: 2, BoxCols: 3}, "536214412635643152125463364521251346"))
	for _, verdict := range []string{"ok", "conflict", "unsolvable", "multiple"} {
		if !slices.ContainsFunc(levels, func(l level) bool { return l.unique == verdict && l.variant != "" && l.regions != "" }) {
			t.Fatalf("no level is %s", verdict)
		}
	}
	for name, form := range map[string]struct{ head, row, tail string }{
		"a.csv":   {"variant,regions,puzzle\n", "%s,%s,%v\n", ""},
		"a.jsonl": {"", `{"type":%q,"regions":%q,"puzzle":"%v"}` + "\n", ""},
		"a.yaml":  {"levels:\n", "- rules: %q\n  regions: %q\n  puzzle: \"%v\"\n", ""},
		"a.xml":   {"<pack>\n", "<level variant=%q regions=%q puzzle=\"%v\"/>\n", "</pack>\n"},
	} {
		text, path := []byte(form.head), filepath.Join(t.TempDir(), name)
		for _, l := range levels {
			text = fmt.Appendf(text, form.row, l.variant, l.regions, l.board)
		}
		if err := os.WriteFile(path, append(text, form.tail...), 0o600); err != nil {
			t.Fatal(err)
		}
		linesOf := func(args ...string) []string {
			out, _ := command(t, "sudoku", append(args, path)...).Output()
			lines := strings.Split(string(out), "\n")
			if len(lines) <= len(levels) {
				t.Fatalf("%s %v gave %s", name, args, out)
			}
			return lines
		}
		verdictIn := func(line string) string {
			var result struct{ Verdict string }
			if err := json.Unmarshal([]byte(line), &result); err != nil {
				t.Fatal(err)
			}
			return result.Verdict
		}
		valid, unique := linesOf("check", "--all", "-o", "json"), linesOf("check", "--all", "-o", "json", "--require", "unique")
		solved := linesOf("solve")
		for i, l := range levels {
			if verdictIn(valid[i]) != l.valid || verdictIn(unique[i]) != l.unique || l.unique == "ok" && solved[i] != l.solutions[0].String() {
				t.Fatalf("%s, %+v:\n%s\n%s\n%s", name, l, valid[i], unique[i], solved[i])
			}
		}
	}
}
