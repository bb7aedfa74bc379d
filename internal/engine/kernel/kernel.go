// Package kernel says whether 9x9 boards break the rules, and nothing more:
// plain Go elsewhere explains the few that do.
//
// It reads raw digits (0 for a blank, 1 to 9) and text. In text a board is the
// 81 bytes text[start:start+81], and a cell is '1' to '9', '.' or '0'.
//
// Each routine has a portable, branch-free version, and vector versions for
// AVX2 and NEON; Screen has one for AVX-512 too. The purego build tag leaves the
// vector versions out. To read or change those, go to the generator in gen, not
// to its output.
//
// The readers' few vector routines are here too, so that one generator has them all:
// [Encode], and for AVX2 alone [Ends], [Skip] and [Unsnappy].
package kernel

//go:generate go run -C gen .

// A Verdict is the outcome of screening one board of text.
type Verdict uint8

// The verdicts. The vector routines compute these values directly.
const (
	Pass     Verdict = iota
	Fail             // a digit repeats in a unit, or an answer is wrong
	NotCells         // some byte is no cell; outranks Fail
)

// Valid reports whether no digit repeats in a row, column or box.
// Every cell must be 0 to 9.
func Valid(cells *[81]byte) bool {
	return valid(cells)
}

// ValidEach sets results[i] to Valid(&boards[i]).
// It panics if results is shorter than boards.
func ValidEach(boards [][81]byte, results []bool) {
	validEach(boards, results)
}

// Screen sets verdicts[i] to the verdict on the board at starts[i].
// It panics if a board is not all within text, or verdicts is shorter than starts.
func Screen(text []byte, starts []uint32, verdicts []Verdict) {
	done := screenWide(text, starts, verdicts)
	screen(text, starts[done:], verdicts[done:])
}

// ScreenAnswers sets verdicts[i] to Pass if the board at answers[i] is full,
// valid, and keeps every given of the board at puzzles[i], which must be all
// cells; and otherwise to Fail. The puzzles and answers may be the same slice.
// It panics if a board is not all within text, or answers or verdicts is
// shorter than puzzles.
func ScreenAnswers(text []byte, puzzles, answers []uint32, verdicts []Verdict) {
	screenAnswers(text, puzzles, answers, verdicts)
}

// Decode turns text into raw digits, and reports whether every byte is a cell.
// When it reports false, the contents of digits are unspecified.
func Decode(digits *[81]byte, text *[81]byte) bool {
	return decode(digits, text)
}

// Encode sets text[i] to numbers[i] - zero + '0', and reports whether all those are
// digits. The two may be the same slice. It panics if numbers is shorter than text.
func Encode(text, numbers []byte, zero byte) bool {
	return encode(text, numbers[:len(text):len(numbers)], zero)
}
