package cells

// The sizes of boards.
const (
	SmallSize    = 4
	SmallCells   = SmallSize * SmallSize // a 4x4 board, or a row of a 16x16 one
	ClassicSize  = 9
	ClassicCells = ClassicSize * ClassicSize
	MaxSize      = 25
)

// The thresholds. They serve where no pattern says what must stand in a place.
const (
	// MaxTypos is how many cells a row or a small board may have lost or gained
	// and still be known by its length.
	MaxTypos = 2

	// MaxRow is the most cells that a row, with a label or a typo, can have. A
	// longer run of cells is no row, so it is a board or a damaged one.
	MaxRow = MaxSize + MaxTypos

	// MaxCells is the longest run that is kept: a board and its answer, and a row more.
	MaxCells = 2*MaxSize*MaxSize + MaxSize

	// ShortestBoard is the shortest text that is worth searching for a board.
	ShortestBoard = SmallCells - MaxTypos

	// LongestCount is the most digits of a number that counts or numbers boards.
	// One more could be a row.
	LongestCount = ClassicSize - 1

	// LongestID is the most digits of an id: those of a 64-bit number.
	LongestID = 19

	// LongestNumber is one cell as NumPy's savetxt writes it.
	LongestNumber = len("-1.000000000000000000e+01")

	// FewestGivens is the fewest clues of a proper 9x9 puzzle.
	FewestGivens = 17

	// HalfBoard is how much of a 9x9 board must be there for a damaged one to be
	// believed where nothing else speaks of boards.
	HalfBoard = ClassicCells / 2

	// MostOfBoard is two of the three bands of a 9x9 board.
	MostOfBoard = 2 * ClassicCells / 3

	// MaxValue is the longest field that is searched for a record's own board.
	MaxValue = 64 << 10
)

// Mostly reports whether part is at least three quarters of a whole.
func Mostly(part, whole int) bool { return whole > 0 && 4*part >= 3*whole }

// Near reports whether two counts differ by no more than MaxTypos.
func Near(a, b int) bool { return Distance(a, b) <= MaxTypos }

// Distance returns the difference between two counts.
func Distance(a, b int) int { return max(a-b, b-a) }

// Count returns how many items pass a test.
func Count[T any](items []T, test func(T) bool) (n int) {
	for _, item := range items {
		if test(item) {
			n++
		}
	}
	return n
}

// Side returns the side of the square that is nearest to so many cells.
func Side(cells int) (side int) {
	for side < MaxSize && side*(side+1) < cells {
		side++
	}
	return side
}

// A Vote ends with the number that was added most often, if most agree.
type Vote struct{ Winner, lead int }

// Add counts a number.
func (v *Vote) Add(n int) {
	switch {
	case v.lead == 0:
		v.Winner, v.lead = n, 1
	case n == v.Winner:
		v.lead++
	default:
		v.lead--
	}
}
