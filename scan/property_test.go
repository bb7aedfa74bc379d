package scan_test

import (
	"flag"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"example.com/sudoku"
	"example.com/sudoku/internal/testkit"
	"example.com/sudoku/scan"
)

var rounds = flag.Int("rounds", 1, "multiplies the work of the property tests")

func sizesOf(s shape) []testkit.Shape {
	if !s.anySize {
		return []testkit.Shape{testkit.Classic()}
	}
	return []testkit.Shape{{BoxRows: 3, BoxCols: 3}, {BoxRows: 2, BoxCols: 2}, {BoxRows: 2, BoxCols: 3},
		{BoxRows: 2, BoxCols: 4}, {BoxRows: 3, BoxCols: 4}, {BoxRows: 4, BoxCols: 4}, {BoxRows: 5, BoxCols: 5}}
}

func contents(records []scan.Record) (all []string) {
	for _, record := range records {
		all = append(all, content(record))
	}
	return all
}

func wanted(s shape, pairs []pair) (all []string) {
	for _, p := range pairs {
		all = append(all, p.content(s.answers))
	}
	return all
}

func forEachShape(t *testing.T, test func(*testing.T, shape, *rand.Rand)) {
	for i, s := range shapes() {
		t.Run(s.name, func(t *testing.T) { test(t, s, testkit.Rand(uint64(i))) })
	}
}

func TestBoardsReadBack(t *testing.T) {
	forEachShape(t, func(t *testing.T, s shape, rng *rand.Rand) {
		for range 3 * *rounds {
			for _, size := range sizesOf(s) {
				pairs := randomPairs(rng, size, 1+rng.IntN(max(2, 400/size.Size()/size.Size())))
				text := s.text(pairs)
				records, err := read(text)
				if got, want := contents(records), wanted(s, pairs); err != nil || !slices.Equal(got, want) {
					t.Fatalf("%v\n%s", err, firstDifference(text, records, want))
				}
				for i, record := range records {
					checkPositions(t, text, record.Puzzle)
					if record.Index != i+1 {
						t.Fatalf("record %d has index %d", i+1, record.Index)
					}
					if record.HasAnswer {
						checkPositions(t, text, record.Answer)
					}
				}
			}
		}
	})
}

func firstDifference(text string, records []scan.Record, want []string) string {
	for i, record := range records {
		if i < len(want) && content(record) != want[i] {
			lines := strings.SplitAfter(text, "\n")[record.Start.Line-1:]
			return "got  " + describe(record) + "\nwant " + want[i] + "\n" + strings.Join(lines[:min(len(lines), 12)], "")
		}
	}
	return "the number of records differs in\n" + text
}

// checkPositions checks that each filled cell's position is at its symbol.
func checkPositions(t *testing.T, text string, board scan.Board) {
	t.Helper()
	var lines [][]rune
	for line := range strings.Lines(text) {
		lines = append(lines, []rune(line))
	}
	size := board.Grid.Size()
	for i, digit := range board.Grid.AppendDigits(nil) {
		cell := sudoku.Cell{Row: i / size, Col: i % size}
		at, symbol := board.Position(cell), board.Symbol(int(digit))
		if digit != 0 && string(lines[at.Line-1][at.Column-1:][:len(symbol)]) != symbol {
			t.Fatalf("%v is %s, which is not at %v in\n%s", cell, symbol, at, text)
		}
	}
}

func toUTF16(text string, bigEndian bool) string {
	var encoded []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		if encoded = append(encoded, byte(unit), byte(unit>>8)); bigEndian {
			slices.Reverse(encoded[len(encoded)-2:])
		}
	}
	return string(encoded)
}

func TestSavingChangesNothing(t *testing.T) {
	ways := map[string]func(string) string{
		"CRLF":          strings.NewReplacer("\n", "\r\n").Replace,
		"CR":            strings.NewReplacer("\n", "\r").Replace,
		"no final end":  func(text string) string { return strings.TrimRight(text, "\n") },
		"empty lines":   func(text string) string { return text + "\n\n\n" },
		"BOM":           func(text string) string { return "\ufeff" + text },
		"UTF-16":        func(text string) string { return toUTF16("\ufeff"+text, false) },
		"UTF-16 BE":     func(text string) string { return toUTF16("\ufeff"+text, true) },
		"Windows title": func(text string) string { return "Caf\xe9 \x93puzzles\x94\n\n" + text + "\n\n\xa9 2024\n" },
		"fence":         func(text string) string { return "```\n" + strings.TrimRight(text, "\n") + "\n```\n" },
	}
	forEachShape(t, func(t *testing.T, s shape, rng *rand.Rand) {
		pairs := randomPairs(rng, testkit.Classic(), 3)
		for name, save := range ways {
			text := save(s.text(pairs))
			if strings.HasPrefix(s.name, "opensudoku") && (name == "fence" || name == "Windows title") {
				continue // a document is all of its file
			}
			if records, err := read(text); err != nil || !slices.Equal(contents(records), wanted(s, pairs)) {
				t.Errorf("%s: %q\ngot %s", name, text, transcript(scan.NewReader(strings.NewReader(text))))
			}
		}
	})
}

// damage drops, adds or changes a character of a record, or drops a line of it.
func damage(rng *rand.Rand, record string) string {
	const slips = `0123456789012345..--OlI?x ,,;:|"[]{}#/é`
	chars, slip := []rune(record), []rune(slips)[rng.IntN(len([]rune(slips)))]
	at := rng.IntN(len(chars))
	for chars[at] == '\n' {
		at = rng.IntN(len(chars))
	}
	switch lines := strings.Split(record, "\n"); rng.IntN(4) {
	case 0:
		chars = slices.Insert(chars, at, slip)
	case 1:
		chars[at] = slip
	case 2:
		if len(lines) > 1 {
			at = rng.IntN(len(lines))
			return strings.Join(slices.Delete(lines, at, at+1), "\n")
		}
		fallthrough
	default:
		chars = slices.Delete(chars, at, at+1)
	}
	return string(chars)
}

func TestDamageStaysInItsRecord(t *testing.T) {
	forEachShape(t, func(t *testing.T, s shape, rng *rand.Rand) {
		t.Parallel()
		failures := 0
		for range 2 * *rounds {
			pairs := randomPairs(rng, testkit.Classic(), 4)
			want := wanted(s, pairs)
			for range 50 {
				records, victim := s.records(pairs), rng.IntN(len(pairs))
				records[victim] = damage(rng, records[victim])
				text := s.assemble(records)
				if fault := judgeDamage(s, text, want, victim, records[victim]); fault != "" {
					if failures++; failures < 3 {
						t.Errorf("record %d: %s\n%s\ngot %s", victim+1, fault, records[victim], abridged(text))
					}
				}
			}
		}
		if failures > 0 {
			t.Errorf("%d failures", failures)
		}
	})
}

func judgeDamage(s shape, text string, want []string, victim int, damaged string) string {
	records, err := read(text)
	got, after := contents(records), len(want)-victim-1
	others := slices.Delete(slices.Clone(want), victim, victim+1)
	whole := slices.DeleteFunc(slices.Clone(got), func(c string) bool { return c == "malformed" })
	isForeign := func(c string) bool { return !slices.Contains(others, c) && !strings.Contains(want[victim], c) }
	reported := len(whole) < len(got)
	switch {
	case err != nil && !s.nested:
		return "the stream ended"
	case s.nested && (err != nil || strings.Contains(abridged(text), "brackets") || reported && len(got) == 1 || reported && len(whole) >= len(others)) && !slices.ContainsFunc(whole, isForeign):
		return ""
	case s.nested && slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))):
		return "" // it is in a collection of its own now
	case s.loose && reported && !slices.ContainsFunc(whole, func(c string) bool { return !slices.Contains(want, c) }):
		return ""
	case len(got) < len(want)-1 || !slices.Equal(got[:victim], want[:victim]) || !slices.Equal(got[len(got)-after:], want[victim+1:]):
		return "another record changed"
	case len(got) < len(want) && !isComment(damaged):
		return "it was skipped"
	case len(got) == len(want)+1 && strings.Contains(want[victim], got[victim]) && strings.Contains(want[victim], got[victim+1]):
		return "" // the answer's key is another word now, so it is a board of its own
	case len(got) > len(want) && (!s.nested || !reported):
		return "it became several"
	}
	return ""
}

func abridged(text string) string {
	return regexp.MustCompile(`([.\d]{9})[.\d]{72}`).ReplaceAllString(transcript(scan.NewReader(strings.NewReader(text))), "$1~")
}

func isComment(text string) bool { return strings.HasPrefix(text, "#") || strings.Contains(text, " #") }

func TestChunkBoundariesChangeNothing(t *testing.T) {
	forEachShape(t, func(t *testing.T, s shape, rng *rand.Rand) {
		for range 4 * *rounds {
			records := s.records(randomPairs(rng, testkit.Classic(), 3))
			records[1] = damage(rng, records[1])
			text := strings.ReplaceAll(s.assemble(records), "\n", []string{"\n", "\r\n", "\r"}[rng.IntN(3)])
			want := transcript(scan.NewReader(strings.NewReader(text)))
			for _, longest := range []int{1, 7, 200} {
				r := scan.NewReader(&choppy{text, rng, longest})
				if got := transcript(r); got != want {
					t.Fatalf("%q in pieces of up to %d:\n%s\nwhole:\n%s", text, longest, got, want)
				}
			}
		}
	})
}
