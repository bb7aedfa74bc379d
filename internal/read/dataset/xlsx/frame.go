package xlsx

import (
	"math"
	"slices"

	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/text"
)

// A frame is where a grid may be, with what speaks for it.
type frame struct {
	area
	marks int
	thin  bool // its digits are all far below its size
	fits  bool // none is above it
	clue  clue
}

// A clue is what tells a frame's edges.
type clue int

const (
	noClue   clue = iota // several frames would do
	inferred             // its neighbours, or the sheet's edges
	drawn                // values or styles
)

func (f frame) rank() []int {
	return []int{countTrue(f.marks > 0), countTrue(!f.thin), f.marks, countTrue(f.fits), int(f.clue)}
}

func countTrue(conditions ...bool) (n int) {
	for _, holds := range conditions {
		if holds {
			n++
		}
	}
	return n
}

// A census counts the cells of each role in any part of an area.
type census struct {
	area
	sums [][4]int16 // of all above and to the left
}

func (s *sheet) takeCensus(a area) *census {
	c := &census{a, make([][4]int16, (a.height+1)*(a.width+1))}
	for y, cell := range s.within(a) {
		if role := cell.role; !cell.taken {
			c.sums[(y-a.top+1)*(a.width+1)+cell.x-a.left+1][role] = 1
		} else if role != axis {
			c.sums[(y-a.top+1)*(a.width+1)+cell.x-a.left+1][other] = 1
		}
	}
	for i := a.width + 2; i < len(c.sums); i++ {
		for role := 0; role < len(c.sums[i]) && i%(a.width+1) > 0; role++ {
			c.sums[i][role] += c.sums[i-1][role] + c.sums[i-a.width-1][role] - c.sums[i-a.width-2][role]
		}
	}
	return c
}

func (c *census) count(a area, of role) int {
	first, stride := (a.top-c.top)*(c.width+1)+a.left-c.left, a.height*(c.width+1)
	return int(c.sums[first+stride+a.width][of] - c.sums[first+stride][of] - c.sums[first+a.width][of] + c.sums[first][of])
}

// edges returns the outermost lines of an area, or those so far beyond them:
// top, left, bottom and right.
func (a area) edges(beyond int) [4]area {
	return [4]area{
		{a.top - beyond, a.left, 1, a.width}, {a.top, a.left - beyond, a.height, 1},
		{a.top + a.height - 1 + beyond, a.left, 1, a.width}, {a.top, a.left + a.width - 1 + beyond, a.height, 1},
	}
}

// isClosed reports whether no mark touches a frame, but those of a like grid
// that follows without a gap.
func (c *census) isClosed(a area) bool {
	n, ring := a.width, a.edges(1)
	if c.count(ring[0], mark) > 0 || c.count(ring[1], mark) > 0 {
		return false
	}
	below, right := c.count(ring[2], mark) > 0, c.count(ring[3], mark) > 0
	if n < cells.ClassicSize || c.count(a.edges(0)[0], mark) == 0 && below || c.count(a.edges(0)[1], mark) == 0 && right {
		return !below && !right
	}
	return (!below || c.count(area{a.top + 2*n - 2, a.left, 2, n}, mark) > 0) &&
		(!right || c.count(area{a.top, a.left + 2*n - 2, n, 2}, mark) > 0 && c.count(area{a.top, a.left + 2*n, n, 1}, mark) == 0)
}

// evidence weighs how well a frame's rows and its columns show. One edge alone
// tells nothing, since the empty lines may be on either side.
func (s *sheet) evidence(c *census, a area) (rows, columns int) {
	var weights [4]int
	outside := a.edges(1)
	for side, edge := range a.edges(0) {
		switch {
		case c.count(edge, mark) > 0, a == s.parser.dimension,
			// Labels show the edge that they stand at, and the two at their ends.
			side != 2 && c.count(outside[0], axis) == a.width, side != 3 && c.count(outside[1], axis) == a.width:
			weights[side] = 2
		case c.count(outside[side], styled) < c.count(edge, styled):
			weights[side] = 1
		}
	}
	return min(weights[0], weights[2]), min(weights[1], weights[3])
}

// bestFrame returns the frame of a size around a mark, if there is one.
func (s *sheet) bestFrame(y, x, n int) (best frame) {
	c := s.takeCensus(area{y - n, x - n, 3*n + 1, 3*n + 1})
	var most []int
	for top := max(1, y-n+1); top <= y; top++ {
		for left := max(1, x-n+1); left <= x; left++ {
			f := frame{area: area{top, left, n, n}, clue: drawn}
			if f.marks = c.count(f.area, mark); f.marks == 0 || !c.isClosed(f.area) {
				continue
			}
			rows, columns := s.evidence(c, f.area)
			foreign := c.count(f.area, other) + c.count(f.area, axis)
			if min(rows, columns) == 0 {
				f.clue = inferred
			}
			// Standing as earlier grids do outweighs a line of marks, which may be a neighbour's.
			score := []int{f.marks + n*s.likeness(f.area), -foreign, rows + columns, countTrue(top == 1 && left == 1)}
			if order := slices.Compare(score, most); order > 0 {
				best, most = f, score
			} else if order == 0 {
				best.clue = noClue
			}
		}
	}
	if best.marks == 0 {
		return frame{}
	}
	// Lines can be inferred around most of a puzzle, but a full grid has lost them.
	box := s.tighten(best.area)
	full := best.marks == box.height*box.width
	if best.clue != drawn && (n < cells.ClassicSize && s.count(best.area, other) > 0 || full || n-min(box.height, box.width) > n/3 || best.marks < n) {
		return frame{}
	}
	return s.weighDigits(best)
}

// likeness counts the ways in which a frame stands as earlier ones did.
func (s *sheet) likeness(a area) int {
	alike := s.last.width == a.width
	return countTrue(alike && s.lefts[a.left],
		alike && (a.top == s.last.top || s.lastLead > 0 && s.lead(a) == s.lastLead))
}

// lead returns how far above a frame the next text or grid is, or -1.
func (s *sheet) lead(a area) int {
	for n := 1; n <= cells.MaxTypos+1; n++ {
		for _, c := range s.within(area{a.top - n, a.left, 1, a.width}) {
			if c.role != styled || c.taken {
				return n
			}
		}
	}
	return -1
}

// tighten returns the smallest area around the free marks in a.
func (s *sheet) tighten(a area) area {
	top, left, bottom, right := math.MaxInt32, math.MaxInt32, 0, 0
	for y, c := range s.within(a) {
		if c.role == mark && !c.taken {
			top, left, bottom, right = min(top, y), min(left, c.x), max(bottom, y), max(right, c.x)
		}
	}
	return area{top, left, bottom - top + 1, right - left + 1}
}

// weighDigits returns no frame unless most of its content fits its size.
func (s *sheet) weighDigits(f frame) frame {
	settings, fitting, filled, large := s.settings, 0, 0, 0
	for _, c := range s.within(f.area) {
		if c.taken {
			return frame{}
		}
		if c.role != styled {
			filled++
		}
		if c.role == mark && settings.Fits(c.sign, f.width) {
			if fitting++; !settings.Fits(c.sign, f.width*3/4) || text.Letters[c.sign] && f.width > cells.ClassicSize {
				large++
			}
		}
	}
	if f.thin, f.fits = large == 0, fitting == f.marks; !cells.Mostly(fitting, filled) || f.thin && f.clue != drawn {
		return frame{}
	}
	return f
}
