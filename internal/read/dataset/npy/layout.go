package npy

import (
	"fmt"
	"math"
	"slices"

	"example.com/sudoku"
	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/dataset"
)

// A layout says how the elements of one row make boards.
type layout struct {
	axes       []int // of a row, without those of length 1
	boards     int   // in a row
	side       int   // 0 if each element is a whole board, as a string
	classes    int   // of a one-hot cell; else 0
	classFirst bool
}

func (l *layout) elements() int {
	n := 1
	for _, length := range l.axes {
		n *= length
	}
	return n
}

func (a *Array) rowBytes() int { return a.elements() * a.element.Size }

func (a *Array) isText() bool {
	return (a.element.Class == byteString || a.element.Class == unicodeString) && a.element.Size > 0
}

// characters returns how many a string has room for.
func (a *Array) characters() int {
	if a.element.Class == unicodeString {
		return a.element.Size / 4
	}
	return a.element.Size
}

// sideOfAxes returns the side of a board that is flat or square, or 0.
func sideOfAxes(axes []int) int {
	switch {
	case len(axes) == 1:
		return dataset.SideOf(axes[0])
	case len(axes) == 2 && axes[0] == axes[1]:
		return dataset.SideOf(axes[0] * axes[1])
	}
	return 0
}

// findLayout reports whether the array is one board or a list of boards.
func (a *Array) findLayout() bool {
	const longestAxis, longestCell = 1 << 15, 8
	shape := a.header.shape
	if len(shape) == 0 {
		shape = []int64{1}
	}
	a.Rows, a.boards = shape[0], 1
	for _, n := range shape[1:] {
		if n != 1 { // networks add such axes for channels
			a.axes = append(a.axes, int(min(n, longestAxis)))
		}
	}
	switch {
	case a.isText() && a.characters() >= cells.SmallCells:
		if len(a.axes) > 0 {
			a.boards = 2
		}
		return len(a.axes) == 0 || slices.Equal(a.axes, []int{2})
	case a.isText():
		a.side = sideOfAxes(a.axes)
		return a.side != 0 && a.characters() <= longestCell
	case !a.element.IsKnown() || a.element.Size > 8 || a.element.Class == dataset.OneHot:
		return false
	}
	rows, axes := a.Rows, a.axes
	a.Rows, a.axes = 1, append([]int{int(min(rows, longestAxis))}, axes...)
	if a.isOneBoard() {
		return true
	}
	a.Rows, a.layout = rows, layout{axes: axes, boards: 1}
	if a.findOneHot() {
		return true
	}
	switch a.side = sideOfAxes(axes); {
	case slices.Equal(axes, []int{2 * cells.ClassicCells}):
		a.side, a.boards = cells.ClassicSize, 2
	case len(axes) > 1 && axes[0] == 2:
		a.side, a.boards = sideOfAxes(axes[1:]), 2
	}
	return a.side != 0 && a.element.Class != dataset.Boolean && a.Refusal == ""
}

// isOneBoard tries all axes as those of a single board.
func (a *Array) isOneBoard() bool {
	if len(a.axes) == 3 && a.axes[1] == cells.ClassicSize && a.findOneHot() {
		return true
	}
	if a.side = sideOfAxes(a.axes); a.side == 0 || a.element.Class == dataset.Boolean {
		return false
	}
	values := a.sample()
	count := func(low, high int) int {
		return cells.Count(values, func(value float64) bool {
			if a.opts.ShiftedTokens {
				value--
			}
			return float64(low) <= value && value <= float64(high)
		})
	}
	if len(a.axes) == 1 {
		_, usual := sudoku.DefaultShape(a.side)
		a.Numbers = int64(a.elements())
		a.Doubtful = len(values) == a.elements() &&
			(!usual || !cells.Mostly(count(-1, a.side+1), len(values)) || slices.Min(values) == slices.Max(values))
		return true
	}
	// One 16x16 board has the shape of sixteen 4x4 boards. Three in four of its
	// digits are too large for those, of which 5 is the largest shifted token.
	return a.side != cells.SmallCells || 4*count(6, math.MaxInt32) > count(1, math.MaxInt32)
}

// findOneHot reports whether the first or the last axis marks each cell's digit.
func (a *Array) findOneHot() bool {
	if len(a.axes) < 2 {
		return false
	}
	fits := func(classes int, board []int) bool {
		side := sideOfAxes(board)
		if side == 0 || classes != side && classes != side+1 {
			return false
		}
		a.side, a.classes = side, classes
		return true
	}
	end := len(a.axes) - 1
	first, last := fits(a.axes[0], a.axes[1:]), fits(a.axes[end], a.axes[:end])
	if !first && !last {
		return false
	}
	values := a.sample()
	ones := cells.Count(values, func(value float64) bool { return value == 1 })
	others := cells.Count(values, func(value float64) bool { return value != 1 && value != 0 })
	if a.classFirst = !last; first && last {
		// Read along the wrong axis, a valid board is still a Latin square. Only its boxes tell.
		const margin = 8
		ifFirst, ifLast := a.countBoxRepeats(values, true), a.countBoxRepeats(values, false)
		if a.classFirst = ifFirst < ifLast; a.classFirst && ifLast < 4*ifFirst+margin && others <= ones/4 {
			a.Refusal = fmt.Sprintf("the .npy array has shape %s, and its boards do not show which axis has the digits; "+
				"save it as (N, %d, %d)", a.header.shapeText(), a.side*a.side, a.side)
		}
	}
	if others > ones/4 && a.Refusal == "" && (a.element.Class == dataset.Float || len(a.axes) == 3) {
		a.Refusal = fmt.Sprintf("the .npy array has shape %s, but its values are scores or logits and not one-hot; "+
			"save their argmax as digits", a.header.shapeText())
	}
	if others > ones/4 || a.Refusal != "" {
		a.classes = 0
	}
	return a.classes != 0
}

// countBoxRepeats counts the digits that stand again in a box of one-hot cubes.
func (a *Array) countBoxRepeats(values []float64, classFirst bool) (repeats int) {
	n := a.side
	shape, usual := sudoku.DefaultShape(n)
	for cube := range slices.Chunk(values, n*n*n) {
		seen := map[[3]int]bool{}
		for i, value := range cube {
			if value != 1 || !usual {
				continue
			}
			row, column, digit := i/n/n, i/n%n, i%n
			if classFirst {
				digit, row, column = row, column, digit
			}
			place := [3]int{row / shape.BoxRows, column / shape.BoxCols, digit}
			if seen[place] {
				repeats++
			}
			seen[place] = true
		}
	}
	return repeats
}

// refuse says why an array has no layout.
func (a *Array) refuse() {
	h, class := a.header, a.element.Class
	switch {
	case a.Refusal != "":
		a.Boardlike = true
		return
	case class == pickled:
		a.Refusal = "the .npy array holds pickled Python objects, which are not read; save it as integers"
		return
	case h.descr == "":
		a.Refusal = "the .npy array holds records, which are not read; save the boards' field alone"
		return
	case !a.isText() && (!a.element.IsKnown() || a.element.Size > 8 || class == dataset.Boolean):
		a.Refusal = fmt.Sprintf("the .npy array has type %q, which is not read; save it as integers", h.descr)
	default:
		a.Refusal = fmt.Sprintf("the .npy array has shape %s, which is not that of boards; "+
			"want (N, 81) or (N, 9, 9), or the like for another size", h.shapeText())
	}
	isMask := class == dataset.Boolean && a.side != 0
	a.Plain = len(a.axes) == 0 || isMask || slices.Contains(h.shape, 0)
}
