package rules

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"example.com/sudoku"
	"example.com/sudoku/internal/engine/units"
	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/text"
)

// AddRegions adds a map that is written as in a record's field.
func (c *Chosen) AddRegions(labels string) error {
	s := readRegions(&row.Value{Kind: row.Text, Text: []byte(labels)})
	if s.badMap != "" {
		return errors.New(s.badMap)
	}
	c.Rules, c.RulesNamed = Join(s.rules, c.Rules), true
	return nil
}

// WithMap returns a record's rules with another map, which is sound and has a sign for each cell.
func WithMap(rules sudoku.Rules, signs []byte, shape sudoku.Shape) sudoku.Rules {
	mapped, _ := sudoku.Rules{}.WithRegions(string(signs))
	if areBoxes(mapped, shape) {
		mapped = sudoku.Rules{}
	}
	return withExtras(mapped, rules)
}

func lacksMap(rules sudoku.Rules) bool {
	return rules.Has(sudoku.Region) && units.Rules(rules).Regions() == ""
}

// areBoxes reports whether rules that fit a shape have a map of just its boxes.
func areBoxes(rules sudoku.Rules, shape sudoku.Shape) bool {
	regions, size := units.Rules(rules).Regions(), shape.Size()
	for i := range len(regions) {
		if int(regions[i]) != i/size/shape.BoxRows*shape.BoxRows+i%size/shape.BoxCols {
			return false
		}
	}
	return regions != ""
}

// readRegions reads a map: a label for each cell, in a text, a list or rows; or
// each region as a list of its cells.
func readRegions(v *row.Value) statement {
	if v.IsScalar() && text.Digits.HoldsAll(v.Text) { // the usual map needs no parting into labels
		if rules, err := (sudoku.Rules{}).WithRegions(string(v.Text)); err == nil {
			return statement{made: true, rules: rules}
		}
	}
	if v.Kind == row.Broken {
		return statement{made: true, at: v.Start(), badMap: "the map of regions is damaged"}
	}
	labels := labelsOf(v, true)
	rules, err := rulesOfLabels(labels)
	if err == nil {
		return statement{made: true, rules: rules}
	}
	size, distinct := cells.Side(len(labels)), len(slices.Compact(slices.Sorted(slices.Values(labels))))
	isLong := len(labels) >= cells.ShortestBoard
	hasDigits := !slices.ContainsFunc(labels, func(label string) bool { return !text.Digits.HoldsAny([]byte(label)) })
	if isLong && hasDigits && (distinct > 2*size || !v.IsScalar() && len(labels) > 3*len(v.Items)*len(v.Items)/2 && len(v.Items) >= cells.SmallSize) {
		s := readListedRegions(v, labels)
		s.made, s.at = true, v.Start()
		return s
	}
	// The letters of words are too many for the labels of a map.
	return statement{made: true, at: v.Start(), badMap: err.Error(), doubtful: !isLong || distinct > size+cells.MaxTypos && !hasDigits}
}

func rulesOfLabels(labels []string) (sudoku.Rules, error) {
	size := cells.Side(len(labels))
	if !slices.ContainsFunc(labels, func(label string) bool { return utf8.RuneCountInString(label) != 1 }) {
		return sudoku.Rules{}.WithRegions(strings.Join(labels, ""))
	} else if size*size != len(labels) {
		return sudoku.Rules{}, fmt.Errorf("the map of regions has %s, which make no square", text.Plural(len(labels), "cell"))
	}
	numbers := make([]int, len(labels))
	for i, label := range labels {
		var err error
		if numbers[i], err = strconv.Atoi(label); err != nil { // it goes by its first cell
			numbers[i] = cells.MaxCells + slices.Index(labels, label)
		}
	}
	return sudoku.Rules{}.WithRegionInts(slices.Collect(slices.Chunk(numbers, size)))
}

// labelsOf returns the labels in a value. Unless mayBeRow, a scalar is one.
func labelsOf(v *row.Value, mayBeRow bool) (labels []string) {
	const enough = 4 * cells.MaxCells
	switch {
	case v.Kind == row.Cells:
		for _, sign := range v.Board.Signs {
			labels = append(labels, cells.SignText(sign))
		}
	case v.Kind == row.Object && v.Member("cells") != nil:
		return labelsOf(v.Member("cells"), false)
	case v.IsScalar() && (!mayBeRow || len(v.Text) <= cells.MaxTypos):
		return []string{v.String()}
	case v.IsScalar():
		written := v.String()
		isBreak := func(char rune) bool { return strings.ContainsRune(" \t\r\n,;|/[]()'\"", char) }
		isLong := func(word string) bool { return len(word) >= cells.SmallSize-1 }
		words := strings.FieldsFunc(written[:min(len(written), 8*enough)], isBreak)
		if len(words) > 1 && !slices.ContainsFunc(words, isLong) || len(words) > 3*cells.MaxRow && len(words[0]) < cells.SmallSize {
			return words
		}
		return strings.Split(strings.Join(words, ""), "")
	}
	for i := 0; i < len(v.Items) && len(labels) < enough; i++ {
		// A row of labels is as long as the map is high.
		item := &v.Items[i]
		labels = append(labels, labelsOf(item, mayBeRow && item.IsScalar() && len(item.Text) >= len(v.Items)-cells.MaxTypos)...)
	}
	return labels
}

// readListedRegions reads regions that list their cells: as numbers, as "r1c1", or as pairs.
func readListedRegions(v *row.Value, labels []string) statement {
	var lists [][]string
	if size := cells.Side(len(labels)); v.IsScalar() || len(v.Items) > cells.MaxRow {
		lists = slices.Collect(slices.Chunk(labels, size))
	} else {
		for i := range v.Items {
			lists = append(lists, labelsOf(&v.Items[i], v.Items[i].IsScalar()))
		}
	}
	const unreadable = `the record has regions in a form that cannot be read; give one label for each cell`
	size, first := len(lists), 1
	if slices.Contains(labels, "0") {
		first = 0
	}
	paired := len(labels) > 3*size*size/2
	mapped, turned := slices.Repeat([]string{"?"}, size*size), slices.Repeat([]string{"?"}, size*size)
	for n, list := range lists {
		for i := 0; i < len(list); i++ {
			var cell sudoku.Cell
			number, err := strconv.Atoi(list[i])
			if number -= first; err != nil {
				err = cell.UnmarshalText([]byte(list[i]))
			} else if cell = (sudoku.Cell{Row: number / size, Col: number % size}); paired && i+1 < len(list) {
				i++
				cell.Col, err = strconv.Atoi(list[i])
				cell = sudoku.Cell{Row: number, Col: cell.Col - first}
			}
			if err != nil || min(cell.Row, cell.Col) < 0 || max(cell.Row, cell.Col) >= size {
				return statement{undecided: unreadable, badMap: unreadable}
			} else if other := mapped[cell.Row*size+cell.Col]; other != "?" {
				return statement{badMap: fmt.Sprintf("%v is in region %s and again in region %d", cell, other, n+1)}
			}
			mapped[cell.Row*size+cell.Col], turned[cell.Col*size+cell.Row] = strconv.Itoa(n+1), strconv.Itoa(n+1)
		}
	}
	if i := slices.Index(mapped, "?"); i >= 0 {
		return statement{badMap: fmt.Sprintf("%v is in no region", sudoku.Cell{Row: i / size, Col: i % size})}
	}
	rules, err := rulesOfLabels(mapped)
	if err != nil {
		return statement{badMap: err.Error()}
	}
	if other, _ := rulesOfLabels(turned); paired && other != rules { // either number may be the row
		return statement{undecided: unreadable, badMap: unreadable}
	}
	return statement{rules: rules}
}
