package sudoku

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/sudoku/internal/engine/units"
)

// WithRegions returns the rules with the regions of a jigsaw in place of the
// boxes. The map has one character for each cell, row by row, and white space is
// ignored. Cells with the same character make a region, which need not be in one
// piece. A bad map gives an [*InputError] that names the regions at fault.
//
// Regions are numbered in the order of their first cells, whatever their labels,
// so two maps of the same regions give equal rules.
func (r Rules) WithRegions(labels string) (Rules, error) {
	cells := make([]rune, 0, 81)
	for offset, label := range labels {
		switch {
		case unicode.IsSpace(label):
		case label == utf8.RuneError:
			return r, refuse(ErrValue, "the map of regions is not UTF-8").atOffset(offset)
		default:
			cells = append(cells, label)
		}
	}
	return withRegions(r, cells, "%q")
}

// WithRegionInts is like [Rules.WithRegions] for a map of rows of any numbers.
func (r Rules) WithRegionInts(rows [][]int) (Rules, error) {
	var cells []int
	for row, labels := range rows {
		if len(labels) != len(rows) {
			return r, wrongCount("row of the map of regions", len(labels), "cell", len(rows)).inRow(row)
		}
		cells = append(cells, labels...)
	}
	return withRegions(r, cells, "%d")
}

// withRegions writes a label by the given verb of package fmt.
func withRegions[Label comparable](r Rules, cells []Label, verb string) (Rules, error) {
	size := int(math.Round(math.Sqrt(float64(len(cells)))))
	if size < minSize || size > maxSize {
		return r, refuse(ErrDimensions, "the map of regions has %s, want those of a board from %[2]dx%[2]d to %[3]dx%[3]d", counted(len(cells), "cell"), minSize, maxSize)
	}
	labels, counts, regions := make([]Label, 0, maxSize), make([]int, 0, maxSize), make([]byte, len(cells))
	for i, label := range cells {
		number := slices.Index(labels, label)
		if number < 0 {
			number, labels, counts = len(labels), append(labels, label), append(counts, 0)
		}
		regions[i] = byte(number)
		counts[number]++
	}
	const mostNamed = 3
	var faults []string
	if len(cells) != size*size {
		faults = append(faults, fmt.Sprintf("the map of regions has %d cells, want %d", len(cells), size*size))
	}
	for number, count := range counts {
		if count != size && len(faults) < mostNamed {
			faults = append(faults, wrongCount("region "+fmt.Sprintf(verb, labels[number]), count, "cell", size).detail)
		}
	}
	if faults != nil {
		return r, refuse(ErrDimensions, "%s", strings.Join(faults, "; "))
	}
	return Rules(units.Rules(r).WithRegions(string(regions))), nil
}
