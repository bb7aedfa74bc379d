package rules

import (
	"bytes"
	"errors"
	"regexp"
	"slices"
	"strings"

	"example.com/sudoku"
	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/names"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/text"
)

const (
	// labels grade or sort puzzles, and say nothing of their rules.
	labels = "very super ultra extra easy easiest simple gentle mild beginner novice casual light medium moderate " +
		"intermediate tricky tough hard harder hardest difficult challenging challenge advanced expert master extreme " +
		"evil fiendish diabolical devilish insane nightmare mini midi maxi mega giant small big large kids junior hex " +
		"letters daily weekly monthly weekend free premium bonus demo print web online mobile app level pack book set " +
		"size clue clues easier symmetric symmetrical asymmetric minimal unique original default basic base baseline " +
		"control treatment main new old train test val validation dev eval none null nan true false unknown " +
		"row rows col cols column columns box boxes block blocks"

	// stock makes a phrase of the names of rules: "The usual rules apply".
	stock = "the usual apply applies"

	// longestName is the most words that a name or a label has. More make a sentence.
	longestName = 3
)

var size = regexp.MustCompile(`\d+ ?[x×] ?\d+`)

// readNames reads the name of a variant, or a list of them.
func readNames(f Field, written string, at text.Position) statement {
	if head, labels, _ := strings.Cut(written, ":"); len(labels) >= cells.ShortestBoard {
		if named, _ := sudoku.ParseRules(head); named.Has(sudoku.Region) {
			if s := readRegions(&row.Value{Kind: row.Text, Text: []byte(labels), At: at}); !s.doubtful {
				s.rules = Join(s.rules, named)
				return s
			}
		}
	}
	words := names.Words(size.ReplaceAllString(written, " "))
	isShort := len(words) <= longestName
	words = slices.DeleteFunc(words, func(word string) bool { return names.Among(stock, word) || isShort && isLabel(word) })
	named, err := sudoku.ParseRules(strings.Join(words, " "))
	switch isExact := !slices.ContainsFunc(words, isUnknown); {
	case !isExact && f == kind:
		return statement{}
	case !isExact:
		return statement{made: true, unclear: "the record declares the rules " + text.Quote(written) +
			", which cannot be checked by that name; say what they are with --rules, such as --rules classic"}
	case err != nil:
		return statement{made: true, undecided: "the record declares the rules " + text.Quote(written) + ", which cannot be checked"}
	}
	// A type of "normal" is a grade, which must not undo the type of its pack.
	isClassic := f == variant && len(words) > 0 || slices.Contains(words, "classic")
	return statement{made: isClassic || named != sudoku.Rules{}, rules: named}
}

func isUnknown(word string) bool {
	_, err := sudoku.ParseRules(word)
	return errors.Is(err, sudoku.ErrValue) && word != "non"
}

// isLabel also takes numbers and codes, such as "A" and both parts of "v2".
func isLabel(word string) bool {
	return names.Among(labels, word) || text.Digits.HoldsAll([]byte(word)) || len(word) <= 2 && isUnknown(word)
}

// A Column remembers what the texts of one field say, as most of them recur.
type Column struct {
	Field
	known map[string]statement
}

// Add returns what is declared with a value of the column.
func (c *Column) Add(d *Declared, v *row.Value) *Declared {
	const mostTexts = 64
	if !v.IsScalar() || v.IsEmpty() {
		return d.With(c.Field, v)
	}
	s, known := c.known[string(v.Text)]
	if !known {
		if c.known == nil || len(c.known) == mostTexts {
			c.known = map[string]statement{}
		}
		if s = statementOf(c.Field, v); len(v.Text) <= 4*cells.MaxCells {
			c.known[string(v.Text)] = s
		}
	}
	s.at = v.Start()
	return d.with(c.Field, s)
}

// TextsLike returns the short texts that are known to say what a value does.
func (c *Column) TextsLike(v *row.Value, longest int) []string {
	own, known := c.known[string(v.Text)]
	if !v.IsScalar() || v.Kind == row.Null || c.Field == Regions || len(v.Text) > longest || !known && !v.IsEmpty() {
		return nil
	}
	alike := []string{string(v.Text)}
	if own == (statement{}) && len(v.Text) > 0 && v.Kind == row.Text {
		alike = append(alike, "")
	}
	for other, s := range c.known {
		if s == own && other != alike[0] && len(other) <= longest {
			alike = append(alike, other)
		}
	}
	return alike
}

// NamesVariant reports whether a line is a field such as "variant: diagonal".
func NamesVariant(line []byte) bool {
	end := bytes.IndexAny(line, ":=")
	if end < 0 || len(line) > cells.ClassicCells {
		return false
	}
	f := FieldOf(strings.Trim(string(line[:end]), " \t\"-"))
	if f != variant && f != prose && f != kind {
		return false
	}
	said := readNames(kind, string(line[end+1:]), text.Position{})
	return said.rules != sudoku.Rules{} || said.undecided != ""
}
